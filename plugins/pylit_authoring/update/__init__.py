"""`--update-tests`: write a failing test's checks from what its commands print.

A draft must pass in a rehearsal, which writes no file of the user's, before it replaces anything.
"""

from __future__ import annotations

import difflib
import os
from collections import Counter
from collections.abc import Mapping, Sequence

from pylit import LitConfig, Result, Test, TestScript, replace_file, results
from pylit_authoring.calls import Call, find_calls
from pylit_authoring.text import counted, shown_path
from pylit_authoring.update.drafting import Drafter, is_generated, read
from pylit_authoring.update.recording import (
    Recorded,
    StaleDiagnostics,
    checks_diagnostics,
    first_failure,
    last_words,
    record,
)
from pylit_authoring.update.refusal import NotUpdated

# New checks move the lines of the test, and a tool may print their numbers.
_MOST_DRAFTS = 4


def update(test: Test, result: Result, lit_config: LitConfig) -> Result | None:
    """The test's new result, or None if this is not a test to update."""
    script = TestScript(test, lit_config)
    is_wanted = result.code is results.FAIL or (result.code is results.PASS and lit_config.options.regenerate)
    if not is_wanted or test.isExpectedToFail() or not script.exists:
        return None
    if any(result.test_updater_outputs):
        return None
    calls = find_calls(script)
    if not calls and not any(checks_diagnostics(call, script) for call in script.plan().calls):
        return None
    if result.code is results.PASS and not is_generated(script, calls):
        return None
    warnings: list[str] = []
    try:
        drafter = Drafter(script, warnings.append)
        drafts, passes = _rehearsed_drafts(script, calls, drafter)
        if not passes:
            warnings.append("checks that --function leaves out still fail")
        if drafts and not lit_config.options.update_preview:
            result = _install(script, drafts, drafter.originals, must_pass=passes)
        describe = _diff if lit_config.options.update_preview else _summary
        report = [describe(path, drafter.originals[path], draft) for path, draft in drafts.items()]
        report += [f"warning: {warning}" for warning in dict.fromkeys(warnings)]
    except NotUpdated as reason:
        report = [f"Not updated: {reason}"]
    except OSError as error:
        report = [f"Not updated: {error.filename or test.getSourcePath()}: {error.strerror}"]
    result.test_updater_outputs = ["\n".join(report)] if report else []
    return result


def _rehearsed_drafts(
    script: TestScript, calls: Sequence[Call], drafter: Drafter
) -> tuple[dict[str, bytes], bool]:
    """And whether the test passes with them. It need not if only some functions are to be updated."""
    _require_plain_failures(script, calls)
    options = script.lit_config.options
    drafts, recorded = _with_true_diagnostics(script, calls, {}, drafter)
    if all(call.passed for call in recorded) and not options.regenerate:
        if drafts:
            return drafts, True
        raise NotUpdated("its checks passed when it was run again")
    for _ in range(_MOST_DRAFTS):
        former, drafts = drafts, drafter.draft(recorded, drafts)
        if drafts != former:
            try:
                drafts, recorded = _with_true_diagnostics(script, calls, drafts, drafter)
            except NotUpdated as reason:
                raise NotUpdated(f"with the new checks in place, {reason}") from None
        if all(call.passed for call in recorded):
            return drafts, True
        if drafts == former and drafts and options.update_functions:
            return drafts, False
        if drafts == former:
            where = " in the functions that --function names" if options.update_functions else ""
            raise NotUpdated(
                f"no change to its checks{where} was found that makes it pass{first_failure(recorded)}"
            )
    raise NotUpdated(f"its output differs from run to run, or depends on the checks{first_failure(recorded)}")


def _with_true_diagnostics(
    script: TestScript, calls: Sequence[Call], drafts: dict[str, bytes], drafter: Drafter
) -> tuple[dict[str, bytes], list[Recorded]]:
    """Record the test, after mending any expected diagnostics that are wrong with these drafts."""
    for _ in range(_MOST_DRAFTS + 1):
        try:
            return drafts, record(script, calls, drafts)
        except StaleDiagnostics as stale:
            verdicts = stale.verdicts
            former, drafts = drafts, drafter.draft_diagnostics(verdicts, drafts)
            if drafts == former:
                break
    call = next(verdict.call for verdict in verdicts if verdict.report)
    raise NotUpdated(
        f"no comments were found that satisfy the RUN line at line {call.line}{last_words(call)}"
    )


def _require_plain_failures(script: TestScript, calls: Sequence[Call]) -> None:
    for call in calls:
        if call.may_fail:
            raise NotUpdated(f"FileCheck is meant or allowed to fail in the RUN line at line {call.line}")
    for each in script.plan().calls:
        if any(wrapper.kind in ("!", "not --crash") for wrapper in each.wrappers):
            raise NotUpdated(
                f"the RUN line at line {each.line} accepts a crash, whose output is never recorded"
            )


def _install(
    script: TestScript, drafts: Mapping[str, bytes], originals: Mapping[str, bytes], must_pass: bool
) -> Result:
    """Write the drafts and run the test as usual. Unless it passes, the files are put back."""
    for path in drafts:
        if read(path) != originals[path]:
            raise NotUpdated(f"{shown_path(path)} was changed while the test ran")
        if not os.access(path, os.W_OK):
            raise NotUpdated(f"{shown_path(path)} is read-only")
    passed = False
    try:
        for path, draft in drafts.items():
            replace_file(path, draft)
        result = script.execute()
        passed = result.code in (results.PASS, results.FLAKYPASS)
        if not must_pass and result.code is results.FAIL:
            passed = True
            return result
    finally:
        for path in () if passed else drafts:
            if read(path) == drafts[path]:
                replace_file(path, originals[path])
    if not passed:
        failed = [call for call in result.trace.last_pipeline if call.status] if result.trace else []
        why = f" at line {failed[0].line}, in '{failed[0].name}'{last_words(failed[0])}" if failed else ""
        raise NotUpdated(f"with the new checks in place the test ended as {result.code.name}{why}")
    result.code = results.FIXED
    return result


def _diff(path: str, before: bytes, after: bytes) -> str:
    old, new = ([line.decode(errors="replace") for line in data.splitlines()] for data in (before, after))
    return "\n".join(difflib.unified_diff(old, new, shown_path(path), shown_path(path), lineterm=""))


def _summary(path: str, before: bytes, after: bytes) -> str:
    old, new = Counter(before.splitlines()), Counter(after.splitlines())
    added, removed = (new - old).total(), (old - new).total()
    return f"Updated {shown_path(path)}: {counted(added, 'line')} added, {removed} removed"
