"""`--lint`: find directives that check nothing, without running a test."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec

from pylit import LitConfig, Test, TestScript
from pylit_authoring.findings import Finding, Report
from pylit_authoring.text import counted


def lint(tests: Sequence[Test], lit_config: LitConfig) -> int:
    """Print the findings. Returns 1 if there are any."""
    if find_spec("regex") is None:
        lit_config.stop("--lint needs the Python package 'regex', which is not installed")
    from pylit_authoring.lint.linter import lint_test

    scripts = [script for test in tests if (script := TestScript(test, lit_config)).exists]
    if not scripts:
        lit_config.stop("--lint reads only tests whose format is ShTest, and none of these has it")
    total, report = len(scripts), Report(lit_config)
    while scripts:
        script = scripts.pop()  # and let go of its text
        for file, findings in lint_test(script):
            report.add(file.entries(_one_for_each_line(findings), script.test))
    done = f"Linted {counted(total, 'test')}"
    if total < len(tests):
        done += f" (and not {len(tests) - total} whose format is not ShTest)"
    report.print(done)
    return 1 if report.entries else 0


def _one_for_each_line(findings: list[Finding]) -> list[Finding]:
    """A hidden character makes a directive look faulty in other ways too, and those fixes would not help."""
    explained = {each.line for each in findings if each.rule == "hidden-character"}
    return [each for each in findings if each.rule == "hidden-character" or each.line not in explained]
