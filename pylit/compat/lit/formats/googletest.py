"""GoogleTest programs. Each runs in a few shards, and its cases are then reported one by one."""

from __future__ import annotations

import contextlib
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from pylit import system
from pylit.results import (
    EXCLUDED,
    FAIL,
    PASS,
    SKIPPED,
    TIMEOUT,
    UNRESOLVED,
    UNSUPPORTED,
    XFAIL,
    XPASS,
    Result,
)
from pylit.suite.config import TestingConfig
from pylit.suite.formats import PathInSuite, TestFormat
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test, TestSuite

from .. import util
from .base import OUTPUT_LIMIT

_LARGEST_SHARD = 512
_NOT_DISCOVERED = "failed_to_discover_tests_from_gtest"

_NOT_RUN = "The program lists this case, but did not run it when it was asked to\n"

_Name = tuple[str, str]  # a case's group, and its own name


class _Shard(Test):
    """One run of a program: all of its cases, or the part with this index."""

    part: tuple[int, int] | None = None  # index, total
    names: Sequence[_Name] = ()
    siblings: Sequence[_Shard] = ()
    """All shards of the program."""
    named_cases: dict[_Name, Test] | None = None
    """They are made only if the command line has filters or marks, which may name them."""

    def cases(self) -> Sequence[Test]:
        if self.named_cases is None:
            self.named_cases = {name: self.new_case(name) for name in self.names}
        return list(self.named_cases.values())

    def new_case(self, name: _Name) -> Test:
        return Test(self.suite, (*self.path_in_suite[:-2], *name), self.config, self.file_path)

    def chosen_names(self) -> list[_Name] | None:
        """None unless a filter has left out some case of the program, which undoes its own sharding."""
        if all(case.is_chosen for shard in self.siblings for case in (shard.named_cases or {}).values()):
            return None
        return [name for name, case in (self.named_cases or {}).items() if case.is_chosen]

    def judge(self, name: _Name, result: Result) -> None:
        """Apply the marks that the command line has put on this one case."""
        if self.named_cases and name in self.named_cases:
            self.named_cases[name].for_one_run().setResult(result)


class _ShardResult(Result):
    cases: Sequence[tuple[_Name, Result]] = ()
    is_unexplained = False
    """The program failed for more than its cases, as when a sanitizer finds a leak at exit."""


class GoogleTest(TestFormat):
    def __init__(
        self,
        test_sub_dirs: str,
        test_suffix: str,
        run_under: Sequence[str] | str = (),
        test_prefix: str | None = None,
    ) -> None:
        self.test_sub_dirs = str(test_sub_dirs).split(";")
        extension = ".exe" if system.NAME in ("windows", "cygwin") else ""
        self.test_suffixes = {test_suffix + extension, test_suffix + ".py"}
        self.test_prefixes = {test_prefix} if test_prefix else None
        self.run_under = run_under
        self.seen_executables: set[str] = set()
        self._listed: dict[str, list[_Name]] = {}  # by the program's path

    def prepareCmd(self, cmd: list[str]) -> list[str]:
        wrapper = shlex.split(self.run_under) if isinstance(self.run_under, str) else self.run_under
        return [*wrapper, *([sys.executable] if cmd[0].endswith(".py") else []), *cmd]

    def get_num_tests(self, path: str, litConfig: LitConfig, localConfig: TestingConfig) -> int | None:
        command = self.prepareCmd([path, "--gtest_list_tests"])
        try:
            listing = subprocess.check_output(command, env=localConfig.environment, stdin=subprocess.DEVNULL)
        except (OSError, subprocess.CalledProcessError) as error:
            output = getattr(error, "output", b"")
            litConfig.warning(
                f"unable to discover google-tests in {path!r}: {error}. Process output: {output!r}"
            )
            return None
        self._listed[path] = list(_enabled_cases(listing.decode(errors="replace"), localConfig))
        return len(self._listed[path])

    def getTestsInDirectory(
        self,
        testSuite: TestSuite,
        path_in_suite: PathInSuite,
        litConfig: LitConfig,
        localConfig: TestingConfig,
    ) -> Iterator[Test]:
        for sub_dir in self.test_sub_dirs:
            folder = testSuite.getSourcePath((*path_in_suite, sub_dir))
            if not os.path.isdir(folder):
                continue
            for name in util.listdir_files(folder, self.test_suffixes, prefixes=self.test_prefixes):
                yield from self.getTestsForPath(
                    testSuite, (*path_in_suite, sub_dir, name), litConfig, localConfig
                )

    def getTestsForPath(
        self,
        testSuite: TestSuite,
        path_in_suite: PathInSuite,
        litConfig: LitConfig,
        localConfig: TestingConfig,
    ) -> Iterator[Test]:
        program = testSuite.getSourcePath(path_in_suite)
        if os.path.normpath(program) in self.seen_executables:
            litConfig.warning(f"Skip adding {program!r} since it has been added to the test pool")
            return
        self.seen_executables.add(os.path.normpath(program))
        cases = self.get_num_tests(program, litConfig, localConfig)
        if cases is None:
            yield Test(testSuite, (*path_in_suite, _NOT_DISCOVERED), localConfig, program)
            return
        total = _shard_count(cases) if litConfig.gtest_sharding else 1
        names, shards = self._listed.pop(program, []), list[_Shard]()
        for index in range(total):
            place = (str(index), str(total)) if litConfig.gtest_sharding else ()
            shard = _Shard(testSuite, (*path_in_suite, *place), localConfig, program)
            shard.part = (index, total) if place else None
            shard.names, shard.siblings = names[index::total], shards
            shards.append(shard)
        yield from shards

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        if test.config.unsupported:
            return Result(UNSUPPORTED, "Test is unsupported")
        if not isinstance(test, _Shard):
            return Result(FAIL, f"{test.getFilePath()} --gtest_list_tests failed")
        if litConfig.noExecute:
            return Result(PASS)
        index = test.part[0] if test.part else 0
        report = f"{test.getFilePath()}-{os.getpid()}-{index}.json"
        try:
            return self._run(test, litConfig, report)
        finally:
            with contextlib.suppress(OSError):
                os.remove(report)

    def _run(self, shard: _Shard, litConfig: LitConfig, report_path: str) -> Result:
        chosen = shard.chosen_names()
        variables = _variables(shard, chosen, litConfig, report_path)
        command = self.prepareCmd([shard.getFilePath()])

        def header() -> str:
            settings = " ".join(f"{name}={value}" for name, value in variables.items())
            return f"Script(shard):\n--\n{settings} {' '.join(command)}\n--\n"

        try:
            log, _, code = util.executeCommand(
                [*litConfig.valgrindArgs, *command],
                env={**shard.config.environment, **variables},
                timeout=litConfig.timeout_for(shard.config),
                redirect_stderr=True,
                output_limit=OUTPUT_LIMIT,
            )
        except util.ExecuteCommandTimeoutException as timeout:
            return Result(TIMEOUT, header() + _whole_log(timeout.out, timeout.exitCode) + timeout.msg)
        try:
            with open(report_path, encoding="utf-8", errors="replace") as file:
                report = json.load(file, strict=False)
        except (OSError, ValueError) as error:
            fault = "does not exist" if isinstance(error, OSError) else "is malformed"
            return Result(FAIL, f"{header()}{_whole_log(log, code)}shard JSON output {fault}: {report_path}")

        if variables["GTEST_SHUFFLE"] == "1" and "random_seed" in report:
            variables["GTEST_RANDOM_SEED"] = report["random_seed"]
        cases = list(_cases(report, " ".join(command)))
        # Failed cases end a program with 1. Excusing them must not hide a leak or a crash.
        is_unexplained = code not in (0, 1) or (code == 1 and not any(x.code.isFailure for _, x in cases))
        if chosen is not None:  # A program may ignore its filter, or misread it.
            reported = dict(cases)
            cases = [(name, reported.get(name) or Result(UNRESOLVED, _NOT_RUN)) for name in chosen]
        for name, case in cases:
            shard.judge(name, case)
        details = "".join(_with_log(name, case, log) for name, case in cases if case.code.isFailure)
        result = _ShardResult(FAIL if is_unexplained or details else PASS)
        result.is_unexplained = is_unexplained
        result.cases = cases
        if result.code is FAIL:
            result.output = f"{header()}\n{details}{_whole_log(log, code) if is_unexplained else ''}"
        return result

    @staticmethod
    def post_process_shard_results(
        selected_tests: list[Test], discovered_tests: list[Test]
    ) -> tuple[list[Test], list[Test]]:
        """Put each shard's cases in its place, for the summary and the reports."""
        parts = {test: _split(test) for test in discovered_tests}
        return (
            [part for test in selected_tests for part in parts[test]],
            [part for test in discovered_tests for part in parts[test]],
        )


def _split(shard: Test) -> list[Test]:
    result = shard.result
    if not isinstance(shard, _Shard) or not isinstance(result, _ShardResult) or result.code is TIMEOUT:
        return [shard]
    tests, start = [], result.start or 0
    for name, case in result.cases:
        test = shard.new_case(name)
        test.result, case.start, case.pid = case, start, result.pid
        if result.code is XFAIL and case.code is FAIL:
            case.code = XFAIL
        start += case.elapsed or 0
        tests.append(test)
    for test in (shard.named_cases or {}).values():
        if not test.is_chosen:
            test.result = Result(EXCLUDED)
            tests.append(test)
    if result.is_unexplained or (shard.isFailure() and not any(test.isFailure() for test in tests)):
        tests.append(shard)
    return tests


def _enabled_cases(listing: str, config: TestingConfig) -> Iterator[_Name]:
    """In the order in which the program deals them out to its shards."""
    runs_disabled = config.environment.get("GTEST_ALSO_RUN_DISABLED_TESTS", "0") != "0"
    group = ""
    for line in listing.splitlines():
        name = line.partition("  # ")[0].strip()  # The comment shows a parameter.
        if not line.startswith("  "):
            group = name.removesuffix(".")
        elif runs_disabled or "/DISABLED_" not in f"/{group}/{name}":
            yield group, name


def _shard_count(cases: int) -> int:
    """Few shards, since each costs a start of the program, but enough to keep every core busy."""
    size, cores = _LARGEST_SHARD, util.usable_core_count()
    while size > 1 and -(-cases // size) < cores:
        size //= 2
    return -(-cases // size)


def _variables(
    shard: _Shard, chosen: Sequence[_Name] | None, litConfig: LitConfig, report_path: str
) -> dict[str, str]:
    variables = {
        "GTEST_OUTPUT": f"json:{report_path}",
        "GTEST_SHUFFLE": str(int(litConfig.order == "random")),
    }
    if chosen is not None:
        variables["GTEST_FILTER"] = _filter(shard, chosen)
    elif shard.part:
        index, total = shard.part
        variables["GTEST_TOTAL_SHARDS"] = os.environ.get("GTEST_TOTAL_SHARDS", str(total))
        variables["GTEST_SHARD_INDEX"] = os.environ.get("GTEST_SHARD_INDEX", str(index))
    return variables


def _filter(shard: _Shard, chosen: Sequence[_Name]) -> str:
    """A variable's size is limited, so this names the cases to leave out where that is shorter."""
    if (
        shard.part is None
        and len(chosen) * 2 > len(shard.names)
        and "GTEST_FILTER" not in shard.config.environment
    ):
        return "-" + ":".join(map(".".join, sorted(set(shard.names).difference(chosen))))
    return ":".join(map(".".join, chosen))


def _whole_log(log: str, code: int) -> str:
    return f"\n{log}\n--\nexit: {code}\n--\n"


def _cases(report: dict[str, Any], command: str) -> Iterator[tuple[_Name, Result]]:
    for group in report.get("testsuites", ()):
        for case in group["testsuite"]:
            script = f"Script:\n--\n{command} --gtest_filter={group['name']}.{case['name']}\n--\n"
            # Old versions of GoogleTest give only a status.
            outcome = case.get("result") or ("SUPPRESSED" if case.get("status") == "NOTRUN" else "COMPLETED")
            if "failures" in case:
                result = Result(FAIL, script + "".join(f"{item['failure']}\n" for item in case["failures"]))
            elif outcome == "SUPPRESSED":
                continue
            elif outcome == "COMPLETED":
                result = Result(PASS)
            elif outcome == "SKIPPED":
                result = Result(SKIPPED, "".join(item.get("message", "") for item in case.get("skipped", ())))
            else:
                result = Result(UNRESOLVED, script + "unresolved test result\n")
            result.elapsed = float(case.get("time", "0").rstrip("s"))
            yield (group["name"], case["name"]), result


def _with_log(name: _Name, case: Result, log: str) -> str:
    """A failed case's output, with what the program printed while the case ran."""
    if case.code is XPASS:
        return f"{'.'.join(name)} passed, though --xfail names it\n"
    if case.output == _NOT_RUN:
        return f"{'.'.join(name)}: {_NOT_RUN}"
    _, started, rest = log.partition(f"[ RUN      ] {'.'.join(name)}\n")
    printed = rest.partition("[  FAILED  ] ")[0] if started else ""
    script_end = case.output.index("\n--\n", len("Script:\n--\n")) + len("\n--\n")
    return case.output[:script_end] + (printed and printed + "\n") + case.output[script_end:] + "\n"
