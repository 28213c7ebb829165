"""Work out, in the worker, why a script failed. The verdict is already in, and nothing here changes it."""

from __future__ import annotations

import _thread
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import pyfilecheck
from pyfilecheck.errors import EMPTY_INPUT, MISMATCH
from pylit.calls import Call, Trace
from pylit.execution.attempt import temp_paths
from pylit.execution.clock import restart_clock
from pylit.execution.shtest import services_of
from pylit.execution.test_script import TestScript
from pylit.plugins import call_hook
from pylit.report.failure import causes
from pylit.report.failure.culprit import culprit_of
from pylit.report.failure.model import NOWHERE, Diagnosis, Finding, Place
from pylit.report.failure.text import brief, counted, decode, place_of, short_path
from pylit.results import FAIL, Result
from pylit.tools.filecheck import INPUT_LIMIT, Checked

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

_SECONDS = 3.0
_MOST_MISMATCHES = 5


class _TooSlow(BaseException):
    """Not an Exception, so that no library swallows it."""


class _Unexplained(Exception):
    """Why the checks cannot be compared with the input."""


def add_diagnosis(result: Result, trace: Trace, test: Test, lit_config: LitConfig) -> None:
    if not trace.timed_out:  # The time that an explanation takes must not turn FAIL into TIMEOUT.
        restart_clock()
    try:
        if not (result.code is FAIL and test.isExpectedToFail()):
            result.attachments.append(
                _with_next_steps(_diagnose(trace, test, lit_config), trace, test, lit_config)
            )
    except Exception as error:
        result.attachments.append(
            Diagnosis([Finding(NOWHERE, brief(f"pylit cannot explain this: {error!r}"))])
        )


def _with_next_steps(diagnosis: Diagnosis, trace: Trace, test: Test, lit_config: LitConfig) -> Diagnosis:
    """Add the tool's command, and save the input that a failing FileCheck had from a pipe."""
    checks = [
        checked for call in trace.last_pipeline if call.piped_from and (checked := causes.checked_by(call))
    ]
    saved = temp_paths(test)[1] + ".filecheck-input" if checks and checks[-1].stdin else ""
    if saved:
        with open(saved, "wb") as file:
            file.write(checks[-1].stdin)
    toolbox = services_of(lit_config).toolboxes.of(test.config)
    return diagnosis._replace(
        run_line=place_of(test.getSourcePath(), trace.failed_line),
        saved_input=saved,
        culprit=culprit_of(trace, toolbox, TestScript(test, lit_config).scratch_folder),
    )


def _diagnose(trace: Trace, test: Test, lit_config: LitConfig) -> Diagnosis:
    place = place_of(test.getSourcePath(), trace.failed_line)
    calls = trace.last_pipeline
    checker = next((call for call in reversed(calls) if call.status), None)
    if checker is None or trace.problem or trace.real_bash:
        return Diagnosis([causes.of_script(trace, place)])
    _ask_plugins(calls, test, lit_config)
    checked = causes.checked_by(checker)
    if checked is None or trace.timed_out or checker.is_negated:
        return Diagnosis(causes.of_pipeline(calls, place))
    seconds = min(_SECONDS, (lit_config.timeout_for(test.config) or 2 * _SECONDS) / 2)
    diagnosis = _of_filecheck(checked, calls[: calls.index(checker)], checker, place, seconds)
    return diagnosis if lit_config.options.html_report else diagnosis._replace(listing=None)


def _ask_plugins(calls: Sequence[Call], test: Test, lit_config: LitConfig) -> None:
    plugins = TestScript(test, lit_config).plugins
    for call in calls:
        if call.status and call.status > 0 and not call.is_negated:
            call.attachments += (
                call_hook(plugins, "pylit_explain_failure", test=test, call=call, lit_config=lit_config) or ()
            )


def _of_filecheck(
    checked: Checked, writers: Sequence[Call], call: Call, place: Place, seconds: float
) -> Diagnosis:
    findings = causes.of_pipeline(writers, place, decode(checked.stdin[-10_000:]))
    options, cause, notes = checked.outcome.options, checked.outcome.cause, []
    try:
        if options is not None and cause in (EMPTY_INPUT, MISMATCH):
            is_piped = options.input_file in ("-", "/dev/stdin")
            text = b""
            if cause is MISMATCH:
                text = _piped(checked) if is_piped else _read(call, options.input_file)
            if not text:
                writer = call.piped_from if is_piped else None
                return Diagnosis(findings or [causes.of_silence(writer, options.input_file, place)])
            with _time_limit(seconds):
                compared = _compare(call, options, text)
            return compared._replace(findings=[*findings, *compared.findings])
    except _TooSlow:
        notes = [f"The comparison with the input was given up after {seconds:g} s."]
    except _Unexplained as reason:
        notes = [str(reason)]
    except (pyfilecheck.CheckSyntaxError, OSError):
        pass  # FileCheck's own message says what is wrong.
    return Diagnosis([*findings, causes.of_pipeline([call], place)[0]._replace(notes=notes)])


def _compare(call: Call, options: pyfilecheck.Options, text: bytes) -> Diagnosis:
    from pylit.report.failure.listing import listing
    from pylit.report.failure.mismatch import Input, Mismatch

    explanation = pyfilecheck.explain(options, _read(call, options.check_file), text)
    if not explanation.failures:
        raise _Unexplained("The files have changed since FileCheck read them.")
    check_file, input = call.path(options.check_file), Input(text)
    shown = explanation.failures[:_MOST_MISMATCHES]
    mismatches = [Mismatch(failure, options, check_file, input, explanation.results) for failure in shown]
    findings = [mismatch.finding for mismatch in mismatches]
    if more := len(explanation.failures) - len(shown):
        findings.append(Finding(NOWHERE, f"and {counted(more, 'more failed check')}"))
    links = {failure.directive: mismatch.link for failure, mismatch in zip(shown, mismatches, strict=True)}
    return Diagnosis(findings, listing(explanation, place_of(check_file).shown, input, links))


def _piped(checked: Checked) -> bytes:
    _require_small("The input", checked.stdin_size)
    return checked.stdin


def _read(call: Call, name: str) -> bytes:
    path = os.path.join(call.cwd, name)
    if name == "/dev/stdin" or not os.path.isfile(path):
        raise _Unexplained("FileCheck read from something other than a file, which cannot be read again.")
    _require_small(brief(short_path(path)), os.path.getsize(path))
    with open(path, "rb") as file:
        return file.read(INPUT_LIMIT)


def _require_small(what: str, size: int) -> None:
    if size > INPUT_LIMIT:
        raise _Unexplained(
            f"{what} has {size:,} bytes. Above {INPUT_LIMIT >> 20} MiB, only FileCheck's own words are shown."
        )


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Raise `_TooSlow` in the block when its time is over. Unlike an alarm, this also works on Windows."""
    is_armed = True

    def ring(_number: int, _frame: object) -> None:
        if is_armed:
            raise _TooSlow

    before = signal.signal(signal.SIGINT, ring)
    timer = threading.Timer(seconds, _thread.interrupt_main)
    try:
        timer.start()
        yield
    finally:
        is_armed = False
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, before)
