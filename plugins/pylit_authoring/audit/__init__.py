"""`--audit`: run the tests, and find those whose result proves nothing."""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pylit import LitConfig, Reporter, Result, Test, TestScript, results
from pylit_authoring.audit.auditor import Auditor
from pylit_authoring.audit.leftovers import Leftovers
from pylit_authoring.findings import Entry, Report
from pylit_authoring.text import counted

_OBJECTS_BETWEEN_COLLECTIONS = 500_000


class Audited(NamedTuple):
    """What a worker sends back with a test's result."""

    entries: list[Entry]
    is_whole: bool
    """False if FileCheck or the whole script ran outside the worker, where nothing can be seen."""


def run_audited(test: Test, run: Callable[[], Result], lit_config: LitConfig) -> Result | None:
    script = TestScript(test, lit_config)
    if not script.exists:
        return None
    # The kept matches are many small objects and no garbage. Looking through them would double the cost.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    leftovers = Leftovers(script)
    try:
        leftovers.set_aside()
        result = run()
        if result.trace is None or result.code not in (results.PASS, results.FAIL, results.UNRESOLVED):
            return result
        auditor = Auditor(script, result.trace)
        if result.code is results.PASS:
            auditor.audit_pass()
        elif result.code is results.FAIL and test.isExpectedToFail():
            auditor.audit_expected_failure()
        elif leftovers.put_back() and script.execute().code is results.PASS:
            auditor.blame(leftovers.paths)  # The failure stands: it is what a fresh checkout gets.
    finally:
        leftovers.discard()
    result.attachments.append(Audited(auditor.entries, auditor.is_whole))
    return result


class AuditReporter(Reporter):
    wants_matches = True

    def __init__(self, lit_config: LitConfig) -> None:
        self._report = Report(lit_config)
        self._audited = self._in_part = 0

    def test_finished(self, test: Test) -> None:
        for each in test.result.attachments if test.result else ():
            if isinstance(each, Audited):
                self._report.add(each.entries)
                self._audited += 1
                self._in_part += not each.is_whole

    def finish(self, selected: Sequence[Test], discovered: Sequence[Test], elapsed: float) -> None:
        done = f"Audited {counted(self._audited, 'test')}"
        if self._in_part:
            done += f" ({self._in_part} only in part, since real bash or another FileCheck ran)"
        print()
        self._report.print(done)
        self.fails_run = bool(self._report.entries)
