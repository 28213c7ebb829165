"""From paths to tests."""

from collections.abc import Iterable

from pylit.suite.discovery import Discovery
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test


def find_tests_for_inputs(lit_config: LitConfig, inputs: Iterable[str]) -> list[Test]:
    return Discovery(lit_config).find_tests(inputs)
