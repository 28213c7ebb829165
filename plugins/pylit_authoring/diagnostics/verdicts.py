"""What one command said about a test's expected diagnostics, in the lines of the test's own file."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

import pyfilecheck
from pylit import Call, TestScript
from pylit_authoring.calls import part_named
from pylit_authoring.diagnostics.dialect import Dialect, Expectation, Missing, Report, Seen
from pylit_authoring.text import decode, encode

_LONGEST_STATEMENT = 3  # lines


class Verdict(NamedTuple):
    """In its `report`, whatever lies in the test's file has the test's own path, however it was compiled."""

    call: Call
    dialect: Dialect
    prefixes: Sequence[str]
    report: Report
    inputs: Sequence[range]
    """The lines of the test that the command was given."""


class Mismatch(NamedTuple):
    """An expectation that was not met, or a diagnostic that was not expected, or one with the other."""

    expectation: Expectation | None
    missing: Sequence[Missing] = ()
    """One for each time that it was missed."""
    seen: Sequence[Seen] = ()
    """One for each time that it came. They are all equal."""


def stderr_of(call: Call) -> str:
    return call.stderr.text() + call.stdout.text() + "".join(decode(file.data) for file in call.written)


def verdict_of(call: Call, dialect: Dialect, stderr: str, script: TestScript, source: bytes) -> Verdict:
    """`source` is the text of the test that the call was part of."""
    own_path = script.test.getSourcePath()

    @cache
    def lines_of(name: str) -> tuple[int, range] | None:
        path = call.stdin_file if name == "<stdin>" else call.path(name)
        return _lines_in_test(path, source) if name and path else None

    def located(path: str, line: int) -> tuple[str, int]:
        if found := lines_of(path):
            return own_path, line + found[0]
        return call.path(path) if path and path != "<stdin>" else path, line

    report, missing, seen = dialect.report(stderr), [], []
    for each in report.missing:
        path, line = located(each.path, each.line)
        missing.append(
            each._replace(path=path, line=line, target=each.target and each.target + line - each.line)
        )
    for other in report.seen:
        seen.append(Seen(*located(other.path, other.line), other.severity, other.message))
    inputs = [found[1] for name in ("<stdin>", *call.argv[1:]) if (found := lines_of(name))]
    return Verdict(
        call, dialect, dialect.prefixes(call.argv), report._replace(missing=missing, seen=seen), inputs
    )


def _lines_in_test(path: str, source: bytes) -> tuple[int, range] | None:
    """If the file is the test, a copy or a part of it: what to add to its line numbers, and those lines."""
    if not os.path.isfile(path) or os.path.getsize(path) > len(source):
        return None
    with open(path, "rb") as file:
        content = file.read()
    if content == source:
        return 0, range(1, source.count(b"\n") + 2)
    part = part_named(path, source)
    if part is None or not content.endswith(source[part.start : part.end]):
        return None
    leading_lines = content.count(b"\n", 0, len(content) - (part.end - part.start))
    last = part.line + source.count(b"\n", part.start, part.end)
    return part.line - leading_lines, range(part.line + 1, last + 2)


def mismatches(verdict: Verdict, expectations: Sequence[Expectation], path: str) -> Iterator[Mismatch]:
    """Pair what is missing with what was seen. `expectations` are those of the file at `path`."""
    unmet: dict[Expectation, list[Missing]] = {}
    by_origin: dict[int, list[Expectation]] = {}
    for expectation in expectations:
        if expectation.prefix in verdict.prefixes:
            by_origin.setdefault(expectation.origin, []).append(expectation)
    for missing in verdict.report.missing:
        near = by_origin.get(missing.line, []) if missing.path == path else []
        if not missing.path:
            near = [each for each in expectations if each.place == verdict.dialect.nowhere]
        candidates = [each for each in reversed(near) if _is_meant(each, missing)]
        candidates.sort(key=lambda x: (len(unmet.get(x, ())) >= least_times(x), x.target != missing.target))
        if candidates:
            unmet.setdefault(candidates[0], []).append(missing)
        else:
            yield Mismatch(None, [missing])
    left = Counter(verdict.report.seen)
    scores = [
        (score, expectation, seen)
        for expectation, misses in unmet.items()
        for seen in left
        if not misses[0].seen_as and (score := _affinity(expectation, misses[0], seen, path))
    ]
    for _, expectation, seen in sorted(scores, key=lambda each: -each[0]):
        if expectation in unmet and left[seen]:
            times = min(left[seen], len(unmet[expectation]))
            left[seen] -= times
            yield Mismatch(expectation, unmet.pop(expectation), [seen] * times)
    yield from (Mismatch(expectation, misses) for expectation, misses in unmet.items())
    yield from (Mismatch(None, (), [seen] * times) for seen, times in left.items() if times)


def least_times(expectation: Expectation) -> int:
    return int(re.split("[-+]", expectation.times)[0] or 1)


def accepts(text: str, is_regex: bool, message: str) -> bool:
    """Whether a directive with this text is met by the message."""
    if not is_regex:
        return text.strip() in message
    searcher = pyfilecheck.Searcher(pyfilecheck.Options(strict_whitespace=True), b"", encode(message))
    return bool(searcher.find(encode(as_pattern(text.strip())), 0, len(searcher.text), {}))


def as_pattern(text: str) -> str:
    """The text of a `-re` directive means the same to FileCheck, but for `[[`."""
    return re.sub(r"(\{\{.*?\}\})|\[\[", lambda found: found[1] or r"{{\[\[}}", text)


def _is_meant(expectation: Expectation, missing: Missing) -> bool:
    first_line = re.sub(r"\\\r?\n", "", expectation.text).strip().partition("\\n")[0].partition("\n")[0]
    return expectation.severity == missing.severity and missing.text.strip().startswith(first_line.strip())


def _affinity(expectation: Expectation, missing: Missing, seen: Seen, path: str) -> float:
    """How likely the diagnostic is to be the one that was expected. 0 if it is not."""
    target = missing.target or expectation.target
    is_here, is_alike = seen.path == path, seen.severity == expectation.severity
    is_in_place = is_here and seen.line == target
    if not (is_alike or is_in_place):
        return 0
    if accepts(expectation.text, expectation.is_regex, seen.message):
        distance = abs(seen.line - target) if is_here and target else 1000
        # An offset goes stale by itself. A comment on its line is left behind only within one statement.
        if expectation.place or is_in_place:
            return 2 + 1 / (1 + distance)
        return 0.9 / distance if distance <= _LONGEST_STATEMENT else 0
    if not is_in_place and target is not None:
        return 0
    old, new = (re.findall(r"\w+", text) for text in (expectation.text, seen.message))
    shared = sum(block.size for block in SequenceMatcher(None, old, new, False).get_matching_blocks())
    share = shared / (len(old) or 1)
    if is_in_place and is_alike:
        return 1 + share
    return share if share >= 0.5 else 0
