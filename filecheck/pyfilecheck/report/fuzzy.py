"""The "possible intended match": the place near a failed search that is fewest edits from the pattern.

Edit distances are computed with a bit for each byte of text (Myers, 1999), in Python's big integers.
One pass over the whole stretch bounds every place from below; only the promising ones are then
measured exactly.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate
from operator import sub

from ..directives import EMPTY, Check
from ..ere.syntax import Backreference
from ..pattern import is_group

_REACH = 4096
_TOO_FAR = 50
_FIRST_BATCH = 16
_SPECIAL = re.compile(rb"[][()^$|*+?.\\{}\0]")
_ZEROS = b"0" * 256


def nearest_place(check: Check, text: bytes, start: int, stop: int) -> int | None:
    """Where the author probably meant `check` to match; None if nowhere, or right at `start`."""
    example = _example(check)
    stretch = text[start : min(stop, start + _REACH + len(example))]
    candidates = _candidates(example, stretch)
    best = (float(_TOO_FAR), 0)
    done, batch_size = 0, _FIRST_BATCH
    while batch := [entry for entry in candidates[done : done + batch_size] if entry[:2] < best]:
        windows = [stretch[at : at + len(example)].partition(b"\n")[0] for _, at, _ in batch]
        for distance, (_, at, line) in zip(edit_distances(example, windows), batch, strict=True):
            best = min(best, (distance + line / 100, at))
        done += batch_size
        batch_size *= 2
    return start + best[1] if best[1] else None


def _example(check: Check) -> bytes:
    """The pattern as LLVM compares it: plain text as it is, anything else spelt as one regex."""
    pattern = check.pattern
    if pattern is None:
        return b"(\n$)" if check.kind is EMPTY else check.text
    parts = []
    for offset, piece in pattern.pieces:
        if isinstance(piece, bytes):
            parts.append(_SPECIAL.sub(rb"\\\g<0>", piece))
        elif isinstance(piece, Backreference):
            parts.append(b"\\%d" % piece.number)
        else:
            regex = piece.hole.source if piece.hole else b""
            parts.append(b"(%s)" % regex if is_group(piece, offset, check.text) else regex)
    if before := pattern.frame[0]:
        margin = b" *" * (len(before) - 1)
        parts = [b"^", margin, *parts, margin, b"$"]
    return b"".join(parts)


def _candidates(example: bytes, stretch: bytes) -> list[tuple[float, int, int]]:
    """For each place: the best score that it could have, its offset and its line. Best first."""
    size = len(example)
    bounds = _lower_bounds(example, stretch)
    reach = min(len(stretch), _REACH)
    candidates = []
    seen = set()
    start = 0
    for number, line in enumerate(stretch.split(b"\n")):
        end = start + len(line)
        penalty = number / 100
        # A line that has come before can only score worse now.
        if line not in seen:
            seen.add(line)
            shortfall = size - end
            candidates += [
                ((bound if bound > shortfall + at else shortfall + at) + penalty, at, number)
                for at in range(start, min(end, reach, end - size + _TOO_FAR))
                if (bound := bounds[at]) < _TOO_FAR and stretch[at] not in b" \t"
            ]
        if end >= reach:
            break
        if not number or start == end:
            candidates.append((size + (number + 1) / 100, end, number + 1))
        start = end + 1
    return sorted(candidates)


def _lower_bounds(example: bytes, text: bytes) -> list[int]:
    """For each offset, the fewest edits that turn `example` into some text that begins there."""
    # The lowest bit is the last byte, so this runs over both strings backwards.
    rises, falls = _last_row(example[::-1], text, (1 << len(text)) - 1, firsts=1, rises=0)
    steps = map(sub, _bits(rises, len(text)), _bits(falls, len(text)))
    return list(accumulate(steps, initial=len(example)))[::-1]


def edit_distances(example: bytes, windows: Sequence[bytes]) -> list[int]:
    """The Levenshtein distance from `example` to each window, all in one pass."""
    # A spare bit between windows stops the carries.
    text = b"\0".join(windows)
    cells = int(b"0" + b"0".join(b"1" * len(window) for window in windows), 2)
    rises, falls = _last_row(example[::-1], text, cells, firsts=cells & ~(cells << 1), rises=cells)
    up, down = _bits(rises, len(text))[::-1], _bits(falls, len(text))[::-1]
    distances = []
    start = 0
    for window in windows:
        end = start + len(window)
        distances.append(len(example) + up.count(b"1", start, end) - down.count(b"1", start, end))
        start = end + 1
    return distances


def _last_row(example: bytes, text: bytes, cells: int, firsts: int, rises: int) -> tuple[int, int]:
    """Where the last row of the edit table goes up by one, and where down, given where the first rises."""
    places = {
        byte: int(b"0" + text.translate(_ZEROS[:byte] + b"1" + _ZEROS[byte + 1 :]), 2) & cells
        for byte in set(example)
    }
    falls = 0
    for byte in example:
        equal = places[byte]
        level = (((equal & rises) + rises) ^ rises | equal | falls) & cells
        grows = (falls | (level | rises) ^ cells) << 1 & cells | firsts & cells
        shrinks = (rises & level) << 1 & cells
        rises = shrinks | (level | grows) ^ cells
        falls = grows & level
    return rises, falls


def _bits(value: int, count: int) -> bytes:
    """The digits of the lowest `count` bits, lowest first."""
    return bin(value | 1 << count)[:2:-1].encode()
