"""What the commands of the pipeline that failed did, in a sentence each."""

from __future__ import annotations

import signal
from collections.abc import Sequence

from pylit.calls import READER_GONE, Call, Trace
from pylit.report.failure import discrepancies
from pylit.report.failure.model import Finding, Place, Row
from pylit.report.failure.text import brief, excerpt
from pylit.tools.filecheck import Checked


def of_pipeline(calls: Sequence[Call], place: Place, piped: str = "") -> list[Finding]:
    """Those that failed. `piped` is what they wrote into the pipe, for one that has nothing else to show."""
    # Those after one that ran out of time were only waiting for it.
    waiting = [call for call in calls if call.timed_out][1:]
    failed = [call for call in calls if call.status and call not in waiting]
    # A writer whose reader has failed is only a victim.
    guilty = [call for call in failed if call.status != READER_GONE] or failed
    findings = []
    for call in guilty:
        explained = discrepancies.findings_of(call)
        rows = [] if explained else output_of(call) or excerpt("output", piped)
        findings += [Finding(place, _ending(call), rows), *explained]
    return findings


def of_silence(writer: Call | None, input_file: str, place: Place) -> Finding:
    """FileCheck's input was empty."""
    if writer is None:
        source = "its input" if input_file == "-" else f"its input, {brief(input_file)},"
        return Finding(place, f"FileCheck had nothing to check: {source} is empty")
    rows = output_of(writer)
    notes = ["It did write to stderr, which FileCheck sees only after `2>&1`."] if writer.stderr.size else []
    return Finding(place, f"{name_of(writer)} printed nothing for FileCheck to check", rows, notes)


def of_script(trace: Trace, place: Place) -> Finding:
    """For a script that real bash ran, or in which no one call is to blame."""
    last = trace.last_pipeline[-1] if trace.last_pipeline else None
    rows = excerpt("stderr", trace.problem) or (output_of(last) if last else [])
    notes = [f"Real bash ran it, because of {brief(trace.real_bash)}."] if trace.real_bash else []
    if trace.timed_out:
        return Finding(place, "the test ran out of time", rows, notes)
    if last and last.is_in_negated_pipeline and not trace.unresolved:
        return Finding(place, "the pipeline after `!` succeeded, and should have failed", rows)
    ending = "could not be run to a verdict" if trace.unresolved else f"exited with status {trace.exit_code}"
    return Finding(place, f"the script {ending}", rows, notes)


def checked_by(call: Call) -> Checked | None:
    """What our FileCheck left, if it was that which ran."""
    return next((each for each in call.attachments if isinstance(each, Checked)), None)


def output_of(call: Call) -> list[Row]:
    checked = checked_by(call)
    # Its dump of the input would crowd out its messages.
    has_dump = checked is not None and checked.outcome.dump and call.stderr.size
    stderr = checked.outcome.messages.decode(errors="replace") if checked and has_dump else call.stderr.text()
    return (
        excerpt("stderr", stderr)
        or excerpt("stdout", call.stdout.text())
        or excerpt("output", "\n".join(file.data.decode(errors="replace") for file in call.written))
    )


def name_of(call: Call) -> str:
    """The program, with the `not` before it. Variables that `env` sets are left out."""
    words = [*(wrapper.kind for wrapper in call.wrappers if wrapper.negates), call.name]
    return f"`{brief(' '.join(words), 80)}`"


def _ending(call: Call) -> str:
    name, status = name_of(call), call.status or 0
    outermost = next((wrapper.kind for wrapper in call.wrappers if wrapper.negates), None)
    if call.timed_out:
        return f"{name} was still running when the test ran out of time"
    if status < 0:
        known = {each.value: each.name for each in signal.Signals}
        return f"{name} crashed ({known.get(-status, f'signal {-status}')})"
    if call.own_status in (None, 126, 127):
        return f"{name} could not be run"
    if outermost == "not --crash":
        return f"{name} failed: the command was expected to crash, and did not"
    if outermost:
        return f"{name} failed: the command succeeded or crashed, and should have done neither"
    return f"{name} exited with status {status}"
