"""Run a test's commands in bash, for suites that ask for the external shell."""

from __future__ import annotations

import io
import os
import re
import shlex
from collections.abc import Sequence

from pylit.shell.outcome import KILLED, ScriptRun, TimeIsUp
from pylit.shell.process import Chain, Program, find_executable, spawn
from pylit.shell.streams import Capture
from pylit.shell.words import READFILE
from pylit.tools.context import ShellState, UsageError

_OUTPUT_LIMIT = 1 << 20


def script_text(lines: Sequence[tuple[str, str, int]], pipefail: bool) -> str:
    """Each command is announced on stderr, then traced by the shell; the first that fails ends the script."""
    steps = ["set -o pipefail"] if pipefail else []
    for label, text, _ in lines:
        command = _with_files_read(text)
        announcement = f"{command} # {label}" if command else f"{label} has no command after substitutions"
        steps.append(f"{{ set +x; }} 2>/dev/null && printf '%s\\n' {shlex.quote(announcement)} >&2")
        if command:
            steps.append(f"set -x && {{ {command}\n}}")
    return " &&\n".join(steps) + "\n"


def _with_files_read(command: str) -> str:
    checks = "".join(f" && test -e {name}" for name in re.findall(READFILE, command))
    return re.sub(READFILE, r"$(cat \1)", command) + checks


def run_script(shell: Sequence[str], script_path: str, text: str, state: ShellState) -> ScriptRun:
    with open(script_path, "wb") as file:
        file.write(os.fsencode(text))
    stdout, stderr = Capture(_OUTPUT_LIMIT), Capture(_OUTPUT_LIMIT)
    chain = Chain(spawn)
    try:
        executable = find_executable(shell[0], state, os.defpath)
        argv = [*shell, script_path]
        chain.run([Program(executable, argv, state, io.BytesIO(), stdout.stream, stderr.stream)])
    except UsageError as error:
        return ScriptRun(127, "", f"{error}\n", unresolved=True)
    except TimeIsUp:
        return ScriptRun(KILLED, stdout.text(), stderr.text(), timed_out=True)
    return ScriptRun(chain.statuses[0] or 0, stdout.text(), stderr.text())
