"""What a script would call, found without running it."""

from __future__ import annotations

import io
from collections.abc import Sequence
from contextlib import suppress

from pylit import system
from pylit.calls import Call, Command, RunLine, Trace
from pylit.shell import syntax
from pylit.shell.commands import Commands, Meaning
from pylit.shell.lexer import ShellSyntaxError, word_text
from pylit.shell.stage import Caller, Stage
from pylit.tools import OWN_TOOLS
from pylit.tools.context import ShellState, ToolContext, UsageError

_CHANGE_STATE = ("cd", "pushd", "popd", "export")


class _ByNameAlone(Commands):
    def meaning(self, stage: Stage) -> Meaning:
        name = stage.call.argv[0]
        return OWN_TOOLS.get(system.program_name(name)), name


def plan(lines: Sequence[Command], state: ShellState) -> Trace:
    """Globs and substitutions stay as they are written, and a line that does not parse has no calls."""
    commands, planned = _ByNameAlone({}), []
    for line in lines:
        calls: list[Call] = []
        with suppress(ShellSyntaxError):
            for pipeline in syntax.parse(line.text):
                calls += _plan_pipeline(pipeline, line.line, state, commands)
        planned.append(RunLine(line, calls))
    return Trace(0, planned)


def _plan_pipeline(pipeline: syntax.Pipeline, line: int, state: ShellState, commands: Commands) -> list[Call]:
    calls: list[Call] = []
    for command in pipeline.commands:
        settings, argv = (list(map(word_text, words)) for words in (command.assignments, command.words))
        call = Call([*settings, *argv], line, state.cwd, state.env, 0)
        call.argv, call.piped_from, call.may_fail = argv, calls[-1] if calls else None, pipeline.may_fail
        stage = Stage(call, state, Caller.LIT)
        with suppress(UsageError):
            for descriptor, operator, target in command.redirects:
                stage.redirect(descriptor, operator, word_text(target))
        with suppress(UsageError):
            commands.bind(stage, settings)
            if stage.tool and stage.tool.name in _CHANGE_STATE and len(pipeline.commands) == 1:
                nothing = io.BytesIO()
                commands.call_tool(
                    stage.tool, ToolContext(call.argv, nothing, nothing, nothing, state, commands)
                )
        call.executable = None
        calls.append(call)
    return calls
