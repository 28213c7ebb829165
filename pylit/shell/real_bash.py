"""Run a test's commands in real bash."""

from __future__ import annotations

import io
import os
import re
import shlex
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from pylit import system
from pylit.calls import KILLED, Call, Capture, Command, RunLine, Sink, TimeIsUp, Trace
from pylit.shell.chain import Chain, Program
from pylit.shell.words import READFILE
from pylit.tools.context import ShellState

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

OUTPUT_LIMIT = 1 << 20

_WRITING = re.compile(r"(?:>|(?<![-.\w])(?:cp|dd|tee|strip|objcopy|patchelf)\s)[^|;&]*")


@cache
def is_bash_itself(path: str) -> bool:
    """A suite may name another shell in its place, or a script that sets up a sandbox or an emulator."""
    try:
        with open(path, "rb") as file:
            return file.read(2) != b"#!" and os.path.basename(os.path.realpath(path)).startswith("bash")
    except OSError:
        return False


def script_text(lines: Sequence[Command], pipefail: bool, env: Mapping[str, str]) -> str:
    """The shell traces each command, and the first that fails ends the script.

    A command and the brace that closes it share a line, as under lit. A `#` or a trailing `&`, which would
    drop a check without a word, is then a syntax error.
    """
    steps = ["set -o pipefail"] if pipefail else []
    # macOS takes these from the environment of its own programs, bash among them.
    steps += (f"export {name}={shlex.quote(env[name])}" for name in env if re.fullmatch(r"DYLD_\w+", name))
    for number, line in enumerate(lines):
        step = f"{{ set +x; }} 2>/dev/null && printf '\\036{number}\\037' >&2"
        if line.text:
            step += f" && set -x && {{ {_with_files_read(line.text)}; }}"
        steps.append(f"{{ {step}; }}")  # bash goes a level deeper for each `&&` of a list, until it crashes.
    return " &&\n".join(steps) + "\n"


def writing_parts(lines: Sequence[Command]) -> list[str]:
    """The redirections, and the commands that are known to write into a file rather than replace it."""
    return [part for line in lines for part in _WRITING.findall(line.text)]


def _with_files_read(command: str) -> str:
    checks = "".join(f" && test -e {name}" for name in re.findall(READFILE, command))
    return re.sub(READFILE, r"$(cat \1)", command) + checks


class _Stderr(Sink):
    """Deals the script's stderr out to its lines, each of which starts by writing its number."""

    def __init__(self, lines: Sequence[Command], shell: str, state: ShellState, limit: int) -> None:
        self.started: list[RunLine] = []
        self.before_any = self._current = Capture(limit)
        self._lines = lines
        self._new_call = partial(Call, cwd=state.cwd, env=state.env, output_limit=limit)
        self._shell = shell

    def write(self, data: ReadableBuffer, /) -> int:
        rest = bytes(data)
        while True:
            before, mark, rest = rest.partition(b"\036%d\037" % len(self.started))
            self._current.write(before)
            if not mark or len(self.started) == len(self._lines):
                return len(memoryview(data))
            line = self._lines[len(self.started)]
            call = self._new_call([self._shell, "-c", _with_files_read(line.text)], line.line)
            call.own_status = call.status = 0
            self.started.append(RunLine(line._replace(text=call.argv[-1]), [call]))
            self._current = call.stderr


def run_script(
    shell: Sequence[str],
    path: str,
    lines: Sequence[Command],
    pipefail: bool,
    state: ShellState,
    reason: str,
    output_limit: int = OUTPUT_LIMIT,
) -> Trace:
    """`path` is where the script is written, and `reason` is why real bash runs it."""
    with open(path, "wb") as file:
        file.write(os.fsencode(script_text(lines, pipefail, state.env)))
    executable = system.find_program(shell[0], state.cwd, state.env.get("PATH", os.defpath), state.env)
    if executable is None:
        why = " (the test's format asks for bash, and there is none)" if shell[0] == "sh" else ""
        return Trace(127, unresolved=True, problem=f"{shlex.quote(shell[0])}: command not found{why}\n")

    def start(streams: tuple[int, int, int]) -> system.Process:
        return system.spawn(
            system.Launch(executable, [*shell, path], streams, state.cwd, state.env, None, {})
        )

    stdout, stderr = Capture(output_limit), _Stderr(lines, shell[-1], state, output_limit)
    chain, timed_out = Chain(), False
    try:
        chain.run([Program(start, io.BytesIO(), stdout.stream, stderr.stream)])
        chain.pump.disconnect()
    except TimeIsUp:
        timed_out = True
    status = KILLED if timed_out else chain.statuses[0] or 0
    last = stderr.started[-1].calls if stderr.started else []
    for call in last:
        call.own_status, call.status, call.timed_out, call.stdout = status, status, timed_out, stdout
    problem = ("" if last else stdout.text()) + stderr.before_any.text()
    return Trace(status, stderr.started, last, timed_out, problem=problem, real_bash=reason)
