"""The checks that a script once wrote, sorted by the function or the globals that they are about."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pyfilecheck import Directive
from pylit_authoring.text import decode
from pylit_authoring.update.checks import Check
from pylit_authoring.update.editing import Editor
from pylit_authoring.update.scripts.script import Script
from pylit_authoring.update.style import HEAD, TAIL, Place, numbered_as_placed

_FENCE = re.compile(r"\s*(?:;|//)\.\s*$")
_EMPTY_COMMENT = re.compile(r"\s*(?:;|//)\s*$")
_METADATA = re.compile(rb"\S+ = (?:distinct )?!")
_COMMENT = re.compile(r"\s*(?:;|//|#|$)")


class Former(NamedTuple):
    prefix: str
    checks: list[Check]

    @property
    def directives(self) -> list[Directive]:
        return [check.old for check in self.checks if check.old]


def sort_into_blocks(
    directives: Sequence[Directive],
    lines: Sequence[str],
    script: Script,
    function_of: Callable[[Directive], str | None],
    places: Mapping[str, Place],
) -> dict[str, list[Former]]:
    """A function's block runs from its LABEL to the end of the comment. What is in no block is a person's."""
    named: dict[str, list[tuple[str, Former]]] = defaultdict(list)  # by prefix
    blocks: dict[str, list[Former]] = defaultdict(list)
    waiting: dict[str, list[Check]] = defaultdict(list)
    current, last = None, 0
    for directive in directives:
        check, prefix = Check.of(directive), directive.prefix
        if current and (
            current.prefix != prefix or not all(map(_COMMENT.match, lines[last : directive.line]))
        ):
            current = None
        last = directive.line
        if directive.line > 1 and _FENCE.match(lines[directive.line - 2]) and _is_global(check):
            current = Former(prefix, [check])
            blocks[HEAD if check.pattern.startswith("@") else TAIL].append(current)
        elif directive.kind == "label":
            preamble, current = waiting.pop(prefix, []), None
            if name := function_of(directive):
                current = Former(prefix, [*preamble, check])
                named[prefix].append((name, current))
        elif script.preamble.match(check.pattern):
            waiting[prefix].append(check)
        elif current:
            current.checks.append(check)
    for own in named.values():
        labels = [(name, block.directives[-1].line) for name, block in own]
        for name, (_, block) in zip(numbered_as_placed(labels, places), own, strict=True):
            blocks[name].append(block)
    return {name: sorted(own, key=lambda block: block.directives[0].line) for name, own in blocks.items()}


def drop_additions(
    block: Former,
    lines: Sequence[str],
    is_inside: Callable[[Check], bool],
    are_outside: Callable[[Sequence[Check]], bool],
) -> None:
    """Take out of a function's block what a person has put below it, about other parts of the output."""
    directives = block.directives
    label = next(n for n, directive in enumerate(directives) if directive.kind == "label")
    starts = [n for n in range(label + 1, len(directives)) if directives[n].kind == "plain"]
    for n in starts:
        is_closed = any(map(_EMPTY_COMMENT.match, lines[directives[n - 1].line : directives[n].line]))
        if is_closed and not is_inside(block.checks[n]):
            del block.checks[n:]
            break
    for n in reversed([n for n in starts if n < len(block.checks)]):
        if directives[n].uses or is_inside(block.checks[n]) or not are_outside(block.checks[n:]):
            break
        del block.checks[n:]


def _is_global(check: Check) -> bool:
    return not check.suffix and check.pattern.startswith(("@", "attributes ", "[[", "!"))


def line_numbers(blocks: Sequence[Former], lines: Sequence[str], are_fenced: bool) -> list[int]:
    """The lines of the checks, and of the empty comments or the fences that go with them."""
    numbers: set[int] = set()
    for block in blocks:
        own = [directive.line for directive in block.directives]
        numbers.update(own, [own[0] - 1] if are_fenced else [])
        after = own[-1]
        if after < len(lines) and (_FENCE if are_fenced else _EMPTY_COMMENT).match(lines[after]):
            numbers.add(after + 1)
    return sorted(numbers)


def assertion_in(blocks: Sequence[Former], editor: Editor) -> Check | None:
    """A NOT, DAG or COUNT, or a check with other text on its line. No script writes those."""
    directives = (directive for block in blocks for directive in block.directives)
    found = (d for d in directives if d.kind in ("not", "dag", "count") or editor.lead_of(d) is None)
    return next(map(Check.of, found), None)


def is_loosened(blocks: Sequence[Former], script: Script, new: Sequence[Check]) -> bool:
    """Whether the blocks have a regex that the script did not write."""
    written = "\n".join(check.pattern for check in new)
    own = {regex.pattern for regex in script.settings.replace_value_regex}
    directives = (directive for block in blocks for directive in block.directives)
    # The script itself loosens the paths and versions in metadata.
    pieces = (piece for d in directives if not _METADATA.match(d.pattern) for piece in d.pieces)
    regexes = {decode(piece.text)[2:-2] for piece in pieces if piece.kind == "regex"} - own
    return any(f"{{{{{x}}}}}" not in written and not script.own_regexes.fullmatch(x) for x in regexes)
