"""For the failure view: each expected diagnostic that is wrong, beside the one that was seen."""

from __future__ import annotations

from pylit import Call, Discrepancy, TestScript
from pylit_authoring.diagnostics import dialect_for
from pylit_authoring.diagnostics.verdicts import Mismatch, mismatches, stderr_of, verdict_of
from pylit_authoring.text import counted, decode


def explain(call: Call, script: TestScript) -> list[Discrepancy] | None:
    dialect = dialect_for(call.argv, script)
    if dialect is None:
        return None
    path = script.test.getSourcePath()
    verdict = verdict_of(call, dialect, stderr_of(call), script, script.source)
    found = [
        _discrepancy(each, path) for each in mismatches(verdict, dialect.read(decode(script.source)), path)
    ]
    return sorted(found, key=lambda each: (each.path != path, each.path, each.line)) or None


def _discrepancy(mismatch: Mismatch, path: str) -> Discrepancy:
    expectation, misses, sightings = mismatch
    if not misses:
        seen = sightings[0]
        times = f", {len(sightings)} times" if len(sightings) > 1 else ""
        return Discrepancy(seen.path, seen.line, f"unexpected {seen.severity}{times}", seen=seen.message)
    missing = misses[0]
    line, subject = expectation.line if expectation else missing.line, f"the expected {missing.severity}"
    if not sightings:
        headline = f"{subject} was not given"
        if missing.seen_as:
            headline = f"{subject} came as {_a(missing.seen_as)}"
        elif expectation and expectation.times:
            headline = f"{subject} came {counted(len(misses), 'time')} too few"
        return Discrepancy(missing.path, line, headline, missing.text)
    assert expectation is not None
    seen, target = sightings[0], missing.target or expectation.target
    if seen.severity != missing.severity:
        headline = f"{subject} came as {_a(seen.severity)}"
    elif target is not None and seen.path != path:
        headline = f"{subject} came in {seen.path or 'no file'}"
    elif target is not None and seen.line != target:
        headline = f"{subject} came at line {seen.line}, not at line {target}"
    else:
        headline = f"{subject} came with other words"
    return Discrepancy(path, line, headline, missing.text, seen.message)


def _a(severity: str) -> str:
    return f"an {severity}" if severity[0] in "aeiou" else f"a {severity}"
