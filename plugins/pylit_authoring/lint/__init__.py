"""`--lint`: find directives that check nothing, without running a test."""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from importlib.util import find_spec

from pylit import LitConfig, Test, TestScript
from pylit_authoring.lint.findings import RULES, Finding
from pylit_authoring.text import counted


def lint(tests: Sequence[Test], lit_config: LitConfig) -> int:
    """Print the findings. Returns 1 if there are any."""
    if find_spec("regex") is None:
        lit_config.stop("--lint needs the Python package 'regex', which is not installed")
    from pylit_authoring.lint.linter import lint_test

    _require_known_rules(tests, lit_config)
    scripts = [script for test in tests if (script := TestScript(test, lit_config)).exists]
    total = len(scripts)
    reports: dict[tuple[str, Finding], str] = {}  # Tests that share a check file find the same in it.
    while scripts:
        script = scripts.pop()  # and let go of its text
        for file, findings in lint_test(script):
            for finding in _one_for_each_line(findings):
                if finding.rule not in _ignored(script.test) and not file.is_silenced(finding):
                    reports[file.path, finding] = file.describe(finding)
    files = len({path for path, _ in reports})
    outcome = f"{counted(len(reports), 'finding')} in {counted(files, 'file')}" if reports else "no findings"
    print(*(reports[key] for key in sorted(reports)), f"Linted {counted(total, 'test')}: {outcome}", sep="\n")
    return int(bool(reports))


def _one_for_each_line(findings: list[Finding]) -> list[Finding]:
    """A hidden character makes a directive look faulty in other ways too, and those fixes would not help."""
    explained = {each.line for each in findings if each.rule == "hidden-character"}
    return [each for each in findings if each.rule == "hidden-character" or each.line not in explained]


def _require_known_rules(tests: Sequence[Test], lit_config: LitConfig) -> None:
    for rule in sorted({rule for test in tests for rule in _ignored(test)} - set(RULES)):
        meant = difflib.get_close_matches(rule, RULES, n=1, cutoff=0)[0]
        lit_config.stop(f"lint_ignore names the unknown rule {rule!r}; did you mean {meant!r}?")


def _ignored(test: Test) -> Sequence[str]:
    return getattr(test.config, "lint_ignore", ())
