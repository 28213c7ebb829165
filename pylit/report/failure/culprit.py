"""The tool to look at when a test has failed, and its command for a shell."""

from __future__ import annotations

import os
import shlex
from collections.abc import Sequence

from pylit import system
from pylit.calls import READER_GONE, Call, Trace
from pylit.execution.toolbox import Toolbox
from pylit.report.failure.model import Culprit

_JUDGES = ("FileCheck", "count", "diff")
# What the runner sets for every test is the same to the tool whether it is there or not.
_NOT_SHOWN = "LIT_CURRENT_TESTCASE LLVM_DISABLE_CRASH_REPORT OLDPWD PATH PWD SHLVL TEMP TEMPDIR TMP TMPDIR _"


def culprit_of(trace: Trace, toolbox: Toolbox, scratch_folder: str) -> Culprit | None:
    """The call that failed. If that only judged another's output, the other."""
    failed = [call for call in trace.last_pipeline if call.status]
    call = next((each for each in failed if each.status != READER_GONE), next(iter(failed), None))
    if call is None or trace.real_bash or call.is_missing:
        return None
    if call.name in _JUDGES and not call.is_negated:
        call = call.piped_from or _writer_of_input(call, trace.calls) or call
    feeders: list[Call] = []
    first = call
    while first.piped_from and not first.stdin_file:
        first = first.piped_from
        feeders.insert(0, first)

    def spelt(each: Call) -> str:
        text = _settings(each, scratch_folder) + system.quoted_command(_argv(each, toolbox))
        if each.stdin_file:
            text += " < " + system.quoted_command([each.stdin_file])
        return text + " 2>&1" if each is not call and each.stderr_joins_stdout else text

    enter = f"cd {system.quoted_command([call.cwd])} && "
    feed = " | ".join(map(spelt, feeders))
    command = f"({enter}{' | '.join(filter(None, (feed, spelt(call))))})"
    return Culprit(
        command, _argv(call, toolbox), call.cwd, dict(call.env), call.stdin_file, feed and enter + feed
    )


def _writer_of_input(judge: Call, calls: Sequence[Call]) -> Call | None:
    read = _paths(judge) | {judge.stdin_file}
    for call in reversed(calls[: calls.index(judge)]):
        outputs = [
            call.path(name) for flag, name in zip(call.argv, call.argv[1:], strict=False) if flag == "-o"
        ]
        if not read.isdisjoint((*call.written_files, *outputs)):
            return call
    return None


def _paths(call: Call) -> set[str]:
    return {call.path(word.rpartition("=")[2]) for word in call.argv[1:]}


def _argv(call: Call, toolbox: Toolbox) -> list[str]:
    if call.executable:
        return [call.executable, *call.argv[1:]]
    tool = toolbox.tools.get(system.program_name(call.argv[0]))
    if tool is None or not tool.on_path:  # Every system has those.
        return list(call.argv)
    return ["pylit-tool", *toolbox.flags, tool.name, *call.argv[1:]]


def _settings(call: Call, scratch_folder: str) -> str:
    """The variables that the user's shell does not have already."""
    names = [
        name for name in call.env if name not in _NOT_SHOWN.split() and call.env[name] != os.environ.get(name)
    ]
    words = [system.quoted_command([f"{name}={call.env[name]}"]) for name in sorted(names)]
    known = os.environ.get("PATH", "").split(os.pathsep)
    folders = call.env.get("PATH", "").split(os.pathsep)
    if more := [x for x in folders if x and x not in known and not x.startswith(scratch_folder)]:
        words.append(f'PATH={shlex.quote(os.pathsep.join(more))}{os.pathsep}"$PATH"')
    return f"env {' '.join(words)} " if words else ""
