"""Checks that reach into another function: through a label, or through a variable."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pyfilecheck import Span
from pylit_authoring.audit.checking import Block, Checking, brief
from pylit_authoring.findings import Finding

_REFERENCE = re.compile(rb"\b(?:call[lq]?|invoke|declare|bl|jal|jmp)\b")
_LOCAL_NAME = re.compile(rb"%[-\w.$]+")
_REGISTER = re.compile(rb"(?<![#@!.\w])\$?[a-z]{1,3}\d{1,3}")


def wrong_labels(checking: Checking) -> Iterator[Finding]:
    """`@test1` is found in `@test10`, and `@f` in a call of it."""
    labelled = {block.start for block in checking.blocks if block.label}
    for block in checking.blocks:
        if block.label is None or not _is_doubtful(checking, span := block.label.matches[0]):
            continue
        free = (header for header in _headers_with(checking, span) if header not in labelled)
        meant = next(free, None)
        if meant is not None and _checks_elsewhere(block, meant):
            directive = block.label.directive
            message = (
                f"'{directive.name}' matched {checking.quote(span.start)}, and not {checking.quote(meant)}"
            )
            yield checking.finding(
                directive,
                "wrong-label",
                message,
                "spell out more of that line, such as what follows the name",
            )


def _is_doubtful(checking: Checking, span: Span) -> bool:
    """Whether a label matched part of a longer name, or a mention of its function."""
    input = checking.input
    return (
        _is_inside_word(input, span.start)
        or _is_inside_word(input, span.end)
        or bool(_REFERENCE.search(input, checking.line_start(span.start), span.start))
    )


def _is_inside_word(input: bytes, offset: int) -> bool:
    return offset > 0 and bool(re.fullmatch(rb"\w[\w.]", input[offset - 1 : offset + 1]))


def _headers_with(checking: Checking, span: Span) -> Iterator[int]:
    """The functions that have just the name which the label spells."""
    input = checking.input
    text = input[span.start : span.end]
    at = -1
    while text and (at := input.find(text, at + 1)) >= 0:
        if not (_is_inside_word(input, at) or _is_inside_word(input, at + len(text))):
            start = checking.line_start(at)
            if checking.function_at(at) == start:
                yield start


def _checks_elsewhere(block: Block, meant: int) -> bool:
    """It does no harm if the block only begins early, and its checks find the right function after all."""
    first = next((span for result in block.results for span in result.matches), None)
    return not block.start < meant < block.end or (first is not None and first.start < meant)


def foreign_variables(checking: Checking) -> Iterator[Finding]:
    """A value's name or a register means nothing outside its function, so such a match is luck."""
    block_of = {result: block.start for block in checking.blocks if block.label for result in block.results}
    reported = set()
    for name, user, binder in checking.explanation.uses():
        # `$` says that it is meant to be global.
        if name[0] == "$" or block_of.get(user, -1) == block_of.get(binder, -2):
            continue
        bound = binder.captures[name]
        used = (user.matches or user.searched)[0]
        home, here = checking.function_at(bound.start), checking.function_at(used.start)
        if home is None or home == here or (name, here) in reported or not _is_local(checking.input, bound):
            continue
        reported.add((name, here))
        value = brief(checking.input[bound.start : bound.end])
        line = checking.line_of(binder.directive)
        message = f"'{name}' was bound to '{value}' in another function, on line {line}"
        span = next(use.span for use in user.directive.uses if use.name == name)
        fix = f"capture it again in this function, as in [[{name}:.*]]"
        yield Finding(checking.line_of(user.directive), span.column, "foreign-variable", message, fix)


def _is_local(input: bytes, span: Span) -> bool:
    start = span.start - 1 if input.endswith(b"%", 0, span.start) else span.start
    if _LOCAL_NAME.fullmatch(input, start, span.end):
        return input[start : span.end] + b" = type " not in input
    return bool(_REGISTER.fullmatch(input, start, span.end))
