"""From paths to tests."""

from collections.abc import Iterable

from pylit.suite.discovery import Discovery

from . import LitConfig, Test


def find_tests_for_inputs(lit_config: LitConfig.LitConfig, inputs: Iterable[str]) -> list[Test.Test]:
    return Discovery(lit_config).find_tests(inputs)
