"""Draft and try new checks until the test passes with them. No file of the user's is written."""

from __future__ import annotations

from collections.abc import Sequence

from pylit import TestScript
from pylit_authoring.calls import Call
from pylit_authoring.update.drafting import Drafter
from pylit_authoring.update.recording import (
    Recorded,
    StaleDiagnostics,
    first_failure,
    last_words,
    record,
)
from pylit_authoring.update.refusal import NotUpdated

# New checks move the lines of the test, and a tool may print their numbers.
_MOST_DRAFTS = 4


def rehearsed_drafts(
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
