"""The formats to subclass, and the simplest that runs anything."""

from pylit.results import FAIL, PASS, UNSUPPORTED, Result
from pylit.suite.formats import FileBasedTest, TestFormat
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test

from .. import util

__all__ = ["ExecutableTest", "FileBasedTest", "TestFormat"]

OUTPUT_LIMIT = 4 << 20
"""Bytes kept of each end of a program's output."""


class ExecutableTest(FileBasedTest):
    """Each test is a program, which passes if it exits with 0."""

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        if test.config.unsupported:
            return Result(UNSUPPORTED)
        out, err, code = util.executeCommand([test.getSourcePath()], output_limit=OUTPUT_LIMIT)
        return Result(FAIL, out + err) if code else Result(PASS)
