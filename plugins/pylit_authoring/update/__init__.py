"""`--update-tests`: write a test's checks from what its commands print.

A draft must pass in a rehearsal, which writes no file of the user's, before it replaces anything.
"""

from __future__ import annotations

import difflib
from collections import Counter
from collections.abc import Mapping

from pylit import LitConfig, Result, Test, TestScript, replace_file, results
from pylit_authoring.calls import find_calls
from pylit_authoring.text import counted, shown_path
from pylit_authoring.update.drafting import Drafter, is_generated, read
from pylit_authoring.update.recording import checks_diagnostics, last_words
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.rehearsing import rehearsed_drafts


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
        drafts, passes = rehearsed_drafts(script, calls, drafter)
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
        report = [f"Not updated: {shown_path(error.filename or test.getSourcePath())}: {error.strerror}"]
    result.test_updater_outputs = ["\n".join(report)] if report else []
    return result


def _install(
    script: TestScript, drafts: Mapping[str, bytes], originals: Mapping[str, bytes], must_pass: bool
) -> Result:
    """Write the drafts and run the test as usual. Unless it ends as rehearsed, the files are put back."""
    for path in drafts:
        if read(path) != originals[path]:
            raise NotUpdated(f"{shown_path(path)} was changed while the test ran")
    is_kept = False
    try:
        for path, draft in drafts.items():
            replace_file(path, draft)
        result = script.execute()
        passed = result.code in (results.PASS, results.FLAKYPASS)
        is_kept = passed or (result.code is results.FAIL and not must_pass)
    finally:
        for path in () if is_kept else drafts:
            if read(path) == drafts[path]:
                replace_file(path, originals[path])
    if not is_kept:
        failed = [call for call in result.trace.last_pipeline if call.status] if result.trace else []
        why = f" at line {failed[0].line}, in '{failed[0].name}'{last_words(failed[0])}" if failed else ""
        raise NotUpdated(f"with the new checks in place the test ended as {result.code.name}{why}")
    if passed:
        result.code = results.FIXED
    return result


def _diff(path: str, before: bytes, after: bytes) -> str:
    old, new = ([line.decode(errors="replace") for line in data.splitlines()] for data in (before, after))
    return "\n".join(difflib.unified_diff(old, new, shown_path(path), shown_path(path), lineterm=""))


def _summary(path: str, before: bytes, after: bytes) -> str:
    old, new = Counter(before.splitlines()), Counter(after.splitlines())
    added, removed = (new - old).total(), (old - new).total()
    return f"Updated {shown_path(path)}: {counted(added, 'line')} added, {removed} removed"
