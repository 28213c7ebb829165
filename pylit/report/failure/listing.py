"""The checks and the input of a failed FileCheck call, cut down to what a page can hold."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain, islice

import pyfilecheck
from pylit.report.failure.mismatch import Input, binding, directive_text
from pylit.report.failure.model import Link, ListedCheck, Listing
from pylit.report.failure.text import ROW_LIMIT, brief, printable

_MOST_CHECKS = 1_000
_MOST_LINES = 2_000
_MOST_FOR_A_CHECK = 20  # links, and captures
_AROUND_A_FAILURE = 40


def listing(
    explanation: pyfilecheck.Explanation,
    check_file: str,
    input: Input,
    compared: Mapping[pyfilecheck.Directive, Link],
) -> Listing:
    """`compared` has, for the first few failures, the place that they were compared with."""
    guesses = {f.directive: f.found or f.nearest or f.search for f in explanation.failures}
    failed = {directive: compared.get(directive) or input.link(span) for directive, span in guesses.items()}
    captures = defaultdict(list)
    for capture in explanation.captures:
        captures[capture.directive].append(capture)
    implicit = [each for each in explanation.implicit if each.status == "failed"]
    results = implicit + [each for each in explanation.results if each.directive.kind != "comment"]
    first_failed = next((number for number, each in enumerate(results) if each.status == "failed"), 0)
    start = max(0, min(first_failed - _MOST_CHECKS // 2, len(results) - _MOST_CHECKS))
    checks = []
    for result in results[start : start + _MOST_CHECKS]:
        directive, status, spans = result.directive, result.status, result.matches
        links = [failed[directive]] if directive in failed else map(input.link, spans[:_MOST_FOR_A_CHECK])
        checks.append(
            ListedCheck(
                0 if directive.implicit else directive.line,
                brief(directive_text(directive)),
                status,
                [_as_shown(link, input) for link in links if link.line <= input.line_count],
                list(dict.fromkeys(map(binding, captures[directive][:_MOST_FOR_A_CHECK]))),
            )
        )
    numbers = _chosen_lines([link.line for link in failed.values()], checks, input.line_count)
    lines = [(number, _shown(input.line(number)[: ROW_LIMIT + 1], cut=True)) for number in numbers]
    return Listing(check_file, checks, len(results), lines, input.line_count)


def _chosen_lines(failures: list[int], checks: list[ListedCheck], line_count: int) -> list[int]:
    """The lines near a failure, then those that a check matched, then more around the first failure."""
    near = (n for line in failures for n in range(line - _AROUND_A_FAILURE, line + _AROUND_A_FAILURE + 1))
    first_matches = (link.line for check in checks for link in check.links[:1])
    centre = failures[0] if failures else 1
    outwards = (centre + sign * distance for distance in range(_MOST_LINES + 1) for sign in (1, -1))
    wanted = dict.fromkeys(n for n in chain(near, first_matches, outwards) if 1 <= n <= line_count)
    return sorted(islice(wanted, _MOST_LINES))


def _as_shown(link: Link, input: Input) -> Link:
    line = input.line(link.line)[:ROW_LIMIT]
    return Link(link.line, len(_shown(line[: link.start])), len(_shown(line[: link.end])))


def _shown(text: str, cut: bool = False) -> str:
    return printable(text[:ROW_LIMIT].expandtabs()) + ("..." if cut and len(text) > ROW_LIMIT else "")
