"""Failures that `not` or XFAIL expects, and that have nothing to do with what the test is about."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pyfilecheck import Explanation
from pylit import Call, Trace
from pylit_authoring.audit.checking import longest_text
from pylit_authoring.audit.flow import Flow, outcome_of
from pylit_authoring.findings import Finding
from pylit_authoring.text import encode

_CANNOT_START = (126, 127)
_FILECHECK_FAULTS = {
    "bad-check-file": "its check file is malformed",
    "unused-prefix": "its check file lacks a prefix that it was given",
    "unreadable-file": "it cannot read a file",
    "empty-input": "its input is empty",
    "unknown-flag": "it does not know a flag",
    "bad-usage": "its command line is wrong",
}
# Other programs can only tell us in words. These are those of LLVM, clang, lld, GNU, Python, Rust and Go.
_UNKNOWN_FLAG = re.compile(
    rb"(?im)^.*\b(?:(?:unknown|unrecogni[sz]ed|unexpected|invalid|illegal|no such)"
    rb"(?: command.line)? (?:argument|option|flag)s?\b|flag provided but not defined).*"
)


def wrong_negations(flow: Flow) -> Iterator[Finding]:
    for call in flow.calls:
        if call.is_negated and call.own_status and (fault := _fault(call, flow)):
            yield _finding(call, "'not'", fault)


def wrong_xfail(trace: Trace, flow: Flow) -> Iterator[Finding]:
    """Later commands of a pipeline fail because an earlier one did, so the first to fail is judged."""
    call = next((call for call in trace.last_pipeline if call.status), None)
    if flow.calls and flow.calls[-1].is_missing:
        call = flow.calls[-1]  # Under lit its pipeline never started.
    elif call is None or not call.own_status:
        return
    outcome = outcome_of(call)
    # A tool that prints nothing may be just the fault that is expected.
    if not (outcome and outcome.cause == "empty-input") and (fault := _fault(call, flow)):
        yield _finding(call, "XFAIL", fault)


def _finding(call: Call, expectation: str, fault: str) -> Finding:
    message = f"{expectation} is satisfied for the wrong reason: {fault}"
    return Finding(call.line, 1, "wrong-reason", message, "mend the command, or check for that very message")


def _fault(call: Call, flow: Flow) -> str | None:
    """Why a call failed, if that is an accident and no check is about it."""
    outcomes = [outcome_of(reader) for reader in flow.readers_of(call)] if _is_stderr_kept(call) else []
    if None in outcomes:
        return None  # `grep` or the like has read the message.
    explanations = [each.explanation for each in outcomes if each and each.explanation]
    if outcome := outcome_of(call):
        fault = _FILECHECK_FAULTS.get(outcome.cause or "")
        where = f", on line {outcome.line}" if outcome.line else ""
        return f"FileCheck says that {fault}{where}" if fault and not explanations else None
    if call.is_missing or call.own_status in _CANNOT_START:
        is_meant = any(map(_checks_anything, explanations))
        return None if is_meant else f"'{call.name}' was not found, or could not start its command"
    for text in [each.input for each in explanations] or [call.stderr.head + _stderr_in_file(call)]:
        for found in _UNKNOWN_FLAG.finditer(text):
            flag = _flag_named(call, found[0])
            if flag and not any(_is_checked(each, found[0]) for each in explanations):
                return f"{call.name} does not know the flag '{flag}'"
    return None


def _is_stderr_kept(call: Call) -> bool:
    return call.stderr_joins_stdout or call.stderr_file is not None


def _stderr_in_file(call: Call) -> bytes:
    """With `2>&1` and no pipe, the log has it as standard output."""
    return call.stdout.head + b"".join(start.data for start in call.written if start.path == call.stderr_file)


def _flag_named(call: Call, line: bytes) -> str | None:
    """The argument that a complaint is about."""
    flags = (word.partition("=")[0] for word in call.argv[1:] if word.startswith("-") and word.strip("-"))
    named = (
        flag
        for flag in flags
        if re.search(rb"[-'`\"]%s(?![-\w])" % re.escape(encode(flag.lstrip("-"))), line)
    )
    return max(named, key=len, default=None)


def _checks_anything(explanation: Explanation) -> bool:
    return any(result.matches for result in explanation.results)


def _is_checked(explanation: Explanation, line: bytes) -> bool:
    """Whether a check matched in that line, and more than the word `error`."""
    start = explanation.input.find(line)
    return any(
        start < span.end
        and span.start < start + len(line)
        and longest_text(result.directive).lower() not in (b"", b"error")
        for result in explanation.results
        for span in result.matches
    )
