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
from pylit.report.failure import causes
from pylit.report.failure.model import Diagnosis, Finding
from pylit.report.failure.text import brief, counted, decode, short_path
from pylit.results import FAIL, Result
from pylit.shell.outcome import ScriptRun
from pylit.shell.stage import Stage
from pylit.tools.filecheck import INPUT_LIMIT, FailedCall

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

_SECONDS = 3.0
_MOST_MISMATCHES = 5


class _TooSlow(BaseException):
    """Not an Exception, so that no library swallows it."""


class _Unexplained(Exception):
    """Why the checks cannot be compared with the input."""


def add_diagnosis(result: Result, test: Test, lit_config: LitConfig) -> None:
    """Replace the attached record of the script, and FileCheck's input, by a `Diagnosis`."""
    run = next((each for each in result.attachments if isinstance(each, ScriptRun)), None)
    result.attachments = [
        each for each in result.attachments if not isinstance(each, (ScriptRun, FailedCall))
    ]
    try:
        if run and not (result.code is FAIL and test.isExpectedToFail()):
            result.attachments.append(_diagnose(run, test, lit_config))
    except Exception as error:
        result.attachments.append(Diagnosis([Finding("", brief(f"pylit cannot explain this: {error!r}"))]))


def _diagnose(run: ScriptRun, test: Test, lit_config: LitConfig) -> Diagnosis:
    place = brief(short_path(test.getSourcePath())) + f":{run.failed_line}" * bool(run.failed_line)
    stages = run.last_pipeline
    checker = next((stage for stage in reversed(stages) if stage.status), None)
    if checker is None or run.stderr:  # Only bash and a child process's refusal write there.
        return Diagnosis([causes.of_script(run, place)])
    call = next((each for each in run.attachments if isinstance(each, FailedCall)), None)
    if call is None or run.timed_out or not _made(checker, call):
        return Diagnosis(causes.of_pipeline(stages, place))
    seconds = min(_SECONDS, (lit_config.timeout_for(test.config) or 2 * _SECONDS) / 2)
    writers = stages[: stages.index(checker)]
    diagnosis = _of_filecheck(call, writers, checker, place, seconds)
    return diagnosis if lit_config.options.html_report else diagnosis._replace(listing=None)


def _made(stage: Stage, call: FailedCall) -> bool:
    """Whether the stage is this call, perhaps under `env`, and was not expected to fail."""
    wrappers, command = stage.argv[: -len(call.argv)], stage.argv[-len(call.argv) :]
    return command == call.argv and causes.NEGATIONS.isdisjoint(wrappers)


def _of_filecheck(
    call: FailedCall, writers: Sequence[Stage], checker: Stage, place: str, seconds: float
) -> Diagnosis:
    findings = causes.of_pipeline(writers, place, decode(call.stdin[-10_000:]))
    notes = []
    try:
        options = pyfilecheck.parse_command_line(call.argv[1:], call.env, call.cwd)
        is_piped = options.input_file in ("-", "/dev/stdin")
        # With status 2, FileCheck may have given up before it read any input.
        is_empty = "' is empty.\n" in checker.stderr.text()
        text = b"" if is_empty else _piped(call) if is_piped else _read(call, options.input_file)
        if is_empty or (checker.status == 1 and not text):
            writer = writers[-1] if writers and is_piped else None
            return Diagnosis(findings or [causes.of_silence(writer, options.input_file, place)])
        if checker.status == 1:
            with _time_limit(seconds):
                compared = _compare(call, options, text)
            return compared._replace(findings=[*findings, *compared.findings])
    except _TooSlow:
        notes = [f"The comparison with the input was given up after {seconds:g} s."]
    except _Unexplained as reason:
        notes = [str(reason)]
    except (pyfilecheck.UsageError, pyfilecheck.CheckSyntaxError, OSError):
        pass  # FileCheck's own message says what is wrong.
    return Diagnosis([*findings, causes.of_pipeline([checker], place)[0]._replace(notes=notes)])


def _compare(call: FailedCall, options: pyfilecheck.Options, text: bytes) -> Diagnosis:
    from pylit.report.failure.listing import listing
    from pylit.report.failure.mismatch import Input, Mismatch

    explanation = pyfilecheck.explain(options, _read(call, options.check_file), text)
    if not explanation.failures:
        raise _Unexplained("The files have changed since FileCheck read them.")
    check_file, input = brief(short_path(os.path.join(call.cwd, options.check_file))), Input(text)
    shown = explanation.failures[:_MOST_MISMATCHES]
    mismatches = [Mismatch(failure, options, check_file, input, explanation.results) for failure in shown]
    findings = [mismatch.finding for mismatch in mismatches]
    if more := len(explanation.failures) - len(shown):
        findings.append(Finding("", f"and {counted(more, 'more failed check')}"))
    links = {failure.directive: mismatch.link for failure, mismatch in zip(shown, mismatches, strict=True)}
    return Diagnosis(findings, listing(explanation, check_file, input, links))


def _piped(call: FailedCall) -> bytes:
    _require_small("The input", call.stdin_size)
    return call.stdin


def _read(call: FailedCall, name: str) -> bytes:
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
