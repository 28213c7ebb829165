"""One run, from top to bottom: discover, select, execute, report."""

from __future__ import annotations

import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pylit import results
from pylit.plugins import all_tools, call_hook
from pylit.report import console
from pylit.report.reporter import Reporter
from pylit.results import Result
from pylit.suite import selection
from pylit.suite.discovery import Discovery
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test
from pylit.suite.toolbox import toolbox_for
from pylit.workers.pool import Pool, most_workers
from pylit.workers.workspace import workspace


def run(lit_config: LitConfig) -> int:
    """Returns 0, 1 if a test failed, 2 for any other error, or 128 plus the signal that ended the run."""
    options = lit_config.options
    discovered = discover(lit_config)
    if options.show_suites or options.show_tests or options.show_used_features:
        _list(discovered, lit_config)
        return 0
    selected = select(discovered, lit_config)
    if not selected:
        return 0
    plugins = plugins_of(selected, lit_config)
    exit_code: int | None = call_hook(plugins, "pylit_take_over", tests=selected, lit_config=lit_config)
    if exit_code is not None:
        return exit_code

    answers = call_hook(plugins, "pylit_reporters", lit_config=lit_config)
    reporters = [reporter for answer in reversed(answers) for reporter in answer]
    start = time.monotonic()
    with workspace(selected, lit_config), _signals_noted() as signals:
        _execute(selected, discovered, reporters, lit_config, signals)
        selected, discovered = _settle(selected, discovered)
        for reporter in reporters:
            reporter.finish(selected, discovered, time.monotonic() - start)
    return 128 + signals[0] if signals else _exit_code(discovered, lit_config)


def discover(lit_config: LitConfig) -> list[Test]:
    tests = Discovery(lit_config).find_tests(lit_config.options.paths)
    if not tests:
        _refuse("did not discover any tests for provided path(s)")
    if lit_config.numErrors:
        print(f"{lit_config.numErrors} errors, exiting.", file=sys.stderr)
        sys.exit(2)
    settle_timeouts(tests, lit_config)
    return sorted(tests, key=lambda test: test.getFullName())


def settle_timeouts(tests: Sequence[Test], lit_config: LitConfig) -> None:
    forced, configs = lit_config.options.timeout, {id(test.config): test.config for test in tests}.values()
    asked = {config.maxIndividualTestTime or lit_config.maxIndividualTestTime for config in configs}
    for seconds in sorted(asked - {0, None, forced}) if forced is not None else ():
        lit_config.report(
            "note",
            f"The test suite configuration requested an individual test timeout of {seconds:g} seconds but a "
            f"timeout of {forced} seconds was requested on the command line. "
            f"Forcing timeout to be {forced} seconds",
        )
    # Custom formats read the limit from either place.
    for config in configs:
        config.maxIndividualTestTime = lit_config.timeout_for(config)
    if forced is not None:
        lit_config.maxIndividualTestTime = forced


def select(discovered: Sequence[Test], lit_config: LitConfig) -> list[Test]:
    """The tests to run, in their order. It is empty only where that is no error."""
    options = lit_config.options
    tests = selection.matching(discovered, options)
    if not tests:
        problem = f"filter did not match any tests (of {len(discovered)} discovered).  "
        if not options.allow_empty_runs:
            _refuse(problem + "Use '--allow-empty-runs' to suppress this error.")
        print(
            f"error: {problem}Suppressing error because '--allow-empty-runs' was specified.", file=sys.stderr
        )
    elif options.num_shards and not (tests := selection.shard(tests, lit_config)):
        print(
            "warning: shard does not contain any tests.  Consider decreasing the number of shards.",
            file=sys.stderr,
        )
    selection.apply_marks(tests, options)
    return selection.in_order(tests, options.order)[: options.max_tests]


def plugins_of(tests: Sequence[Test], lit_config: LitConfig) -> tuple[object, ...]:
    """The plugins of all these tests. A toolchain or plugin that does not exist is found out here."""
    configs = {id(test.config): test.config for test in tests}.values()
    plugins = tuple(dict.fromkeys(p for config in configs for p in toolbox_for(config, lit_config).plugins))
    for name in lit_config.options.no_builtin:
        # After a typing error the in-process tool would run, and be taken for the native one.
        if name not in (known := sorted({tool.name for tool in all_tools(plugins)})):
            lit_config.report(
                "warning", f"--no-builtin {name} has no effect; the tools are: {' '.join(known)}"
            )
    return plugins


def _list(tests: Sequence[Test], lit_config: LitConfig) -> None:
    from pylit.report import listing

    options = lit_config.options
    for wanted, render in (
        (options.show_suites, listing.suites),
        (options.show_tests, listing.names),
        (options.show_used_features, listing.used_features),
    ):
        if wanted:
            console.write(render(tests))


def _execute(
    selected: Sequence[Test],
    discovered: Sequence[Test],
    reporters: Sequence[Reporter],
    lit_config: LitConfig,
    signals: Sequence[int],
) -> None:
    options, failures = lit_config.options, 0
    workers = min(options.workers or usable_cpus(), len(selected), most_workers())
    deadline = time.monotonic() + (options.max_time or float("inf"))

    def reason_to_stop() -> str:
        if signals:
            return "interrupted by user"
        if options.max_failures and failures >= options.max_failures:
            return "reached maximum number of test failures"
        return "reached timeout" if time.monotonic() >= deadline else ""

    with Pool(selected, lit_config, workers) as pool:
        for reporter in reporters:
            reporter.start(selected, discovered, workers)
        for test in pool.run(selected, lambda: bool(reason_to_stop())):
            failures += test.isFailure()
            for reporter in reporters:
                reporter.test_finished(test)
        if reason := reason_to_stop():
            print(f"warning: {reason}, skipping remaining tests", file=sys.stderr)


def _settle(selected: list[Test], discovered: list[Test]) -> tuple[list[Test], list[Test]]:
    """Give a result to the tests that did not run, and let GoogleTest split its shards into their tests."""
    for tests, code in ((selected, results.SKIPPED), (discovered, results.EXCLUDED)):
        for test in tests:
            test.result = test.result or Result(code)
    formats = {type(test.config.test_format) for test in discovered}
    for split in {getattr(kind, "post_process_shard_results", None) for kind in formats}:
        if split is not None:
            selected, discovered = split(selected, discovered)
    return selected, discovered


def _exit_code(tests: Sequence[Test], lit_config: LitConfig) -> int:
    if lit_config.numErrors:
        print(f"\n{lit_config.numErrors} error(s) in tests", file=sys.stderr)
        return 2
    if lit_config.numWarnings:
        print(f"\n{lit_config.numWarnings} warning(s) in tests", file=sys.stderr)
    failed = any(test.isFailure() for test in tests)
    if failed and lit_config.options.ignore_fail:
        print("\nExiting with status 0 instead of 1 because '--ignore-fail' was specified.", file=sys.stderr)
        return 0
    return int(failed)


def usable_cpus() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _signals_noted() -> Iterator[list[int]]:
    """Collect requests to end, so that the run can stop between two steps and still write its reports."""
    received: list[int] = []
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # Under nohup, SIGHUP stays ignored.
    heeded = [
        n for n in numbers if n in (signal.SIGINT, signal.SIGTERM) or signal.getsignal(n) != signal.SIG_IGN
    ]
    before = {n: signal.signal(n, lambda number, _: received.append(number)) for n in heeded}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _refuse(message: str) -> None:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)
