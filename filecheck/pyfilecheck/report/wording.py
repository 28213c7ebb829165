"""The sentences that describe an event, shared by the messages, the dump and `explain`."""

from __future__ import annotations

from ..directives import NOT, SAME
from ..events import INVALID, NOT_FOUND, Event
from ..matcher import count_line_breaks
from ..source import decode
from .fuzzy import nearest_place

_ESCAPES = {byte: f"\\{byte:03o}" for byte in range(256) if not 32 <= byte < 127} | {
    ord(character): "\\" + letter for character, letter in zip('\\"\t\n', '\\"tn', strict=True)
}


def headline(event: Event) -> str:
    check = event.check
    expectation = "excluded" if check.kind is NOT else "expected"
    tally = f" ({event.repetition} out of {check.count})" if check.count > 1 else ""
    return f"{check.name}: {expectation} string {'found' if event.found else 'not found'} in input{tally}"


def wrong_line_headline(event: Event, text: bytes) -> str:
    check = event.check
    if check.kind is SAME:
        fault = "is not on the same line as the previous match"
    elif count_line_breaks(text, *event.other):
        fault = "is not on the line after the previous match"
    else:
        fault = "is on the same line as previous match"
    return f"{check.prefix}-{check.kind.upper()}: {fault}"


def value_notes(event: Event) -> list[str]:
    """`with "X" equal to "..."` for each value that was filled in."""
    notes = []
    for _, offset, block in event.check.pattern.uses if event.check.pattern else ():
        if (value := event.values.get(offset)) is not None:
            escaped = _escape(value)
            is_plain = escaped == decode(value).replace("\\", "\\\\")
            shown = f'"{decode(value)}"' if is_plain else f'"{escaped}" (escaped value)'
            notes.append(f'with "{_escape(block.use or b"")}" equal to {shown}')
    return notes


def capture_notes(event: Event) -> list[tuple[str, tuple[int, int]]]:
    ordered = sorted(event.captures.items(), key=lambda item: (item[1][0], item[0]))
    return [(f'captured var "{name}"', place) for name, place in ordered]


def intended_match(event: Event, text: bytes) -> int | None:
    if event.outcome in (NOT_FOUND, INVALID) and event.check.kind is not NOT:
        return nearest_place(event.check, text, *event.searched)
    return None


def _escape(value: bytes) -> str:
    return value.decode("latin-1").translate(_ESCAPES)
