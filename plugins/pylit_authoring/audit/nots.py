"""NOTs that cannot fail: their range has no room, or misses the text.

A range that is merely empty today is no fault. That is what the NOT asks for.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from pyfilecheck import Directive, Result, Span
from pylit_authoring.audit.checking import Checking, longest_text
from pylit_authoring.findings import Finding

_RETURN = re.compile(rb"[ \t]*(?:ret[lq]?|(?:\w+\.)?return|s_endpgm|blr|bx\s+lr)\b")
_FUNCTION_END = re.compile(rb"[^\n]*\n\s*(?:\}|\.?Lfunc_end|\.cfi_endproc)")
_BEFORE_OPCODE = re.compile(rb"\W*(?:[A-Z][-\w]*: *)?(?:[%$]\S+ = )?")


class Guard(NamedTuple):
    """A NOT, its range, and the checks whose matches bound that."""

    directive: Directive
    range: Span
    before: Result | None
    after: Result | None


def idle_nots(checking: Checking) -> Iterator[Finding]:
    for guard in _guards(checking):
        if finding := _missed_text(checking, guard) or _no_room(checking, guard):
            yield finding


def _guards(checking: Checking) -> Iterator[Guard]:
    before: Result | None = None
    waiting: list[Result] = []
    for result in [*checking.explanation.results, None]:
        if result and result.directive.kind == "not":
            waiting.append(result)
            continue
        for each in waiting:
            yield Guard(each.directive, each.searched[0], before, result)
        before, waiting = result, []


def _no_room(checking: Checking, guard: Guard) -> Finding | None:
    directive, (start, end, _, _), before, after = guard
    if before is None or after is None or checking.input[start:end].strip():
        return None
    kind = after.directive.kind
    if start == end and _takes_rest_of_line(before) and (kind == "same" or _matched_nothing(after)):
        fault = "the matches of the checks around it always meet"
    elif kind in ("next", "empty") and _would_begin_a_line(checking, directive, before.matches[-1]):
        fault = f"the '{after.directive.name}' after it leaves no line between"
    else:
        return None
    message = f"'{directive.name}' has an empty range: {fault}"
    fix = "move it to where the text could appear, or use --implicit-check-not"
    return checking.finding(directive, "empty-not-range", message, fix)


def _takes_rest_of_line(result: Result) -> bool:
    pieces = result.directive.pieces
    return bool(pieces) and (pieces[-1].regex or b"").endswith((b".*", b".+", b"$"))


def _matched_nothing(result: Result) -> bool:
    return all(span.start == span.end for span in result.matches)


def _would_begin_a_line(checking: Checking, directive: Directive, before: Span) -> bool:
    """Whether it forbids an instruction, say. An attribute could still come at the end of the line before."""
    word = re.match(rb"[\w.]+", directive.pattern)
    if word is None:
        return False
    if word[0] not in checking.opcodes:
        checking.opcodes[word[0]] = _is_opcode(checking, word[0])
    if (is_opcode := checking.opcodes[word[0]]) is not None:
        return is_opcode
    # The word is nowhere to be seen. A check that spells out all of its line leaves no room for it.
    return not checking.input[checking.line_start(before.start) : before.start].strip()


def _is_opcode(checking: Checking, word: bytes) -> bool | None:
    use = re.compile(rb"(?<![\w.@%%])%s\b" % re.escape(word))
    lines = checking.lines_by_word.get(max(word.split(b"."), key=len), [])
    leads = [line[: found.start()] for line in lines if (found := use.search(line))]
    return any(map(_BEFORE_OPCODE.fullmatch, leads)) if leads else None


def _missed_text(checking: Checking, guard: Guard) -> Finding | None:
    stretch = _meant_stretch(checking, guard)
    if stretch is None or not longest_text(guard.directive):
        return None
    start, end = stretch
    text = checking.input[start : checking.line_end(max(end - 1, start))]
    line_starts = [start, *(start + each.end() for each in re.finditer(b"\n", text))]
    places = (line_starts[index] for index in checking.lines_with(guard.directive, text))
    found = [place for place in places if place < end]
    if not found:
        return None
    # After checks that ask for the same text, the NOT means "and no more of these".
    if not checking.matched_lines.isdisjoint(found):
        return None
    message = f"'{guard.directive.name}' does not cover what it forbids, in {checking.quote(found[0])}"
    fix = "move it between the checks around that line, or use --implicit-check-not"
    return checking.finding(guard.directive, "missed-not", message, fix)


def _meant_stretch(checking: Checking, guard: Guard) -> tuple[int, int] | None:
    """What a NOT seems to be meant for, if it stands where it can guard next to nothing."""
    input, (directive, (start, end, _, _), before, after) = checking.input, guard
    is_last = after is None or after.directive.kind == "label"
    if before and is_last and _is_last_of_function(checking, start):
        return checking.function_at(start) or 0, start
    if before and after is None and not input[checking.line_end(start) :].strip():
        return checking.blocks[-1].start, start
    if after and before is None and _is_at_beginning(checking, end):
        return checking.line_start(end), len(input)
    is_apart = before is None or before.directive.line < directive.line - 1
    if after and is_last and is_apart and after.directive.line == directive.line + 1:  # It heads its label.
        return next((block.start, block.end) for block in checking.blocks if block.label is after)
    return None


def _is_last_of_function(checking: Checking, offset: int) -> bool:
    line = checking.line_at(offset)
    if line.rstrip() == b"}":
        return bool(checking.headers)
    return bool(_RETURN.match(line) and _FUNCTION_END.match(checking.input, offset))


def _is_at_beginning(checking: Checking, offset: int) -> bool:
    """On the first line of the output, or on that of its first function."""
    start = checking.line_start(offset)
    return not checking.input[:start].strip() or checking.headers[:1] == [start]
