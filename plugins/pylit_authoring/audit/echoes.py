"""Checks that are satisfied by the test itself: by its text or its names, echoed in the output."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from pylit_authoring.audit.checking import FREE, Checking, longest_text
from pylit_authoring.findings import Finding
from pylit_authoring.text import decode

_CHECKS_NEAR_LABEL = 8


def self_matches(checking: Checking) -> Iterator[Finding]:
    """`clang -E -C` prints the checks, and a diagnostic quotes its line with any check on it."""
    input, explanation = checking.input, checking.explanation
    prefixes = [prefix.encode() for prefix in explanation.options.active_prefixes]
    # Whoever gives FileCheck the test itself as its input means to.
    if input == explanation.checks or not any(prefix in input for prefix in prefixes):
        return
    echo = re.compile(rb"(?<![-\w])(?:%s)(?:-[-A-Z\d]+)?(?:\{LITERAL\})?:.*\S" % b"|".join(prefixes))
    for directive, span in checking.matches():
        found = echo.search(input, checking.line_start(span.start), checking.line_end(span.start))
        if not found or span.end <= found.start():
            continue
        if not all(word in explanation.checks for word in found[0].split()):  # A quote may have other blanks.
            continue
        word = longest_text(directive)
        if word and input.find(word, span.start, found.start()) < 0 and not echo.search(directive.pattern):
            message = f"'{directive.name}' matched the text of a check, in {checking.quote(span.start)}"
            fix = "put a letter of such checks in braces, as in '{{e}}rror', or keep them out of the output"
            yield checking.finding(directive, "self-match", message, fix)


def file_name_matches(checking: Checking, test_path: str) -> Iterator[Finding]:
    """Tools name their input, as in `; ModuleID = 'memcpy.ll'`, and tests are named for what they check."""
    input, path = checking.input, os.fsencode(test_path)
    name = os.path.basename(path)
    if name not in input:
        return
    stem = os.path.splitext(name)[0]
    for directive, span in checking.matches(FREE):
        at = input.find(name, max(span.end - len(stem), 0), checking.line_end(span.start))
        if at < 0:
            continue
        end = at + len(name)
        start = end - len(path) if input.endswith(path, 0, end) else at
        # A check that spells out the suffix or a slash is about the file.
        if (
            start <= span.start
            and span.end <= at + len(stem)
            and b"/" not in directive.pattern
            and longest_text(directive)
        ):
            message = f"'{directive.name}' matched only the test's file name, in {checking.quote(span.start)}"
            fix = "make the pattern longer, or give the tool its input as '< %s'"
            yield checking.finding(directive, "name-match", message, fix)


def function_name_matches(checking: Checking) -> Iterator[Finding]:
    """Assembly repeats a function's name, and `@test_udiv` is named for the `udiv` that it checks."""
    for label, results, _, _ in checking.blocks:
        if label is None:
            continue
        name = longest_text(label.directive)
        for result in results[:_CHECKS_NEAR_LABEL]:
            directive = result.directive
            if directive.kind not in FREE or (word := directive.pattern) not in name or word == name:
                continue
            span = result.matches[0]
            if name in checking.input[max(span.end - len(name), 0) : span.start + len(name)]:
                message = (
                    f"'{directive.name}' matched only the function's name, in {checking.quote(span.start)}"
                )
                yield checking.finding(
                    directive,
                    "name-match",
                    message,
                    f"write '{{{{[[:blank:]]}}}}{decode(word)}', or make the pattern longer",
                )
