"""`--lint` and `--audit`. Every run imports this module, so the work is imported only on demand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pylit import hookimpl

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Callable, Sequence

    from pylit import LitConfig, Reporter, Result, Test


@hookimpl
def pylit_add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("Writing tests").add_argument
    add("--lint", action="store_true", help="run nothing, and report directives that check nothing")
    add("--audit", action="store_true", help="run the tests, and report those whose result proves nothing")


@hookimpl
def pylit_adjust_options(options: Namespace, parser: ArgumentParser) -> None:
    if options.lint and options.audit:
        parser.error("--lint runs no test and --audit runs them; give one at a time")
    if options.lint and options.watch:
        parser.error("--lint runs no test, so it cannot go with --watch")
    if options.audit and options.no_execute:
        parser.error("--audit has to run the tests, so it cannot go with --no-execute")
    updates = (options.update_tests, options.update_handwritten, options.regenerate, options.update_functions)
    if options.audit and any(updates):  # A test that passed only after its update would be blamed for it.
        parser.error("--audit judges the tests as they are; update them in a run of its own")


@hookimpl
def pylit_config_keys() -> list[str]:
    return ["lint_ignore"]


@hookimpl
def pylit_take_over(tests: Sequence[Test], lit_config: LitConfig) -> int | None:
    if lit_config.options.lint or lit_config.options.audit:
        from pylit_authoring.findings import require_known_rules

        require_known_rules(tests, lit_config)
    if lit_config.options.lint:
        from pylit_authoring.lint import lint

        return lint(tests, lit_config)
    return None


@hookimpl
def pylit_reporters(lit_config: LitConfig) -> list[Reporter]:
    if not lit_config.options.audit:
        return []
    from pylit_authoring.audit import AuditReporter

    return [AuditReporter(lit_config)]


@hookimpl
def pylit_run_test(test: Test, run: Callable[[], Result], lit_config: LitConfig) -> Result | None:
    if not lit_config.options.audit:
        return None
    from pylit_authoring.audit import run_audited

    return run_audited(test, run, lit_config)


@hookimpl
def pylit_own_hooks() -> list[str]:
    return ["pylit_diagnostic_dialects", "pylit_update_styles"]
