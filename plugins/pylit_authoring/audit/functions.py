"""Checks that reach into another function: through a label, or through a variable."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial

from pyfilecheck import Result, Span
from pylit_authoring.audit.checking import Block, Checking, brief
from pylit_authoring.findings import Finding

_REFERENCE = re.compile(rb"\b(?:call[lq]?|invoke|declare|bl|jal|jmp)\b")
_LOCAL = re.compile(rb"%[-\w.$]+|(?<![#@!.\w])\$?[a-z]{1,3}\d{1,3}")


def wrong_labels(checking: Checking) -> Iterator[Finding]:
    """`@test1` is found in `@test10`, and `@f` in a call of it."""
    labelled = {block.start for block in checking.blocks if block.label}
    for block in checking.blocks:
        if block.label is None or not _is_doubtful(checking, span := block.label.matches[0]):
            continue
        free = (header for header in _headers_with(checking, span) if header not in labelled)
        meant = next(free, None)
        if meant is not None and _checks_elsewhere(block, meant):
            fault = f"and not {checking.quote(meant)}"
        elif meant is None and (name := _lost_function(checking, span)):
            fault = f"and the test's own '{name}' is not in the output"
        else:
            continue
        directive = block.label.directive
        message = f"'{directive.name}' matched {checking.quote(span.start)}, {fault}"
        fix = "spell out more of the line, such as what follows the name"
        yield checking.finding(directive, "wrong-label", message, fix)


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
    """The functions with just the name that the label spells. In an unknown format, any line will do."""
    input = checking.input
    text = input[span.start : span.end]
    at = -1
    while text and (at := input.find(text, at + 1)) >= 0:
        if not (_is_inside_word(input, at) or _is_inside_word(input, at + len(text))):
            start = checking.line_start(at)
            if not checking.headers or checking.function_at(at) == start:
                yield start


def _lost_function(checking: Checking, span: Span) -> str | None:
    """The name that a label spells, if the test defines it and the output only has a longer one."""
    input = checking.input
    found = re.search(rb"\w+$", input[span.start : span.end])
    if not (found and re.match(rb"\w", input[span.end : span.end + 1])) or _is_inside_word(input, span.start):
        return None
    is_defined = found[0] in checking.own_functions
    return brief(found[0]) if is_defined and not re.search(rb"%s\b" % found[0], input) else None


def _checks_elsewhere(block: Block, meant: int) -> bool:
    """It does no harm if the block only begins early, and its checks find the right function after all."""
    first = next((span for result in block.results for span in result.matches), None)
    return not block.start < meant < block.end or (first is not None and first.start < meant)


def foreign_variables(checking: Checking) -> Iterator[Finding]:
    """A value's name or a register means nothing outside its function, so such a match is luck."""
    block_of = {result: block.start for block in checking.blocks if block.label for result in block.results}
    local_place = cache(partial(_local_place, checking.input))
    reported = set()
    for name, user, binder in checking.explanation.uses():
        # `$` says that it is meant to be global.
        if name[0] == "$" or block_of.get(user, -1) == block_of.get(binder, -2):
            continue
        if (bound := local_place(binder, name)) is None:
            continue
        used = (user.matches or user.searched)[0]
        home, here = checking.function_at(bound.start), checking.function_at(used.start)
        if home is None or home == here or (name, here) in reported:
            continue
        reported.add((name, here))
        value = checking.input[bound.start : bound.end]
        if b"%" + value.removeprefix(b"%") + b" = type " in checking.input:  # A type only looks like a value.
            continue
        line = checking.line_of(binder.directive)
        message = f"'{name}' was bound to '{brief(value)}' in another function, on line {line}"
        span = next(use.span for use in user.directive.uses if use.name == name)
        fix = f"capture it again in this function, as in [[{name}:.*]]"
        yield Finding(checking.line_of(user.directive), span.column, "foreign-variable", message, fix)


def _local_place(input: bytes, binder: Result, name: str) -> Span | None:
    """Where the variable was bound, if that was to a local value or a register."""
    span = binder.captures[name]
    start = span.start - 1 if input.endswith(b"%", 0, span.start) else span.start
    return span if _LOCAL.fullmatch(input, start, span.end) else None
