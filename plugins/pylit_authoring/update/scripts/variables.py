"""Give the values in new checks their variables, with the names that the former checks had for them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from pylit_authoring.text import decode
from pylit_authoring.update.checks import Check
from pylit_authoring.update.naming import free_name
from pylit_authoring.update.scripts.script import Known
from pylit_authoring.update.shapes import NAME


class Mention(NamedTuple):
    """A value in a pattern. The text from `start` to `end` becomes its variable."""

    start: int
    end: int
    identity: str
    variable: str
    """What to call it, if the former checks do not."""
    regex: str


class Draft(NamedTuple):
    check: Check
    mentions: list[Mention]

    def filled(self, blocks: Iterable[str]) -> str:
        pattern, position = "", 0
        for mention, block in zip(self.mentions, blocks, strict=False):
            pattern += self.check.pattern[position : mention.start] + block
            position = mention.end
        return pattern + self.check.pattern[position:]


def with_variables(drafts: Sequence[Draft], known: Known) -> list[Check]:
    """A value is defined where it is first mentioned, and used from there on."""
    names = dict(known.globals)
    taken, defined = set(names.values()), set(names)
    for mention, variable in _former_names(drafts, known.former):
        if mention.identity not in names and variable not in taken:
            names[mention.identity] = variable
            taken.add(variable)

    def block(mention: Mention) -> str:
        if mention.identity in defined:
            return f"[[{names[mention.identity]}]]"
        defined.add(mention.identity)
        if mention.identity not in names:
            names[mention.identity] = free_name(mention.variable, taken)
            taken.add(names[mention.identity])
        return f"[[{names[mention.identity]}:{mention.regex}]]"

    return [replace(draft.check, pattern=draft.filled(map(block, draft.mentions))) for draft in drafts]


def _former_names(drafts: Sequence[Draft], former: Sequence[Check]) -> Iterator[tuple[Mention, str]]:
    """Each value of a line that is as it was but for its names, with the variable that stood there."""
    pieces = [check.old.pieces for check in former if check.old]
    old = [_plain("".join(NAME if x.variable else decode(x.text) for x in each)) for each in pieces]
    new = [_plain(draft.filled(NAME for _ in draft.mentions)) for draft in drafts]
    runs = [(0, 0, len(old))] if old == new else SequenceMatcher(None, old, new).get_matching_blocks()
    pairs: list[tuple[Mention, str]] = []
    for before, after, size in sorted(runs, key=lambda run: -run[2]):
        for step in range(size):
            variables = [piece.variable for piece in pieces[before + step] if piece.variable]
            pairs += zip(drafts[after + step].mentions, variables, strict=False)
    # With its operands swapped a line looks the same, so a value's own name is the better guide.
    yield from ((mention, variable) for mention, variable in pairs if old == new)
    in_use = {piece.variable for each in pieces for piece in each}
    for mention in (mention for draft in drafts for mention in draft.mentions):
        if mention.variable in in_use and not re.search(r"\d$", mention.variable):
            yield mention, mention.variable
    yield from pairs


def _plain(pattern: str) -> str:
    return " ".join(pattern.split())
