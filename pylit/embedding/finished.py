"""From a test with a result to the record that the host gets."""

from __future__ import annotations

from pylit.embedding.records import FinishedTest
from pylit.suite.test import Test


def finished_test(test: Test) -> FinishedTest:
    result = test.result
    assert result is not None
    return FinishedTest(
        test.getFullName(),
        test.getFilePath(),
        result.code.name,
        result.code.isFailure,
        str(result.output or ""),
        result.elapsed,
        {name: value.todata() for name, value in result.metrics.items()},
        updates="\n".join(filter(None, result.test_updater_outputs)),
    )
