"""What is a directive under a file's prefixes, and which directive a word is a slip for."""

from __future__ import annotations

import re
from collections.abc import Collection

from pylit_authoring.lint.spelling import is_turned_off, nearest

SUFFIXES = ("NEXT", "SAME", "EMPTY", "NOT", "DAG", "LABEL")
_SUFFIX = re.compile(rf"[-_](?:{'|'.join(SUFFIXES)}|COUNT-\d+)$", re.IGNORECASE)
LITERAL = "{LITERAL}"
_MODIFIER = re.compile(r"\{\w+\}|[-_]LITERAL\b")
_INNER_SUFFIX = re.compile(rf"-(?:{'|'.join(SUFFIXES)}|COUNT-\d+)(?=-)")
_SHORTEST_TO_MISSPELL = 3


def split_suffix(word: str) -> tuple[str, str]:
    """The prefix and the suffix, without any `{LITERAL}` after them."""
    word = word.removesuffix(LITERAL)
    found = _SUFFIX.search(word)
    return (word[: found.start()], found[0]) if found else (word, "")


class Prefixes:
    def __init__(self, enabled: Collection[str], perhaps: Collection[str]) -> None:
        self.enabled = set(enabled)
        self._perhaps = perhaps  # Some way of running the test that lint cannot follow may enable these.
        self._by_upper_case = {prefix.upper(): prefix for prefix in sorted(self.enabled)}

    def is_directive(self, word: str) -> bool:
        prefix, suffix = split_suffix(word)
        return word.removesuffix(LITERAL) in self.enabled or (
            prefix in self.enabled and suffix == suffix.upper().replace("_", "-")
        )

    def is_suspect(self, word: str, colon: str) -> bool:
        prefix, suffix = split_suffix(word)
        if colon != ":" or word in self._perhaps or prefix in self._perhaps:
            if self.is_directive(word):
                return colon != ":"
            return colon != ":" and bool(suffix) and prefix.upper() in self._by_upper_case
        is_backwards = len(prefix) > 3 and prefix[::-1] in self.enabled  # another way to turn it off
        # An enabled prefix may well be `DISABLED`.
        own = max((len(known) for known in self.enabled if word.startswith(known + "-")), default=0)
        if self.is_directive(word) or is_turned_off(word[own:]) or is_backwards:
            return False
        return word[0].isupper() or self.respelled(word) is not None or suffix.isupper()

    def unstacked(self, word: str) -> list[str]:
        """For `CHECK-SAME-DAG`, the directives with one suffix each."""
        rest, last = split_suffix(word)
        prefix, first = split_suffix(rest)
        if not (first and prefix in self.enabled):
            return []
        modifier = LITERAL if word.endswith(LITERAL) else ""
        return list(
            dict.fromkeys(prefix + each.upper().replace("_", "-") + modifier for each in (first, last))
        )

    def respelled(self, word: str) -> str | None:
        """The directive that `word` is but for its case, one slip, or the order of its parts."""
        if _MODIFIER.search(word):
            meant = self.respelled(_MODIFIER.sub("", word))
            return meant and meant + LITERAL
        if (inner := _INNER_SUFFIX.search(word)) and word.replace(inner[0], "", 1) in self.enabled:
            return word.replace(inner[0], "", 1) + inner[0]
        prefix, suffix = split_suffix(word.upper())
        suffix = suffix.replace("_", "-")
        if prefix in self._by_upper_case:
            return self._by_upper_case[prefix] + suffix
        for known in sorted(self._by_upper_case, key=len, reverse=True):
            if not suffix and prefix.startswith(known):
                tail = prefix[len(known) :].lstrip("-_")
                if count := re.fullmatch(r"COUNT[-_]?(\d*)", tail):
                    return f"{self._by_upper_case[known]}-COUNT-{count[1] or '<n>'}"
                if meant := nearest(tail, SUFFIXES):
                    return f"{self._by_upper_case[known]}-{meant}"
        if not any(map(str.isupper, word[1:])) and not suffix:
            return None  # `Checks:` is English.
        # What differs in a digit, as `AVX1` from `AVX2`, is another prefix.
        candidates = [
            known
            for known in self._by_upper_case
            if len(known) >= _SHORTEST_TO_MISSPELL and re.sub(r"\d", "", known) != re.sub(r"\d", "", prefix)
        ]
        meant = nearest(prefix, candidates)
        return meant and self._by_upper_case[meant] + suffix

    def has_directive(self, text: str) -> bool:
        return any(map(self.is_directive, re.findall(r"(?<![-\w])([-\w]+):", text)))
