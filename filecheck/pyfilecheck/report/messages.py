"""Everything that FileCheck prints about a run: messages for its events, then the input dump."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..check_file import CheckFile
from ..directives import SAME
from ..events import DISCARDED, EXCLUDED, INVALID, NOT_FOUND, WRONG_LINE, Event
from ..matcher import LINE_BREAK, count_line_breaks
from ..source import Source, encode
from . import wording
from .annotations import annotate
from .carets import Painter, caret_message
from .dump import render_dump


def render_run(
    check_file: CheckFile, input: Source, events: Sequence[Event], color: bool
) -> tuple[bytes, bytes]:
    """The messages, and the dump, which is empty unless the options ask for it."""
    options = check_file.options
    paint = Painter(color)
    # Remarks go into the dump if there can be one.
    remarks = options.verbosity > 0 and options.dump_input == "never"
    intended = {event: wording.intended_match(event, input.text) for event in events}
    messages = _Messages(input, paint, remarks)
    parts = [part for event in events for part in messages.about(event, intended[event])]
    failed = any(event.is_failure for event in events)
    dump = b""
    if options.dump_input == "always" or (failed and options.dump_input == "fail"):
        header = (
            f"\nInput file: {input.name}\nCheck file: {options.check_file}\n\n"
            "-dump-input=help explains the following input dump.\n\n"
        )
        dump = encode(header) + render_dump(input.text, annotate(check_file, intended), options, paint)
    return b"".join(parts), dump


class _Messages:
    def __init__(self, input: Source, paint: Painter, remarks: bool) -> None:
        self.input = input
        self.paint = paint
        self.remarks = remarks

    def about(self, event: Event, intended: int | None) -> Iterator[bytes]:
        if event.outcome in (NOT_FOUND, EXCLUDED, INVALID):
            yield from self._search(event, "error")
        elif self.remarks:
            yield from self._search(event, "remark")
            if event.outcome is DISCARDED:
                yield self._note("match discarded, overlaps earlier DAG match here", *event.other)
        if event.outcome is WRONG_LINE:
            yield from self._wrong_line(event)
        if intended is not None:
            yield self._note("possible intended match here", intended)

    def _search(self, event: Event, severity: str) -> Iterator[bytes]:
        check = event.check
        start = (event.found or event.searched)[0]
        for offset, message in event.faults or [(0, wording.headline(event))]:
            yield caret_message(self.paint, severity, message, check.source, check.offset + offset)
        if event.found:
            yield self._note("found here", *event.found)
        elif not event.faults:
            yield self._note("scanning from here", start)
        for note in wording.value_notes(event):
            yield self._note(note, start)
        for note, place in wording.capture_notes(event):
            yield self._note(note, *place)

    def _wrong_line(self, event: Event) -> Iterator[bytes]:
        check, text = event.check, self.input.text
        previous_end, start = event.other
        yield caret_message(
            self.paint, "error", wording.wrong_line_headline(event, text), check.source, check.offset
        )
        yield self._note("'next' match was here", start)
        yield self._note("previous match ended here", previous_end)
        if check.kind is not SAME and count_line_breaks(text, previous_end, start):
            line_break = re.compile(LINE_BREAK).search(text, previous_end, start)
            assert line_break
            yield self._note("non-matching line after previous match is here", line_break.end())

    def _note(self, message: str, start: int, end: int | None = None) -> bytes:
        return caret_message(self.paint, "note", message, self.input, start, end)
