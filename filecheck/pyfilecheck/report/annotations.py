"""Turn events into the marks that the input dump draws under its lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from ..check_file import CheckFile
from ..directives import PLAIN, Check
from ..events import ABSENT, DISCARDED, EXCLUDED, FOUND, INVALID, NOT_FOUND, WRONG_LINE, Event
from . import wording
from .carets import CYAN, GREEN, MAGENTA, RED

_STYLES = {
    FOUND: ("^", GREEN, ""),
    ABSENT: ("X", GREEN, ""),
    DISCARDED: ("!", CYAN, "discard: overlaps earlier match"),
    EXCLUDED: ("!", RED, "error: no match expected"),
    WRONG_LINE: ("!", RED, "error: match on wrong line"),
    NOT_FOUND: ("X", RED, "error: no match found"),
    INVALID: ("X", RED, "error: match failed for invalid pattern"),
}


class Annotation:
    """A range of the input, marked with `lead` and then tildes. An aside with no extent has no mark."""

    __slots__ = ("color", "end", "is_aside", "label", "lead", "note", "start")

    def __init__(
        self, lead: str, color: bytes, note: str, start: int, end: int, is_aside: bool = False
    ) -> None:
        self.label = ""
        self.is_aside = is_aside
        self.lead = lead
        self.color = color
        self.note = note
        self.start = start
        self.end = end

    @property
    def is_error(self) -> bool:
        return self.color in (RED, MAGENTA)


def annotate(check_file: CheckFile, events: Mapping[Event, int | None]) -> list[Annotation]:
    """Annotations for `events`, each of which maps to its possible intended match."""
    verbose = check_file.options.verbosity > 0
    marks = [
        (event.check, annotation)
        for event, intended in events.items()
        for annotation in _annotations(event, intended, verbose)
    ]
    # Results are numbered by place, which the implicit EOF shares with a last CHECK-EMPTY.
    totals = Counter((check.source, check.offset) for check, _ in marks)
    counted = dict.fromkeys(totals, 0)
    for check, annotation in marks:
        place = (check.source, check.offset)
        annotation.label = _label(check_file, check) + (f"'{counted[place]}" if totals[place] > 1 else "")
        counted[place] += 1
    return [annotation for _, annotation in marks]


def _annotations(event: Event, intended: int | None, verbose: bool) -> Iterator[Annotation]:
    lead, color, note = _STYLES[event.outcome]
    start, end = event.found or event.searched
    yield Annotation(lead, color, note, start, end)
    if event.outcome is WRONG_LINE and not verbose:
        return
    for note in [message for _, message in event.faults] + wording.value_notes(event):
        yield Annotation(lead, color, note, start, start, is_aside=True)
    for note, (start, end) in wording.capture_notes(event):
        yield Annotation(lead, color, note, start, end, is_aside=True)
    if intended is not None:
        yield Annotation("?", MAGENTA, "possible intended match", intended, intended)


def _label(check_file: CheckFile, check: Check) -> str:
    kind = "check" if check.kind is PLAIN else check.kind
    if check.source is check_file.source:
        return f"{kind}:{check.source.line_of(check.offset)}"
    return f"{kind}:imp{check_file.implicit.index(check) + 1}"
