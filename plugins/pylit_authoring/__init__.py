"""`--lint`. Every run imports this module, so the work is imported only on demand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pylit import hookimpl

if TYPE_CHECKING:
    from argparse import ArgumentParser
    from collections.abc import Sequence

    from pylit import LitConfig, Test


@hookimpl
def pylit_add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("Writing tests").add_argument
    add("--lint", action="store_true", help="run nothing, and report directives that check nothing")


@hookimpl
def pylit_config_keys() -> list[str]:
    return ["lint_ignore"]


@hookimpl
def pylit_take_over(tests: Sequence[Test], lit_config: LitConfig) -> int | None:
    options = lit_config.options
    if options.lint:
        from pylit_authoring.lint import lint

        return lint(tests, lit_config)
    return None
