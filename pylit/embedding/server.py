"""The interpreter behind a `Runner`. Each line of stdin is a request, and each of stdout an answer."""

from __future__ import annotations

import io
import json
import os
import signal
import sys
from contextlib import ExitStack, redirect_stderr

from pylit import cli, session
from pylit.embedding.records import FinishedTest, FoundTest, RunError, result_record
from pylit.plugins import PluginError
from pylit.suite import selection
from pylit.suite.discovery import Discovery
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test
from pylit.workers.pool import Pool
from pylit.workers.workspace import workspace


class _Root:
    """The tests under one path. Its worker starts with the first that runs."""

    def __init__(self, path: str) -> None:
        self._lit_config, tests = _discover(path)
        self.tests = {(test.getFullName(), test.getFilePath()): test for test in tests}
        self._pool: Pool | None = None

    def describe(self) -> list[FoundTest]:
        toolchain_for = self._lit_config.toolchain_for
        return [
            FoundTest(name, path, toolchain_for(test.config)) for (name, path), test in self.tests.items()
        ]

    def run(self, name: str, path: str, running: ExitStack) -> FinishedTest:
        """`running` holds the one pool that is open, so that a host with many roots has few processes."""
        if (name, path) not in self.tests:
            raise RunError(f"{name} is no longer among the suite's tests")
        if self._pool is None:
            running.close()
            tests = list(self.tests.values())
            running.enter_context(workspace(tests, self._lit_config))
            self._pool = running.enter_context(Pool(tests, self._lit_config, 1))
            running.callback(setattr, self, "_pool", None)
        (test,) = self._pool.run([self.tests[name, path]])
        return result_record(test)


def _discover(path: str) -> tuple[LitConfig, list[Test]]:
    messages = io.StringIO()
    try:
        with redirect_stderr(messages):
            lit_config = cli.configure([*sys.argv[1:], path])
            tests = selection.matching(Discovery(lit_config).find_tests([path]), lit_config.options)
            selection.apply_marks(tests, lit_config.options)
            session.settle_timeouts(tests, lit_config)
            session.plugins_of(tests, lit_config)
    except PluginError as error:
        raise RunError(str(error)) from None
    except SystemExit:
        raise RunError(messages.getvalue().strip() or "a config ended the run") from None
    if lit_config.numErrors:
        raise RunError(messages.getvalue().strip())
    return lit_config, tests


def main() -> None:
    # Configs and formats may read and print; they must not do so on the channel.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as answers, ExitStack() as running:
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
        roots: dict[str, _Root] = {}
        reply: tuple[str | None, object]
        for line in requests:
            kind, path, *test = json.loads(line)
            try:
                root = roots[path] = roots.get(path) or _Root(path)
                reply = None, root.describe() if kind == "find" else root.run(test[0], test[1], running)
            except RunError as error:
                reply = str(error), None
            answers.write(json.dumps(reply).encode() + b"\n")
            answers.flush()
