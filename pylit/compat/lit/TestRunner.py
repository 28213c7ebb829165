"""The steps of running a RUN script, for custom formats that put them together in their own way."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from opcode import opname
from typing import Any

from pylit.calls import Command
from pylit.execution import shtest
from pylit.execution.attempt import Attempt, temp_paths
from pylit.results import Result
from pylit.script import paths
from pylit.script.substitutions import Expander, PathText, Substitution
from pylit.suite.formats import ShTest
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test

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

kIsWindows = os.name == "nt"
kDevNull = "/dev/null"
kPdbgRegex = r"""%dbg\(([^)'"]*)\)((?:.|\n)*)"""

getTempPaths = temp_paths
colonNormalizePath = paths.without_root

Line = str | ExpandableScriptDirective


class ScriptFatal(Exception):
    """The script has no verdict: a line did not parse, or a tool refused."""


def getDefaultSubstitutions(
    test: Test, tmpDir: str, tmpBase: str, normalize_slashes: bool = False
) -> list[Substitution]:
    known = paths.Paths(test.getSourcePath(), tmpDir, tmpBase)
    separator = "/" if normalize_slashes else os.sep
    own = [(name, PathText(str(known.get(name)).replace(os.sep, separator))) for name in paths.NAMES]
    return [*test.config.substitutions, *own]


def applySubstitutions(
    script: Iterable[Line],
    substitutions: Iterable[Substitution],
    conditions: Collection[str] = (),
    recursion_limit: int | None = None,
) -> list[str]:
    assert recursion_limit is None or (isinstance(recursion_limit, int) and recursion_limit >= 0)
    if isinstance(conditions, Mapping):
        conditions = {name for name in conditions if conditions[name]}
    expander = Expander(substitutions, conditions, recursion_limit)
    lines = []
    for line in script:
        if isinstance(line, SubstDirective):
            expander.commands([line.step])
        else:
            label, text = _split_label(line)
            lines.append(buildPdbgCommand(label, expander.expand(text)) if label else expander.expand(text))
    return lines


def executeShTest(
    test: Test,
    litConfig: LitConfig,
    useExternalSh: bool,
    extra_substitutions: Sequence[Substitution] = (),
    preamble_commands: Sequence[str] = (),
) -> Result:
    return shtest.execute(
        _attempt(test, litConfig, ShTest(useExternalSh, extra_substitutions, preamble_commands))
    )


def _runShTest(
    test: Test, litConfig: LitConfig, useExternalSh: bool, script: Iterable[Line], tmpBase: str
) -> Result:
    os.makedirs(os.path.dirname(tmpBase), exist_ok=True)
    return shtest.run_with_retries(_attempt(test, litConfig, ShTest(useExternalSh)), _commands(script))


def executeScriptInternal(
    test: Test, litConfig: Any, tmpBase: str, commands: Iterable[Line], cwd: str | None, debug: bool = True
) -> _Outcome:
    """Without `debug`, the output is the commands' own, in full, and not the transcript."""
    return _execute(test, litConfig, commands, cwd, external=False, transcript=debug)


def executeScript(
    test: Test, litConfig: Any, tmpBase: str, commands: Iterable[Line], cwd: str | None
) -> _Outcome:
    return _execute(test, litConfig, commands, cwd, external=True, transcript=True)


class _Outcome(tuple[Any, ...]):
    """stdout, stderr, the exit code, the timeout's message, and an updater's, which lit 22 added.

    It unpacks into four names or five, since formats for both generations of lit must work unchanged.
    """

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        caller = sys._getframe(1)
        operation, argument = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter(self[: 4 if (opname[operation], argument) == ("UNPACK_SEQUENCE", 4) else 5])


def _execute(
    test: Test, lit_config: Any, lines: Iterable[Line], cwd: str | None, external: bool, transcript: bool
) -> _Outcome:
    if not isinstance(lit_config, LitConfig):  # Old formats pass a stand-in while they probe the compiler.
        from .LitConfig import LitConfig as Standalone

        lit_config = Standalone()
    attempt, folder = _attempt(test, lit_config, ShTest(external)), os.path.abspath(cwd or os.curdir)
    if external:  # The caller may read what bash itself prints.
        trace = attempt.run_in_real_bash(_commands(lines), "the test's format", folder)
    else:
        trace = attempt.run_in_worker(
            _commands(lines), cwd=folder, output_limit=None if transcript else sys.maxsize
        )
    out, err = attempt.output_of(trace)
    if trace.unresolved:
        raise ScriptFatal(out + err)
    if not transcript:
        out = "".join(call.stdout.text() for call in trace.calls)
        err = "".join(call.stderr.text() for call in trace.calls)
    timeout = (
        f"Reached timeout of {lit_config.timeout_for(test.config):g} seconds" if trace.timed_out else None
    )
    return _Outcome((out, err, trace.exit_code, timeout, None))


def _attempt(test: Test, lit_config: LitConfig, format: ShTest) -> Attempt:
    return Attempt(test, lit_config, shtest.services_of(lit_config), format)


def _commands(lines: Iterable[Line]) -> list[Command]:
    return [Command(label or "command line", text.strip()) for label, text in map(_split_label, lines)]


def _split_label(line: Line) -> tuple[str, str]:
    text = line if isinstance(line, str) else line.step.text
    found = re.fullmatch(kPdbgRegex, text)
    return (found[1], found[2]) if found else ("", text)
