"""The steps of running a RUN script, for custom formats that put them together in their own way."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from opcode import opname
from typing import Any

from pylit import system
from pylit.calls import Command, Trace
from pylit.execution import shtest
from pylit.execution.attempt import Attempt, temp_paths
from pylit.results import Result
from pylit.script import paths
from pylit.script.substitutions import Expander, PathText, Substitution
from pylit.shell.words import with_plain_newlines
from pylit.suite.formats import ShTest
from pylit.suite.lit_config import LitConfig

from . import Test
from ._keywords import (  # noqa: F401
    CommandDirective,
    ExpandableScriptDirective,
    IntegratedTestKeywordParser,
    ParserKind,
    SubstDirective,
    _parseKeywords,
    buildPdbgCommand,
    parseIntegratedTestScript,
    parseIntegratedTestScriptCommands,
)
from .BooleanExpression import BooleanExpression  # noqa: F401

kIsWindows = system.IS_WINDOWS
kDevNull = "/dev/null"
kPdbgRegex = r"""%dbg\(([^)'"]*)\)((?:.|\n)*)"""

getTempPaths = temp_paths
colonNormalizePath = system.without_root

Line = str | ExpandableScriptDirective


class ScriptFatal(Exception):
    """The script has no verdict: a line did not parse, or a tool refused."""


def getDefaultSubstitutions(
    test: Test.Test, tmpDir: str, tmpBase: str, normalize_slashes: bool = False
) -> list[Substitution]:
    known = paths.Paths(test.getSourcePath(), tmpDir, tmpBase, normalize_slashes)
    own = [(name, PathText(known.get(name))) for name in paths.NAMES]
    return [*test.config.substitutions, *own]


def applySubstitutions(
    script: Iterable[Line],
    substitutions: list[Substitution],
    conditions: Collection[str] = (),
    recursion_limit: int | None = None,
) -> list[str]:
    assert recursion_limit is None or (isinstance(recursion_limit, int) and recursion_limit >= 0)
    lines, expander = [], None
    for line in script:
        if isinstance(line, SubstDirective):
            line.adjust_substitutions(substitutions)  # The caller's list, which a later call may get.
            expander = None
        else:
            if expander is None:
                # lit 23 has no `%T`, so ours must not take the place of a format's own `%T` or `%TOOL`.
                in_order = sorted(substitutions, key=_is_our_temp_folder)
                expander = Expander(in_order, conditions, recursion_limit)
            label, text = _split_label(line)
            text = expander.expand(text, is_labelled=bool(label))
            lines.append(buildPdbgCommand(label, text) if label else text)
    return lines


def _is_our_temp_folder(substitution: Substitution) -> bool:
    name, value = substitution
    return isinstance(value, PathText) and name in paths.TEMP_FOLDER_NAMES


def executeShTest(
    test: Test.Test,
    litConfig: LitConfig,
    useExternalSh: bool,
    extra_substitutions: Sequence[Substitution] = (),
    preamble_commands: Sequence[str] = (),
) -> Result:
    return shtest.execute(
        _attempt(test, litConfig, ShTest(useExternalSh, extra_substitutions, preamble_commands))
    )


def _runShTest(
    test: Test.Test, litConfig: LitConfig, useExternalSh: bool, script: Iterable[Line], tmpBase: str
) -> Result:
    os.makedirs(os.path.dirname(tmpBase), exist_ok=True)
    attempt = _attempt(test, litConfig, ShTest(useExternalSh))
    attempt.temp_base = os.path.abspath(tmpBase)
    return shtest.run_with_retries(attempt, _commands(script))


def executeScriptInternal(
    test: Test.Test,
    litConfig: Any,
    tmpBase: str,
    commands: Iterable[Line],
    cwd: str | None,
    debug: bool = True,
) -> _Outcome:
    """Without `debug`, the output is the commands' own, in full, and not the transcript."""
    attempt, script = _attempt(test, litConfig, ShTest()), _commands(commands)
    trace = attempt.run_in_worker(
        script, cwd=os.path.abspath(cwd or os.curdir), output_limit=None if debug else sys.maxsize
    )
    out, err = _output(attempt, trace)
    if not debug:
        out = "".join(with_plain_newlines(call.stdout.text()) for call in trace.calls)
        err = "".join(with_plain_newlines(call.stderr.text()) for call in trace.calls)
    update = None
    if trace.exit_code and attempt.lit_config.update_tests and not test.isExpectedToFail():
        from pylit.execution.updaters import run_updaters

        update = run_updaters(attempt, trace, script)
    return _Outcome((out, err, trace.exit_code, _timeout(attempt, trace), update))


def executeScript(
    test: Test.Test, litConfig: Any, tmpBase: str, commands: Iterable[Line], cwd: str | None
) -> _Outcome:
    """Always in real bash, since the caller may read all that bash prints, or the file `tmpBase.script`."""
    attempt = _attempt(test, litConfig, ShTest(True))
    attempt.temp_base = os.path.abspath(tmpBase or attempt.temp_base)
    trace = attempt.run_in_real_bash(
        _commands(commands), "the test's format", os.path.abspath(cwd or os.curdir), output_limit=sys.maxsize
    )
    return _Outcome((*_output(attempt, trace), trace.exit_code, _timeout(attempt, trace), None))


class _Outcome(tuple[Any, ...]):
    """stdout, stderr, the exit code, the timeout's message, and an updater's, which lit 22 added.

    It unpacks into four names or five, since formats for both generations of lit must work unchanged.
    Python tells an iterator nothing of how many names wait, so only the caller's instruction can say.
    """

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        caller = sys._getframe(1)
        operation, argument = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter(self[: 4 if (opname[operation], argument) == ("UNPACK_SEQUENCE", 4) else 5])


def _output(attempt: Attempt, trace: Trace) -> tuple[str, str]:
    out, err = attempt.output_of(trace)
    if trace.unresolved:
        raise ScriptFatal(out + err)
    return out, err


def _timeout(attempt: Attempt, trace: Trace) -> str | None:
    return f"Reached timeout of {attempt.time_limit:g} seconds" if trace.timed_out else None


def _attempt(test: Test.Test, lit_config: Any, format: ShTest) -> Attempt:
    if not isinstance(lit_config, LitConfig):  # Old formats pass a stand-in while they probe the compiler.
        from .LitConfig import LitConfig as Standalone

        lit_config = Standalone()
    return Attempt(test, lit_config, shtest.services_of(lit_config), format)


def _commands(lines: Iterable[Line]) -> list[Command]:
    script = [Command(label or "command line", text.strip()) for label, text in map(_split_label, lines)]
    if not script:  # As when a format has filtered out every line. That must not count as a pass.
        raise ValueError("The test's format gave a script with no commands")
    return script


def _split_label(line: Line) -> tuple[str, str]:
    text = line if isinstance(line, str) else line.step.text
    found = re.fullmatch(kPdbgRegex, text)
    return (found[1], found[2]) if found else ("", text)
