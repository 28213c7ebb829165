"""Faults in lit's own directives: RUN, REQUIRES, XFAIL and their kin."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from pylit import ScriptError, TestScript
from pylit_authoring.findings import Finding, ReportedFile
from pylit_authoring.lint.comments import Opening, is_prose
from pylit_authoring.lint.spelling import nearest

KEYWORDS = tuple(keyword[:-1] for keyword in TestScript.KEYWORDS if keyword.endswith(":"))

_COMMAND = re.compile(r"%[sStT{]|\||\\$|FileCheck| --?[a-z]")
_FEATURE = r"[!(\s]*(?!-)(?:[-+=.\w*]|\{\{.*?\}\})+[)\s]*"
_CONDITION = re.compile(rf"{_FEATURE}(?:(?:,|&&|\|\|){_FEATURE})*")
_CONDITIONS = ("REQUIRES", "UNSUPPORTED", "XFAIL")
_USUAL_FEATURE = re.compile(r"&&|\|\||\*|\b(?:target=|system-|asserts\b|shell\b)|-registered-target\b")
_LONGEST_CONDITION = 300


def intended_keyword(word: str, colon: str) -> str | None:
    """The keyword that a comment's first word may be a failed attempt at."""
    if colon == ":" and word.endswith(KEYWORDS):  # lit takes it, whatever stands before
        return None
    if word.upper() in KEYWORDS:
        return word.upper() if colon or word.isupper() else None
    meant = nearest(word, KEYWORDS) if colon and word.isupper() else None
    # `XUN:`, `RUNX:` and `RUN-:` are how people turn a line off.
    is_off = meant and "_" not in meant and set("X_-") & (set(word) - set(meant))
    return None if is_off else meant


def keyword_fault(opening: Opening, keyword: str, features: Collection[str]) -> Finding | None:
    word, colon, rest, line, column = opening
    if not _suits(keyword, rest, is_exact=word == keyword and bool(colon)):
        return None
    # `Unsupported: vectors` is English, and as a directive it could turn the test off.
    if keyword in _CONDITIONS and not word.isupper() and not _names_a_feature(rest, features):
        return None
    if word.upper() != keyword:
        rule, fault = "misspelled-directive", "is misspelled"
    elif word != keyword:
        rule, fault = "wrong-case", "is not in upper case"
    elif colon:
        rule, fault = "space-before-colon", "has a space before its colon"
    else:
        rule, fault = "missing-colon", "has no colon"
    return Finding(line, column, rule, f"'{word}' {fault}, so the line is ignored", f"write '{keyword}:'")


def _suits(keyword: str, rest: str, is_exact: bool) -> bool:
    """Whether `rest` could be the text of such a directive."""
    rest = rest.lstrip(";.")
    if keyword == "RUN":
        return is_exact or (bool(_COMMAND.search(rest)) and not is_prose(rest))
    if keyword.endswith("DEFINE"):
        return rest.lstrip().startswith("%{")
    return len(rest) < _LONGEST_CONDITION and bool(_CONDITION.fullmatch(rest))


def _names_a_feature(condition: str, features: Collection[str]) -> bool:
    names = re.findall(r"[-+=.\w]+", condition)
    return bool(_USUAL_FEATURE.search(condition)) or any(name in features for name in names)


def feature_faults(script: TestScript, file: ReportedFile) -> Iterator[Finding]:
    known = script.test.config.available_features
    with suppress(ScriptError):
        for line, name in script.features():
            if name in known or "{{" in name:
                continue
            meant = nearest(name.lower(), known)
            if meant and not _are_siblings(name, meant):
                column = file.lines[line - 1].find(name) + 1
                message = f"the suite has no feature '{name}', but it has '{meant}'"
                yield Finding(line, column, "unknown-feature", message, f"write '{meant}'")


def _are_siblings(name: str, other: str) -> bool:
    """Whether they differ as two real features do: `arc-` and `arm-registered-target`, `sse3` and `sse4`."""
    if name.lower() == other:
        return False
    if re.sub(r"\d", "", name) == re.sub(r"\d", "", other):
        return True
    differing = set(re.split("[-_=]", name)) ^ set(re.split("[-_=]", other))
    return len(differing) == 2 and max(map(len, differing)) <= 3


def script_fault(error: ScriptError) -> Finding:
    summary = error.cause.partition("\n")[0]
    return Finding(error.line or 1, 1, "invalid-script", summary, "mend it; the test cannot run")
