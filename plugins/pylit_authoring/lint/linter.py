"""Apply every rule to one test, and to the check files that it names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import pyfilecheck
from pylit import ScriptError, TestScript
from pylit_authoring.calls import Call, find_calls, in_place, is_made_by_test, part_named
from pylit_authoring.findings import Finding, ReportedFile
from pylit_authoring.lint import commands, hidden, keywords
from pylit_authoring.lint.comments import leaders_of, openings
from pylit_authoring.lint.diagnostics import unverified_diagnostics
from pylit_authoring.lint.directives import Judge
from pylit_authoring.lint.patterns import pattern_faults
from pylit_authoring.lint.prefixes import Prefixes
from pylit_authoring.lint.regexes import blind_not, perl_escapes
from pylit_authoring.neighbours import other_users
from pylit_authoring.text import encode


def lint_test(script: TestScript) -> Iterator[tuple[ReportedFile, list[Finding]]]:
    path = script.test.getSourcePath()
    try:
        file = ReportedFile(path, script.source)
    except ScriptError as error:
        yield ReportedFile(path, b""), [keywords.script_fault(error)]
        return
    try:
        calls = find_calls(script)
    except ScriptError as error:
        # With no RUN lines to go by, nothing is known about prefixes. A mistyped keyword may be the cause.
        yield file, _keyword_faults(file, script) or [keywords.script_fault(error)]
        return
    separate = {call.check_path for call in calls if _is_separate(call.check_path, script)}
    own = [call for call in calls if call.check_path not in separate]
    findings = [
        *_keyword_faults(file, script),
        *keywords.feature_faults(script, file),
        *unverified_diagnostics(script, file),
        *map(file.at_run_line, commands.command_faults(script)),
        *_blind_implicit_nots(calls, file),
    ]
    yield file, findings + _check_faults(file, own, script)
    for path in sorted(separate):
        with open(path, "rb") as stream:
            other = ReportedFile(path, stream.read())
        yield other, _check_faults(other, [call for call in calls if call.check_path == path], script)


def _is_separate(path: str, script: TestScript) -> bool:
    """Whether it is a file of the user's beside the test. One that the test makes, it makes from itself."""
    if path == script.test.getSourcePath() or is_made_by_test(path, script):
        return False
    return os.path.isfile(path) and os.access(path, os.R_OK)


def _keyword_faults(file: ReportedFile, script: TestScript) -> list[Finding]:
    leaders = leaders_of(file) or {b""}
    suspects = openings(file, lambda *start: bool(keywords.intended_keyword(*start)), leaders)
    features = script.test.config.available_features
    faults = (
        keywords.keyword_fault(x, keywords.intended_keyword(x.word, x.colon) or "", features)
        for x in suspects
    )
    return [
        *filter(None, faults),
        *hidden.stray_ends(script, file),
        *hidden.bare_returns(file.path),
        *hidden.disguised(file, keywords.KEYWORDS.__contains__),
    ]


def _blind_implicit_nots(calls: Sequence[Call], file: ReportedFile) -> Iterator[Finding]:
    for call in calls:
        for pattern in call.options.implicit_check_not:
            with suppress(pyfilecheck.CheckSyntaxError):
                directives = pyfilecheck.read_directives(encode(f"CHECK-NOT:{pattern}"))
                for fault in filter(None, [blind_not(directives[0]), *perl_escapes(directives)]):
                    yield file.at_run_line(fault._replace(line=call.line))


def _check_faults(file: ReportedFile, calls: Sequence[Call], script: TestScript) -> list[Finding]:
    faults = _ignored_directives(file, calls, script)
    # They may be another test's directives. Looking costs, so it waits until it matters.
    if faults and (others := [call for _, call in other_users(file.path, script)]):
        faults = _ignored_directives(file, [*calls, *others], script)
    for path in dict.fromkeys(call.check_path for call in calls):
        if checks := _checks_at(path, file):
            options = [call.options for call in calls if call.check_path == path and not call.may_fail]
            faults += pattern_faults(checks, options)
    return faults


def _ignored_directives(file: ReportedFile, calls: Sequence[Call], script: TestScript) -> list[Finding]:
    enabled = {prefix for call in calls for prefix in call.options.active_prefixes}
    perhaps = {prefix for call in calls for prefix in call.options.active_comment_prefixes}
    perhaps |= set(keywords.KEYWORDS)
    if unseen := commands.text_of_unseen_calls(script):
        perhaps |= {"CHECK", *re.findall(r"[-\w]+", unseen)}  # Any word may be a prefix.
        enabled |= commands.named_prefixes(unseen)
        if not enabled or b"CHECK:" in file.source:
            enabled.add("CHECK")
    prefixes = Prefixes(enabled, perhaps)
    leaders = leaders_of(file, enabled | {"CHECK"})
    if file.path != script.test.getSourcePath() or not leaders:
        leaders.add(b"")
    return [
        *Judge(prefixes, file).faults(openings(file, prefixes.is_suspect, leaders)),
        *hidden.disguised(file, prefixes.is_directive),
    ]


def _checks_at(path: str, file: ReportedFile) -> bytes | None:
    if path == file.path:
        return file.source
    part = part_named(path, file.source)
    return part and in_place(part, file.source)
