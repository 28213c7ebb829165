"""`--audit`: run the tests, and find those whose result proves nothing."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pylit import LitConfig, Reporter, Result, Test, TestScript, results
from pylit_authoring.audit.auditor import Auditor
from pylit_authoring.audit.leftovers import Leftovers
from pylit_authoring.findings import Entry, Report
from pylit_authoring.text import counted

_OBJECTS_BETWEEN_COLLECTIONS = 500_000
_PASSED = (results.PASS, results.FLAKYPASS, results.FIXED)


class Audited(NamedTuple):
    """What a worker sends back with a test's result."""

    entries: list[Entry]
    is_whole: bool
    """False if FileCheck or the whole script ran outside the worker, where nothing can be seen."""


def run_audited(test: Test, run: Callable[[], Result], lit_config: LitConfig) -> Result | None:
    """Any format will do, if its test is a file and its result has the trace of a script."""
    if not os.path.isfile(test.getSourcePath()):
        return None
    # The kept matches are many small objects and no garbage. Looking through them would double the cost.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    script = TestScript(test, lit_config)
    leftovers = Leftovers(script)
    leftovers.set_aside()
    result = run()
    if result.trace is None or result.code is results.TIMEOUT:
        return result  # The reporter puts its files back.
    auditor = Auditor(script, result.trace)
    is_audited = True
    if result.code in _PASSED:
        auditor.audit_pass()
    elif result.code is results.FAIL and test.isExpectedToFail():
        auditor.audit_expected_failure()
    elif is_audited := _passes_with(leftovers, script):
        auditor.blame(leftovers.paths)  # The failure stands: it is what a fresh checkout gets.
    leftovers.discard()
    if is_audited:
        result.attachments.append(Audited(auditor.entries, auditor.is_whole))
    return result


def _passes_with(leftovers: Leftovers, script: TestScript) -> bool:
    if not leftovers.paths:
        return False
    leftovers.clear_new_files()
    leftovers.put_back()
    return script.execute().code is results.PASS


class AuditReporter(Reporter):
    wants_matches = True

    def __init__(self, lit_config: LitConfig) -> None:
        self._lit_config = lit_config
        self._report = Report(lit_config)
        self._audited = self._in_part = 0

    def test_finished(self, test: Test) -> None:
        for each in test.result.attachments if test.result else ():
            if isinstance(each, Audited):
                self._report.add(each.entries)
                self._audited += 1
                self._in_part += not each.is_whole

    def finish(self, selected: Sequence[Test], discovered: Sequence[Test], elapsed: float) -> None:
        for test in selected:  # One that was skipped or stopped still has its old files set aside.
            leftovers = Leftovers(TestScript(test, self._lit_config))
            leftovers.put_back()
            leftovers.discard()
        print()
        if not self._audited:
            print(f"Audited 0 of {counted(len(selected), 'test')}: none passed by running RUN lines")
            self.fails_run = any(test.result and test.result.code in _PASSED for test in selected)
            return
        share = f"{self._audited} of " if self._audited < len(selected) else ""
        done = f"Audited {share}{counted(len(selected), 'test')}"
        if self._in_part:
            done += f" ({self._in_part} only in part, since real bash or another FileCheck ran)"
        self._report.print(done)
        self.fails_run = bool(self._report.entries)
