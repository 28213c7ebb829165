"""One run, from top to bottom: find, select, run, close. Every way to use pylit drives this."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from pylit import results, system
from pylit.execution import shtest
from pylit.execution.scratch import Scratch
from pylit.execution.services import Services
from pylit.execution.toolbox import Toolboxes
from pylit.interruption import Interruption
from pylit.options import Options
from pylit.plugins import PluginError, Plugins, all_tools, gather
from pylit.reporter import Reporter, any_has
from pylit.results import Result
from pylit.suite import selection
from pylit.suite.discovery import Discovery
from pylit.suite.formats import split_into_cases
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test, configs_of
from pylit.tools import OWN_TOOLS
from pylit.workers.archive import Archive
from pylit.workers.pool import Pool
from pylit.workers.workspace import workspace

_WORKERS_TO_SHARE_IMPORTS = 4  # Most suites call FileCheck, and to import it costs each as much as a test.


class Session:
    def __init__(self, options: Options) -> None:
        self.options = options
        plugins, self._scratch = Plugins(options.plugin), Scratch()
        self.lit_config = LitConfig(options, plugins.config_keys())
        self._services = Services(Toolboxes(plugins, options, self._scratch))
        shtest.provide(self.lit_config, self._services)  # A config may run scripts to probe its compiler.
        self._discovery = Discovery(self.lit_config)
        self._archive = Archive(self._scratch.folder)
        self._running = ExitStack()
        self._pool: Pool | None = None

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def find(self, paths: Sequence[str]) -> list[Test]:
        """By name. A session loads each config once. Faults are printed, and counted in `numErrors`."""
        tests = self._discovery.find_tests(paths)
        self._settle_timeouts(tests)
        return sorted(tests, key=lambda test: test.getFullName())

    def select(self, found: Sequence[Test]) -> list[Test]:
        """Those that the filters and the shard leave, with their marks and in their order."""
        tests = selection.by_name(found, self.options)
        if tests and self.options.num_shards:
            tests = selection.shard(tests, self.lit_config)
        tests = selection.by_last_result(tests, self.options)
        selection.apply_marks(tests, self.options)
        return selection.in_order(tests, self.options.order)[: self.options.max_tests]

    def plugins_of(self, tests: Sequence[Test]) -> tuple[object, ...]:
        """The plugins of all these tests. A toolchain or plugin that does not exist is found out here."""
        samples = {id(test.config): test for test in tests}.values()
        plugins = tuple(dict.fromkeys(plugin for test in samples for plugin in self._plugins_for(test)))
        known = sorted({tool.name for tool in all_tools(plugins)})
        # After a typing error the in-process tool would run, and be taken for the native one.
        for name in set(self.options.no_builtin).difference(known):
            self.lit_config.report(
                "warning", f"--no-builtin {name} has no effect; the tools are: {' '.join(known)}"
            )
        return plugins

    def reporters(self, plugins: Sequence[object]) -> list[Reporter]:
        return gather(plugins, "pylit_reporters", lit_config=self.lit_config, plugins=plugins)

    def start(
        self, tests: Sequence[Test], workers: int, records_inputs: bool = False, keeps_matches: bool = False
    ) -> None:
        """Get ready to `execute` any of these. Workers of an earlier start are stopped."""
        self.stop()
        services = self._services._replace(records_inputs=records_inputs, keeps_matches=keeps_matches)
        services = self._running.enter_context(workspace(tests, self.lit_config, services))
        if workers >= _WORKERS_TO_SHARE_IMPORTS:
            OWN_TOOLS["FileCheck"].load()
        self._pool = self._running.enter_context(Pool(tests, self.lit_config, services, workers))

    def execute(
        self, tests: Sequence[Test], should_stop: Callable[[], bool] = bool, then_rest: bool = False
    ) -> Iterator[Test]:
        """Give each test back as it gets its result. Those that `should_stop` cuts off get none.

        `then_rest` says that the workers will be idle afterwards, and must not hold on to any tool.
        """
        assert self._pool is not None
        return self._pool.run(tests, should_stop, then_rest)

    def stop(self) -> None:
        """End the workers, and all that their tests started."""
        self._pool = None
        self._running.close()

    def run(
        self,
        selected: Sequence[Test],
        found: Sequence[Test],
        reporters: Sequence[Reporter],
        interruption: Interruption,
    ) -> list[Test]:
        """Run the selected tests and report. Gives back all that were found, each with its result."""
        start = time.monotonic()
        workers = min(self.options.workers or system.usable_cpus(), len(selected), system.most_workers())
        self.start(selected, workers, any_has(reporters, "wants_inputs"), any_has(reporters, "wants_matches"))
        with interruption.deferred():
            for reporter in reporters:
                with self._fault_noted(reporter, "the start of the run"):
                    reporter.start(selected, found, workers)
            self._execute_within_limits(selected, reporters, interruption.has_come)
            self.stop()
            selected, found = _settle(list(selected), list(found))
            for reporter in reporters:
                with self._fault_noted(reporter, "the end of the run"):
                    reporter.finish(selected, found, time.monotonic() - start)
        return found

    def close(self) -> None:
        self.stop()
        self._archive.close()
        self._scratch.close()

    def _plugins_for(self, test: Test) -> Sequence[object]:
        toolboxes = self._services.toolboxes
        with _traced_to(test, "plugins"):
            toolboxes.plugins.including(test.config.pylit_plugins)
        with _traced_to(test, "" if self.options.toolchain else "toolchain"):
            return toolboxes.of(test.config).plugins

    def _execute_within_limits(
        self, tests: Sequence[Test], reporters: Sequence[Reporter], is_interrupted: Callable[[], bool]
    ) -> None:
        options, failures = self.options, 0
        deadline = time.monotonic() + (options.max_time or float("inf"))

        def reason_to_stop() -> str:
            if is_interrupted():
                return "interrupted by user"
            if options.max_failures and failures >= options.max_failures:
                return "reached maximum number of test failures"
            return "reached timeout" if time.monotonic() >= deadline else ""

        for test in self.execute(tests, lambda: bool(reason_to_stop())):
            failures += bool(test.isFailure())
            for reporter in reporters:
                with self._fault_noted(reporter, test.getFullName()):
                    reporter.test_finished(test)
            if test.result:
                self._archive.keep(test.result)
        if reason := reason_to_stop():
            print(f"warning: {reason}, skipping remaining tests", file=sys.stderr)

    @contextmanager
    def _fault_noted(self, reporter: Reporter, subject: str) -> Iterator[None]:
        """It fails the run, but costs neither the other tests nor the other reports."""
        try:
            yield
        except (Exception, SystemExit) as error:
            # A reporter may end the run as a failure. To end it with status 0 would hide those of tests.
            if isinstance(error, MemoryError) or (isinstance(error, SystemExit) and error.code):
                raise
            import traceback

            frame = traceback.extract_tb(error.__traceback__)[-1]
            problem = f"{type(reporter).__name__} cannot report {subject}: {type(error).__name__}: {error}"
            self.lit_config.report("error", problem, f"{frame.filename}:{frame.lineno}: ")

    def _settle_timeouts(self, tests: Sequence[Test]) -> None:
        lit_config, forced, configs = self.lit_config, self.options.timeout, configs_of(tests)
        asked = {config.maxIndividualTestTime or lit_config.maxIndividualTestTime for config in configs}
        for seconds in sorted(asked - {0, None, forced}) if forced is not None else ():
            lit_config.report(
                "note",
                f"The test suite configuration requested an individual test timeout of {seconds:g} seconds "
                f"but a timeout of {forced} seconds was requested on the command line. "
                f"Forcing timeout to be {forced} seconds",
            )
        # Custom formats read the limit from either place.
        for config in configs:
            config.maxIndividualTestTime = lit_config.timeout_for(config)
        if forced is not None:
            lit_config.maxIndividualTestTime = forced


@contextmanager
def _traced_to(test: Test, key: str) -> Iterator[None]:
    """A plugin's error gets the place of this key of the test's config, or else the suite's folder."""
    try:
        yield
    except PluginError as error:
        place = test.config.pylit_places.get(key) or f"for the suite in {test.suite.source_root}: "
        raise PluginError(f"{place}{error}") from None


def _settle(selected: list[Test], found: list[Test]) -> tuple[list[Test], list[Test]]:
    """Give a result to the tests that did not run, and let GoogleTest split its shards into their tests."""
    for tests, code in ((selected, results.SKIPPED), (found, results.EXCLUDED)):
        for test in tests:
            test.result = test.result or Result(code)
    return split_into_cases(selected, found)
