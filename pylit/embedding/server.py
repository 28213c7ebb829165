"""The interpreter behind a `Runner`. Each line of stdin is a request, and each of stdout an answer."""

from __future__ import annotations

import io
import json
import os
import signal
import sys
from contextlib import ExitStack, redirect_stderr

from pylit import cli
from pylit.embedding.records import FinishedTest, FoundTest, RunError, result_record
from pylit.plugins import PluginError
from pylit.session import Session
from pylit.suite.test import Test


class _Roots:
    """A session for each path that the host asks about. Only one of them has a worker at a time."""

    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        self._known: dict[str, tuple[Session, dict[tuple[str, str], Test]]] = {}

    def find(self, root: str) -> list[FoundTest]:
        session, tests = self._at(root)
        return [FoundTest(*key, session.lit_config.toolchain_for(test.config)) for key, test in tests.items()]

    def run(self, root: str, name: str, path: str) -> FinishedTest:
        session, tests = self._at(root)
        if (name, path) not in tests:
            raise RunError(f"{name} is no longer among the suite's tests")
        if not session.is_started:
            for other, _ in self._known.values():
                other.stop()
            session.start(list(tests.values()), workers=1)
        (test,) = session.execute([tests[name, path]])
        return result_record(test)

    def _at(self, root: str) -> tuple[Session, dict[tuple[str, str], Test]]:
        if root not in self._known:
            session, tests = self._open(root)
            by_name = {(test.getFullName(), test.getFilePath()): test for test in tests}
            self._known[root] = session, dict(sorted(by_name.items()))
        return self._known[root]

    def _open(self, root: str) -> tuple[Session, list[Test]]:
        messages = io.StringIO()
        try:
            with redirect_stderr(messages):
                session = self._cleanup.enter_context(Session(cli.configure([*sys.argv[1:], root])))
                tests = session.select(session.find([root]))
                session.plugins_of(tests)
        except PluginError as error:
            raise RunError(str(error)) from None
        except SystemExit:
            raise RunError(messages.getvalue().strip() or "a config ended the run") from None
        if session.lit_config.numErrors:
            raise RunError(messages.getvalue().strip())
        return session, tests


def main() -> None:
    # Configs and formats may read and print; they must not do so on the channel.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as answers, ExitStack() as cleanup:
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
        roots = _Roots(cleanup)
        reply: tuple[str | None, object]
        for line in requests:
            kind, *arguments = json.loads(line)
            try:
                reply = None, roots.find(*arguments) if kind == "find" else roots.run(*arguments)
            except RunError as error:
                reply = str(error), None
            answers.write(json.dumps(reply).encode() + b"\n")
            answers.flush()
