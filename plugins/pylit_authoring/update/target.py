"""What every way of updating checks is given: the file to edit, and what holds for the whole test."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import pyfilecheck
from pyfilecheck import Directive
from pylit_authoring.update.editing import Editor
from pylit_authoring.update.marker import Marker
from pylit_authoring.update.recording import Recorded
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.sources import path_of
from pylit_authoring.update.style import Style
from pylit_authoring.update.volatile import without_hashes


class Target(NamedTuple):
    """What FileCheck reads: a file of the user's, or one part of a test that is split."""

    editor: Editor
    checks: bytes
    """With each line at its number in the file."""
    source: Sequence[str]
    """The lines in which a function's checks may be put beside it."""
    lead: str | None
    end: int
    marker: Marker


class Setting(NamedTuple):
    styles: Sequence[Style]
    folders: Collection[str]
    """Those whose paths must not show in a check."""
    prefixes: Collection[str]
    """All that the test uses."""
    warn: Callable[[str], None]
    functions: frozenset[str]
    """Those whose checks may change. If there are none, any check may."""
    anew: bool
    """Checks are written anew even if they hold."""

    def selects(self, function: str) -> bool:
        """A function goes by its symbol, or by its name in the source."""
        if not self.functions:
            return True
        symbol = function.partition("#")[0].strip('"')
        return not {_bare(symbol), _bare(path_of(symbol)[-1])}.isdisjoint(map(_bare, self.functions))


def _bare(symbol: str) -> str:
    return without_hashes(symbol).lstrip("_")


def directives_of(call: Recorded, checks: bytes) -> list[Directive]:
    try:
        return [d for d in pyfilecheck.read_directives(checks, call.options) if d.kind != "comment"]
    except pyfilecheck.CheckSyntaxError as error:
        raise NotUpdated(f"FileCheck rejects line {error.line}: {error.message}") from None
