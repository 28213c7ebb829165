"""Comments that were meant as FileCheck directives, and that FileCheck passes over."""

from __future__ import annotations

import difflib
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

import pyfilecheck
from pylit_authoring.findings import Finding, ReportedFile
from pylit_authoring.lint.comments import Opening, is_prose
from pylit_authoring.lint.spelling import is_turned_off, nearest
from pylit_authoring.text import counted, encode

_SUFFIXES = ("NEXT", "SAME", "EMPTY", "NOT", "DAG", "LABEL")
_SUFFIX = re.compile(rf"[-_](?:{'|'.join(_SUFFIXES)}|COUNT-\d+)$", re.IGNORECASE)
_LITERAL = "{LITERAL}"
_MODIFIER = re.compile(r"\{\w+\}|[-_]LITERAL\b")
_INNER_SUFFIX = re.compile(rf"-(?:{'|'.join(_SUFFIXES)}|COUNT-\d+)(?=-)")
_SHORTEST_TO_MISSPELL = 3


def split_suffix(word: str) -> tuple[str, str]:
    """The prefix and the suffix, without any `{LITERAL}` after them."""
    word = word.removesuffix(_LITERAL)
    found = _SUFFIX.search(word)
    return (word[: found.start()], found[0]) if found else (word, "")


class Prefixes:
    """The prefixes that are enabled for a file, and the judge of words that only resemble them."""

    def __init__(self, enabled: Collection[str], perhaps: Collection[str]) -> None:
        self.enabled = set(enabled)
        self._perhaps = perhaps  # Some way of running the test that lint cannot follow may enable these.
        self._by_upper_case = {prefix.upper(): prefix for prefix in sorted(self.enabled)}

    def is_directive(self, word: str) -> bool:
        prefix, suffix = split_suffix(word)
        return word.removesuffix(_LITERAL) in self.enabled or (
            prefix in self.enabled and suffix == suffix.upper().replace("_", "-")
        )

    def is_suspect(self, word: str, colon: str) -> bool:
        prefix, suffix = split_suffix(word)
        if colon != ":" or word in self._perhaps or prefix in self._perhaps:
            if self.is_directive(word):
                return colon != ":"
            return colon != ":" and bool(suffix) and prefix.upper() in self._by_upper_case
        # A prefix that is written backwards has been turned off too.
        if (
            self.is_directive(word)
            or is_turned_off(word)
            or (len(prefix) > 3 and prefix[::-1] in self.enabled)
        ):
            return False
        return word[0].isupper() or self._respelled(word) is not None or suffix.isupper()

    def faults(self, suspects: Sequence[Opening], file: ReportedFile) -> Iterator[Finding]:
        by_prefix = defaultdict(list)
        for opening in suspects:
            if opening.colon == ":":
                by_prefix[split_suffix(opening.word)[0]].append(opening)
            elif fault := self._punctuation_fault(opening, file):
                yield fault
        for prefix, uses in by_prefix.items():
            if slips := [slip for opening in uses if (slip := self._slip(opening, len(uses)))]:
                yield from slips
            elif prefix not in self.enabled and self._looks_like_prefix(prefix, uses, file):
                yield self._unused(prefix, uses)

    def _punctuation_fault(self, opening: Opening, file: ReportedFile) -> Finding | None:
        word, colon, rest, line, column = opening
        meant = word if self.is_directive(word) else self._respelled(word)
        if meant is None:
            return None
        has_suffix = word not in self.enabled
        is_among_checks = self._is_among_checks(line, file)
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
        if parted := re.match(rf" ({'|'.join(_SUFFIXES)}):", rest):
            meant, rest = f"{meant}-{parted[1]}", rest[parted.end() :]
        message = f"'{word}' has no colon, so it checks nothing"
        return Finding(line, column, "missing-colon", message, _advice([meant], rest))

    def _slip(self, opening: Opening, uses: int) -> Finding | None:
        word, _, rest, line, column = opening
        if choices := self._unstacked(word):
            message = f"'{word}' has two suffixes, so it checks nothing"
            return Finding(line, column, "misspelled-directive", message, _advice(choices, rest))
        if (joined := re.match(r"([-\w]+):", rest)) and self.is_directive(f"{word}-{joined[1]}"):
            meant: str | None = f"{word}-{joined[1]}"
            word, rest = f"{word}:{joined[1]}", rest[joined.end() :]
        else:
            meant = self._respelled(word)
        if meant is None or (meant in self.enabled and (not rest or (not word.isupper() and is_prose(rest)))):
            return None
        if meant.upper() == word.upper():
            rule, fault = "wrong-case", "is in the wrong case"
        elif uses > 2 and not re.match(rf"{split_suffix(meant)[0]}[-{{]|.*:", word):
            return None  # A prefix of its own, and no slip.
        else:
            rule, fault = "misspelled-directive", "is misspelled"
        return Finding(line, column, rule, f"'{word}' {fault}, so it checks nothing", _advice([meant], rest))

    def _unstacked(self, word: str) -> list[str]:
        """For `CHECK-SAME-DAG`, the directives with one suffix each."""
        rest, last = split_suffix(word)
        prefix, first = split_suffix(rest)
        if not (first and prefix in self.enabled):
            return []
        modifier = _LITERAL if word.endswith(_LITERAL) else ""
        return list(
            dict.fromkeys(prefix + each.upper().replace("_", "-") + modifier for each in (first, last))
        )

    def _respelled(self, word: str) -> str | None:
        """The directive that `word` is but for its case, one slip, or the order of its parts."""
        if _MODIFIER.search(word):
            meant = self._respelled(_MODIFIER.sub("", word))
            return meant and meant + _LITERAL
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
                if meant := nearest(tail, _SUFFIXES):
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

    def _looks_like_prefix(self, prefix: str, uses: Sequence[Opening], file: ReportedFile) -> bool:
        if any(use.word != prefix and split_suffix(use.word)[1].isupper() for use in uses):
            return True
        # A line that goes on to a live directive is input for the tool.
        texts = [use.rest for use in uses if use.rest and not self._has_directive(use.rest)]
        if texts and prefix.startswith("CHECK"):
            return True
        if not prefix.isupper() or all(map(is_prose, texts)):
            return False
        stems = {_stem(known) for known in self.enabled}
        return _stem(prefix) in stems or any("{{" in text or "[[" in text for text in texts)

    def _is_among_checks(self, line: int, file: ReportedFile) -> bool:
        around = file.lines[max(line - 2, 0) : line - 1] + file.lines[line : line + 1]
        return any(map(self._has_directive, around))

    def _has_directive(self, text: str) -> bool:
        return any(map(self.is_directive, re.findall(r"(?<![-\w])([-\w]+):", text)))

    def _unused(self, prefix: str, uses: Sequence[Opening]) -> Finding:
        _, _, _, line, column = uses[0]
        cost = f"{counted(len(uses), 'line')} {'checks' if len(uses) == 1 else 'check'} nothing"
        if not self.enabled:
            message = f"no RUN line calls FileCheck, so {cost}"
            flag = "" if prefix == "CHECK" else f" --check-prefix={prefix}"
            return Finding(line, column, "no-filecheck", message, f"add '| FileCheck %s{flag}' to a RUN line")
        message = f"no RUN line enables the prefix '{prefix}', so {cost}"
        closest = difflib.get_close_matches(prefix, sorted(self.enabled), n=3, cutoff=0)
        fix = f"add {prefix} to --check-prefixes, or write {' or '.join(closest)}"
        return Finding(line, column, "unused-prefix", message, fix)


def _advice(directives: Sequence[str], pattern: str) -> str:
    """What to write. A pattern that FileCheck has never read may have brackets that it would refuse."""
    if "[[" in pattern and not directives[0].endswith(_LITERAL):
        try:
            pyfilecheck.read_directives(encode(f"CHECK: {pattern}"))
        except pyfilecheck.CheckSyntaxError:
            if not re.search(r"\{\{|\[\[[$#@A-Za-z_]", pattern):
                directives = [directive + _LITERAL for directive in directives]
    return "write " + " or ".join(f"'{directive}:'" for directive in directives)


def _stem(prefix: str) -> str:
    """`GFX` for `GFX10-W32`."""
    return re.split(r"[-_\d]", prefix)[0]
