"""The interpreter behind a `Runner`. Each line of stdin is a request, and each of stdout an answer."""

from __future__ import annotations

import io
import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr

from pylit import cli, system
from pylit.embedding.finished import finished_test
from pylit.embedding.records import FinishedTest, FoundTest, RunError
from pylit.interruption import Interruption
from pylit.options import Options
from pylit.plugins import PluginError, take_over
from pylit.session import Session
from pylit.suite import selection
from pylit.suite.formats import split_into_cases
from pylit.suite.test import Test, configs_of

_Key = tuple[str, str]  # a test's name and path


class _Server:
    """One session serves every path, so each config is loaded once and one worker runs all the tests."""

    def __init__(self, interruption: Interruption, cleanup: ExitStack) -> None:
        self._interruption = interruption
        self._cleanup = cleanup
        self._session: Session | None = None
        self._by_root: dict[str, dict[_Key, Test]] = {}
        self._has_new_tests = False

    def find(self, root: str, unfiltered: bool) -> list[FoundTest]:
        self._by_root.pop(root, None)  # Files may have come or gone since the last search.
        tests = self._tests_at(root)
        left_out = set() if unfiltered else set(self.left_out(root))
        toolchain_for = self._opened().lit_config.toolchain_for
        found = (FoundTest(*key, toolchain_for(test.config), _identity(test)) for key, test in tests.items())
        return [test for test in found if test.identity not in left_out]

    def left_out(self, *roots: str) -> list[str]:
        with self._faults_raised():
            session = self._opened()
        if not (session.options.filter or session.options.filter_out or session.options.num_shards):
            return []
        tests: dict[str, Test] = {}
        for root in roots:
            for test in self._tests_at(root).values():
                tests.setdefault(_identity(test), test)
        chosen = set(session.select(sorted(tests.values(), key=lambda test: test.getFullName())))
        return [identity for identity, test in tests.items() if test not in chosen]

    def run(self, root: str, name: str, path: str, more_follow: bool) -> FinishedTest:
        test = self._tests_at(root).get((name, path))
        if test is None:
            raise RunError(f"{name} is no longer among the suite's tests")
        session = self._opened()
        explains = session.options.explain is not False
        if self._has_new_tests:
            with self._faults_raised():
                session.start([x for tests in self._by_root.values() for x in tests.values()], 1, explains)
            self._has_new_tests = False
        with self._interruption.deferred():
            list(session.execute([test], self._interruption.has_come, then_rest=not more_follow))
        if errors := session.lit_config.numErrors:
            raise RunError(f"a config reported {errors} error(s) on stderr while {name} ran")
        judged = _as_reported(test)
        record = finished_test(judged)._replace(name=name, path=path)
        if explains and record.is_failure:
            from pylit.report.failure.view import FailureView

            record = record._replace(explanation=FailureView(session.lit_config).render(judged))
        test.result = None  # The host has it now.
        return record

    def _tests_at(self, root: str) -> dict[_Key, Test]:
        if root not in self._by_root:
            with self._faults_raised():
                session = self._opened()
                found = session.find([root])
                tests = selection.matching(found, session.options)
                selection.apply_marks(tests, session.options)
                for config in configs_of(found):  # GoogleTest would pass over them under the next root.
                    getattr(config.test_format, "seen_executables", set()).clear()
                if not session.lit_config.numErrors:
                    self._require_plain_run(session, tests)
            self._by_root[root] = _by_key(found)
            self._has_new_tests = True
        return self._by_root[root]

    def _opened(self) -> Session:
        if self._session is None:
            self._session = self._cleanup.enter_context(Session(_options(sys.argv[1:])))
        return self._session

    def _require_plain_run(self, session: Session, tests: list[Test]) -> None:
        """Refuse a plugin's flag that puts something else in the place of the run, or adds a report."""
        plugins, flags = session.plugins_of(tests), session.options.plugin_flags
        if take_over(plugins, tests, session.lit_config) is not None:
            raise RunError(_needs_command(" ".join(flags) or "a plugin"))
        if flags:
            named = [f"--plugin={name}" for name in session.options.plugin]
            with Session(cli.configure([*named, os.curdir])) as plain:
                if len(session.reporters(plugins)) != len(plain.reporters(plugins)):
                    raise RunError(_needs_command(" ".join(flags)))

    @contextmanager
    def _faults_raised(self) -> Iterator[None]:
        """What the command would print before it gives up becomes the error's text."""
        messages = io.StringIO()
        try:
            with redirect_stderr(messages):
                yield
        except PluginError as error:
            raise RunError(str(error)) from None
        except SystemExit:
            if self._interruption.has_come():
                raise
            raise RunError(messages.getvalue().strip() or "a flag or a config ended the run") from None
        if self._session and self._session.lit_config.numErrors:
            raise RunError(messages.getvalue().strip())
        sys.stderr.write(messages.getvalue())


def _as_reported(test: Test) -> Test:
    """The command goes by the cases into which a format splits a test, so one of them can still fail it."""
    cases = [] if test.isFailure() else split_into_cases([test], [test])[1]
    return next((case for case in cases if case.isFailure()), test)


def _options(arguments: Sequence[str]) -> Options:
    """Of LIT_OPTS, only what bears on a verdict: it often holds flags for a whole run, such as -j."""
    options = cli.configure([os.curdir, *arguments])
    if len(options.paths) > 1:
        raise RunError(f"{options.paths[1]!r} is among the flags, but is no flag or value of one")
    if options.whole_run_flags:
        raise RunError(_needs_command(options.whole_run_flags[0]))
    if not (extra := cli.flags_from_environment()):
        return options
    both = cli.configure([os.curdir, *arguments, *extra]).rerun_flags
    return cli.configure([os.curdir, *arguments, *both[len(options.rerun_flags) :]])


def _by_key(found: Sequence[Test]) -> dict[_Key, Test]:
    """Two builds of one suite give tests of the same name and path, so the later ones get a number."""
    counts: Counter[_Key] = Counter()
    keys = {}
    for test in found:
        name, path = key = test.getFullName(), test.getFilePath()
        counts[key] += 1
        keys[test] = key if counts[key] == 1 else (f"{name} ({counts[key]})", path)
    return {keys[test]: test for test in sorted(found, key=keys.__getitem__)}


def _identity(test: Test) -> str:
    """Paths are normalized, since a search spells a GoogleTest program with `./` and an argument does not."""
    paths = map(os.path.normpath, (test.getFilePath(), test.getExecPath()))
    return "\n".join((str(test.suite.name), *paths))


def _needs_command(flag: str) -> str:
    return f"{flag} has no effect on tests that run one at a time; use the pylit command"


def main() -> None:
    interruption = Interruption(system.watch_parent())
    # Configs and formats may read and print; they must not do so on the channel.
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as answers, ExitStack() as cleanup:
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        server = _Server(interruption, cleanup)
        methods: dict[str, Callable[..., object]]
        methods = {"find": server.find, "left_out": server.left_out, "run": server.run}
        reply: tuple[str | None, object]
        for line in requests:
            kind, *arguments = json.loads(line)
            try:
                reply = None, methods[kind](*arguments)
            except RunError as error:
                reply = str(error), None
            answers.write(json.dumps(reply).encode() + b"\n")
            answers.flush()
        with interruption.deferred():
            cleanup.close()
