"""How a tool that stands in for another says which parts of its output are of its own making."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Literal, NamedTuple


class Invention(NamedTuple):
    """A kind of thing that the real tool may print otherwise. Regexes are Python's, with `re.MULTILINE`."""

    what: str
    """Completes "the verdict rests on ...", such as "opcodes and registers"."""
    place: bytes
    """Finds it in the output. An empty match stands for lines that only the real tool may print."""
    words: bytes
    """Matches each word that the real tool could print there. Quotation marks belong to a word."""
    kind: Literal["made up", "likely", "label", "order"] = "made up"
    """Which verdicts on it count. `made up`: none. `likely`: that of a check which finds it. `label`: that
    too, and any that only compares two of them. `order`: all but a failure, since it is the real tool's
    text, in another order or with other comments."""
    within: bytes = b""
    """If given, `place` is sought only in the matches of this."""


class Marked(NamedTuple):
    """What `ToolContext.mark` attaches to a call."""

    destination: str
    output: bytes
    inventions: Sequence[Invention]
    source: str | None

    @property
    def must_be_followed(self) -> bool:
        """Whether it is invented output that a later command is likely to read."""
        return bool(self.inventions) and self.destination not in (os.devnull, "/dev/null", "/dev/stderr")
