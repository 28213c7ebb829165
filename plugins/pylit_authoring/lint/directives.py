"""Comments that were meant as FileCheck directives, and that FileCheck passes over."""

from __future__ import annotations

import difflib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import pyfilecheck
from pylit_authoring.findings import Finding, ReportedFile
from pylit_authoring.lint.comments import Opening, is_prose
from pylit_authoring.lint.prefixes import LITERAL, SUFFIXES, Prefixes, split_suffix
from pylit_authoring.text import counted, encode


class Judge:
    """Decides which of a file's suspect comments are faults."""

    def __init__(self, prefixes: Prefixes, file: ReportedFile) -> None:
        self._prefixes = prefixes
        self._file = file

    def faults(self, suspects: Sequence[Opening]) -> Iterator[Finding]:
        by_prefix = defaultdict(list)
        for opening in suspects:
            if opening.colon == ":":
                by_prefix[split_suffix(opening.word)[0]].append(opening)
            elif fault := self._punctuation_fault(opening):
                yield fault
        for prefix, uses in by_prefix.items():
            if slips := [slip for opening in uses if (slip := self._slip(opening, len(uses)))]:
                yield from slips
            elif prefix not in self._prefixes.enabled and self._looks_like_prefix(prefix, uses):
                yield self._unused(prefix, uses)

    def _punctuation_fault(self, opening: Opening) -> Finding | None:
        word, colon, rest, line, column = opening
        meant = word if self._prefixes.is_directive(word) else self._prefixes.respelled(word)
        if meant is None:
            return None
        has_suffix = word not in self._prefixes.enabled
        is_among_checks = self._is_among_checks(line)
        if is_prose(rest) and not (is_among_checks and (has_suffix or colon)):
            return None
        if colon:
            message = f"'{word}' has a space before its colon, so it checks nothing"
            return Finding(line, column, "space-before-colon", message, _advice([meant], rest))
        if rest.startswith(",") or rest == ".":
            return None
        # A prefix alone, such as `AVX2`, is often a heading or a sentence's subject.
        is_heading = not rest or bool(re.fullmatch(r"(?: [A-Z]+)+", rest))
        if not has_suffix and (is_heading or not (is_among_checks or word.startswith("CHECK"))):
            return None
        if not rest and not word.endswith("EMPTY") and not is_among_checks:
            return None
        if parted := re.match(rf" ({'|'.join(SUFFIXES)}):", rest):
            meant, rest = f"{meant}-{parted[1]}", rest[parted.end() :]
        message = f"'{word}' has no colon, so it checks nothing"
        return Finding(line, column, "missing-colon", message, _advice([meant], rest))

    def _slip(self, opening: Opening, uses: int) -> Finding | None:
        word, _, rest, line, column = opening
        if choices := self._prefixes.unstacked(word):
            message = f"'{word}' has two suffixes, so it checks nothing"
            return Finding(line, column, "misspelled-directive", message, _advice(choices, rest))
        if (joined := re.match(r"([-\w]+):", rest)) and self._prefixes.is_directive(f"{word}-{joined[1]}"):
            meant: str | None = f"{word}-{joined[1]}"
            word, rest = f"{word}:{joined[1]}", rest[joined.end() :]
        else:
            meant = self._prefixes.respelled(word)
        is_heading = not rest or (not word.isupper() and is_prose(rest))
        if meant is None or (meant in self._prefixes.enabled and is_heading):
            return None
        if meant.upper() == word.upper():
            rule, fault = "wrong-case", "is in the wrong case"
        elif uses > 2 and not re.match(rf"{split_suffix(meant)[0]}[-{{]|.*:", word):
            return None  # A prefix of its own, and no slip.
        else:
            rule, fault = "misspelled-directive", "is misspelled"
        return Finding(line, column, rule, f"'{word}' {fault}, so it checks nothing", _advice([meant], rest))

    def _looks_like_prefix(self, prefix: str, uses: Sequence[Opening]) -> bool:
        if any(use.word != prefix and split_suffix(use.word)[1].isupper() for use in uses):
            return True
        # A line that goes on to a live directive is input for the tool.
        texts = [use.rest for use in uses if use.rest and not self._prefixes.has_directive(use.rest)]
        if texts and prefix.startswith("CHECK"):
            return True
        if not prefix.isupper() or all(map(is_prose, texts)):
            return False
        if self._prefixes.respelled(prefix):  # The same slip, copied many times.
            return True
        stems = {_stem(known) for known in self._prefixes.enabled}
        return _stem(prefix) in stems or any("{{" in text or "[[" in text for text in texts)

    def _is_among_checks(self, line: int) -> bool:
        around = self._file.lines[max(line - 2, 0) : line - 1] + self._file.lines[line : line + 1]
        return any(map(self._prefixes.has_directive, around))

    def _unused(self, prefix: str, uses: Sequence[Opening]) -> Finding:
        _, _, _, line, column = uses[0]
        cost = f"{counted(len(uses), 'line')} {'checks' if len(uses) == 1 else 'check'} nothing"
        if not self._prefixes.enabled:
            message = f"no RUN line calls FileCheck, so {cost}"
            flag = "" if prefix == "CHECK" else f" --check-prefix={prefix}"
            return Finding(line, column, "no-filecheck", message, f"add '| FileCheck %s{flag}' to a RUN line")
        message = f"no RUN line enables the prefix '{prefix}', so {cost}"
        closest = difflib.get_close_matches(prefix, sorted(self._prefixes.enabled), n=3, cutoff=0)
        fix = f"add {prefix} to --check-prefixes, or write {' or '.join(closest)}"
        return Finding(line, column, "unused-prefix", message, fix)


def _advice(directives: Sequence[str], pattern: str) -> str:
    """What to write. A pattern that FileCheck has never read may have brackets that it would refuse."""
    if "[[" in pattern and not directives[0].endswith(LITERAL):
        try:
            pyfilecheck.read_directives(encode(f"CHECK: {pattern}"))
        except pyfilecheck.CheckSyntaxError:
            if not re.search(r"\{\{|\[\[[$#@A-Za-z_]", pattern):
                directives = [directive + LITERAL for directive in directives]
    return "write " + " or ".join(f"'{directive}:'" for directive in directives)


def _stem(prefix: str) -> str:
    """`GFX` for `GFX10-W32`."""
    return re.split(r"[-_\d]", prefix)[0]
