"""Turn a tool's text into a pattern that means just that text, to FileCheck and to lit."""

from __future__ import annotations

import os
import re
from collections.abc import Collection

from pylit import TestScript

_BRACKETS = r"\{\{+|\[\[+"
_FOR_TOOLS = r"// -----|expected-(?:error|warning|note|remark)"  # Tools act on these in their input.
_UNPRINTABLE = "[\0-\x08\n-\x1f\x7f\udc80-\udcff]"


class Escaper:
    def __init__(self, prefixes: Collection[str], folders: Collection[str], keeps_blanks: bool) -> None:
        """`prefixes` must not start a directive in a new check, and `folders` differ between machines."""
        self._keeps_blanks = keeps_blanks
        keywords = "|".join(re.escape(keyword) for keyword in TestScript.KEYWORDS)
        names = "|".join(re.escape(prefix) for prefix in sorted(prefixes))
        paths = [
            folder for folder in sorted(folders, key=len, reverse=True) if folder != os.path.dirname(folder)
        ]
        self._special = re.compile(
            rf"(?P<path>(?<![\w.])(?:{'|'.join(map(re.escape, paths)) or '(?!)'})(?:[/\\]|(?![-\w])))"
            rf"|(?P<directive>{keywords}|{_FOR_TOOLS}"
            rf"|(?<![-\w])(?:{names})(?:[-_][-\w]*)?(?:\{{[A-Z, ]*\}})?:)"
            rf"|(?P<brackets>{_BRACKETS})|{_UNPRINTABLE}"
        )

    def has_directive(self, pattern: str) -> bool:
        return any(found["directive"] for found in self._special.finditer(pattern))

    def escape(self, text: str) -> str:
        if not self._keeps_blanks:
            text = re.sub(r"[ \t]+", " ", text)
        pattern, position = "", 0
        for found in self._special.finditer(text):
            if found["path"]:
                kept, regex = "", ".*"
            elif found["directive"]:
                kept, regex = found[0][:-1], f"[{found[0][-1]}]"
            else:
                kept, regex = "", "".join("\\" + c for c in found[0]) if found["brackets"] else "."
            pattern = with_regex(pattern + text[position : found.start()] + kept, regex)
            position = found.end()
        return pattern + text[position:]


def finish(pattern: str) -> str:
    """In C and its kin, a comment that ends in a backslash swallows the next line."""
    return with_regex(pattern[:-1], r"\\") if pattern.endswith("\\") else pattern


def with_regex(pattern: str, regex: str) -> str:
    if pattern.endswith("{"):  # It would open the regex too early.
        pattern, regex = pattern[:-1], r"\{" + regex
    return f"{pattern}{{{{{regex}}}}}"


def regexes_in(pattern: str) -> list[str]:
    """Those of a pattern that `escape` has written."""
    return re.findall(r"\{\{(?:\\.|.)*?\}\}", pattern)
