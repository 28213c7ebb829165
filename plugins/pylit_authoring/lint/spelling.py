"""Near misses, and words that miss on purpose."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

import regex

_TURNED_OFF = re.compile(r"FIXME|TODO|DISABLE|XFAIL|XXX|^COM(?:-|$)|^(?:NOTE|BUG|HACK)$", re.IGNORECASE)


def is_turned_off(word: str) -> bool:
    return bool(_TURNED_OFF.search(word))


def nearest(word: str, known: Iterable[str]) -> str | None:
    """A known word that is one slip of the hand away: a letter added, lost or changed, or two swapped."""
    similar = (each for each in known if abs(len(each) - len(word)) <= 1)
    return min((each for each in similar if _is_one_slip(word, each)), default=None)


@lru_cache(maxsize=1 << 14)
def _is_one_slip(word: str, known: str) -> bool:
    if len(set(word) ^ set(known)) > 2:  # which spares compiling most patterns
        return False
    # To `regex` a swap is two edits.
    swaps = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1))
    return known in swaps or _within_one_edit(known).fullmatch(word) is not None


@lru_cache(maxsize=1 << 10)
def _within_one_edit(known: str) -> regex.Pattern[str]:
    return regex.compile(f"(?:{regex.escape(known)}){{e<=1}}")
