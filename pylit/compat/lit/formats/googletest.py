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
from pylit.garbage import no_collections
from pylit.results import FAIL, PASS, SKIPPED, TIMEOUT, UNRESOLVED, UNSUPPORTED, Result
from pylit.suite.config import TestingConfig
from pylit.suite.formats import PathInSuite, TestFormat
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test, TestSuite

from .. import util
from ._shards import Name, Shard, ShardResult, enabled_cases, filter_for, shard_count, split
from .base import OUTPUT_LIMIT

_NOT_DISCOVERED = "failed_to_discover_tests_from_gtest"

_FIXTURE_FAILED = ": SetUpTestSuite or TearDownTestSuite"
_NOT_RUN = "The program lists this case, but did not run it when it was asked to\n"


class GoogleTest(TestFormat):
    def __init__(
        self,
        test_sub_dirs: str,
        test_suffix: str,
        run_under: Sequence[str] | str = (),
        test_prefix: str | None = None,
    ) -> None:
        self.test_sub_dirs = str(test_sub_dirs).split(";")
        self.test_suffixes = {test_suffix + system.PROGRAM_SUFFIX, test_suffix + ".py"}
        self.test_prefixes = {test_prefix} if test_prefix else None
        self.run_under = run_under
        self.seen_executables: set[str] = set()
        self._listed: dict[str, list[Name]] = {}  # by the program's path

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
        self._listed[path] = list(enabled_cases(listing.decode(errors="replace"), localConfig))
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
        total = shard_count(cases, bool(litConfig.options.num_shards)) if litConfig.gtest_sharding else 1
        names, shards = self._listed.pop(program, []), list[Shard]()
        for index in range(total):
            place = (str(index), str(total)) if litConfig.gtest_sharding else ()
            shard = Shard(testSuite, (*path_in_suite, *place), localConfig, program)
            shard.part = (index, total) if place else None
            shard.names, shard.siblings = names[index::total], shards
            shards.append(shard)
        yield from shards

    def execute(self, test: Test, litConfig: LitConfig) -> Result:
        if test.config.unsupported:
            return Result(UNSUPPORTED, "Test is unsupported")
        if not isinstance(test, Shard):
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

    def _run(self, shard: Shard, litConfig: LitConfig, report_path: str) -> Result:
        chosen = shard.chosen_names()
        variables = _variables(shard, chosen, litConfig, report_path)
        command = self.prepareCmd([shard.getFilePath()])

        def header() -> str:
            settings = " ".join(f"{name}={value}" for name, value in variables.items())
            return f"Script(shard):\n--\n{settings} {' '.join(command)}\n--\n"

        limit = litConfig.timeout_for(shard.config)
        try:
            log, _, code = util.executeCommand(
                [*litConfig.valgrindArgs, *command],
                env={**shard.config.environment, **variables},
                timeout=limit,
                redirect_stderr=True,
                output_limit=OUTPUT_LIMIT,
            )
        except util.ExecuteCommandTimeoutException as timeout:
            log = _whole_log(timeout.out, timeout.exitCode)
            return Result(TIMEOUT, f"{header()}{log}Reached timeout of {limit:g} seconds")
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
            cases += [(name, case) for name, case in reported.items() if not name[1]]  # outside any case
        for name, case in cases:
            shard.judge(name, case)
        details = "".join(_with_log(name, case, log) for name, case in cases if case.code.isFailure)
        if code and not details and _FIXTURE_FAILED in log:  # Old versions leave that out of the report.
            is_unexplained = True
        result = ShardResult(FAIL if is_unexplained or details else PASS)
        result.is_unexplained = is_unexplained
        result.cases = [(name, case.code, case.output, case.elapsed) for name, case in cases]
        if result.code is FAIL:
            result.output = f"{header()}\n{details}{_whole_log(log, code) if is_unexplained else ''}"
        return result

    @staticmethod
    def post_process_shard_results(
        selected_tests: list[Test], discovered_tests: list[Test]
    ) -> tuple[list[Test], list[Test]]:
        """Put each shard's cases in its place, for the summary and the reports."""
        with no_collections():
            parts = {test: split(test) for test in discovered_tests}
        return (
            [part for test in selected_tests for part in parts[test]],
            [part for test in discovered_tests for part in parts[test]],
        )


def _variables(
    shard: Shard, chosen: Sequence[Name] | None, litConfig: LitConfig, report_path: str
) -> dict[str, str]:
    variables = {
        "GTEST_OUTPUT": f"json:{report_path}",
        "GTEST_SHUFFLE": str(int(litConfig.order == "random")),
    }
    if chosen is not None:
        variables["GTEST_FILTER"] = filter_for(shard, chosen)
    elif shard.part:
        index, total = shard.part
        variables["GTEST_TOTAL_SHARDS"] = os.environ.get("GTEST_TOTAL_SHARDS", str(total))
        variables["GTEST_SHARD_INDEX"] = os.environ.get("GTEST_SHARD_INDEX", str(index))
    return variables


def _whole_log(log: str, code: int) -> str:
    return f"\n{log}\n--\nexit: {code}\n--\n"


def _cases(report: dict[str, Any], command: str) -> Iterator[tuple[Name, Result]]:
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


def _with_log(name: Name, case: Result, log: str) -> str:
    """A failed case's output, with what the program printed while the case ran."""
    if case.code is not FAIL:
        return f"{case.code.name}: {'.'.join(name)}\n{case.output}"
    _, started, rest = log.partition(f"[ RUN      ] {'.'.join(name)}\n")
    printed = rest.partition("[  FAILED  ] ")[0] if started else ""
    script_end = case.output.index("\n--\n", len("Script:\n--\n")) + len("\n--\n")
    return case.output[:script_end] + (printed and printed + "\n") + case.output[script_end:] + "\n"
