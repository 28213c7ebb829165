"""`--html-report`: one page that holds its data, its style and its script."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pylit.report.files import FileReport

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

_LISTINGS_LIMIT = 24 << 20  # characters, in all


class HtmlReport(FileReport):
    wants_inputs = True

    def __init__(self, path: str, lit_config: LitConfig, plugins: Sequence[object]) -> None:
        super().__init__(path, f"{__name__}.page", lit_config)
        self._plugins = plugins
        self._room = _LISTINGS_LIMIT

    def test_finished(self, test: Test) -> None:
        """Drop the listings for which the page has no room as they come, so that they never pile up."""
        if test.result is None or not test.result.attachments:
            return
        from pylit.report.failure.model import Diagnosis

        for index, each in enumerate(test.result.attachments):
            if isinstance(each, Diagnosis) and each.listing:
                self._room -= len(repr(each.listing))
                if self._room < 0:
                    test.result.attachments[index] = each._replace(listing=None, is_abridged=True)

    def render(self, tests: Sequence[Test], elapsed: float) -> Iterable[str]:
        from pylit.report.html.page import render

        return [render(tests, elapsed, self._lit_config, self._plugins)]
