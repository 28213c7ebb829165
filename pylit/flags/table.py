"""Every flag of pylit's own."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable
from typing import Any

from pylit import results
from pylit.flags import values
from pylit.flags.parser import FlagParser

LEVELS = ("off", "failed", "failed-or-flaky", "all")


class _Settings(argparse.Action):
    """Sets several options at once, so that of two flags that overlap the later one wins."""

    def __call__(
        self, parser: Any, namespace: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        for name, setting in (self.const or {self.dest: value}).items():
            setattr(namespace, name, setting)
            # A test's output cannot be shown without its result.
            if LEVELS.index(namespace.test_output) > LEVELS.index(namespace.print_result_after):
                namespace.test_output = namespace.print_result_after = setting


def build_parser() -> FlagParser:
    parser = FlagParser(
        prog="pylit",
        usage="%(prog)s [-h] [options] TEST_PATH [TEST_PATH ...]",
        description="Run the RUN lines of test files, as LLVM's lit does, with FileCheck built in.",
        epilog="@FILE reads more arguments from FILE, one a line. LIT_OPTS adds flags after all the others.",
    )
    add = parser.add_argument
    add("paths", nargs="*", metavar="TEST_PATH", help="a test file, or a folder to search for tests")
    add("--version", action="store_true", help="print the version and exit")
    add(
        "-j",
        "--threads",
        "--workers",
        dest="workers",
        type=values.positive,
        metavar="N",
        default=os.environ.get("LIT_MAX_WORKERS"),
        help="run N tests at a time (default: one for each CPU)",
    )
    add(
        "--config-prefix",
        default="lit",
        metavar="NAME",
        help="look for NAME.cfg.py and its kin, not lit.cfg.py",
    )
    add(
        "-D",
        "--param",
        dest="params",
        action="append",
        default=[],
        metavar="NAME=VAL",
        help="a parameter for the configs",
    )
    _add_tools(parser.add_argument_group("tools").add_argument)
    _add_output(parser.add_argument_group("output").add_argument)
    _add_reports(parser.add_argument_group("report files").add_argument)
    _add_execution(parser.add_argument_group("execution").add_argument)
    _add_selection(parser.add_argument_group("selection").add_argument)
    _add_listings(parser.add_argument_group("looking at suites").add_argument)
    parser.end_of_own_flags()
    return parser


_Add = Callable[..., object]


def _add_tools(add: _Add) -> None:
    add(
        "--toolchain",
        metavar="NAME",
        help="use a plugin's in-process tools for opt, llc and the like; 'native' takes them from PATH",
    )
    add("--path", action="append", default=[], help="put this folder first on the tests' PATH")
    add(
        "--no-builtin",
        action="append",
        default=[],
        metavar="NAME",
        help="run NAME from PATH, not the in-process tool",
    )
    add(
        "--plugin",
        action="append",
        default=[],
        metavar="MODULE",
        help="load a plugin from a module or a .py file",
    )
    add(
        "--preload",
        action="append",
        default=[],
        metavar="COMMAND[=MODULE,...]",
        help="start a Python or native command once, and fork it for each call; 'package.*' is a package's "
        "modules",
    )
    add("--no-preload", action="store_true", help="start every program afresh")
    add("--vendor", metavar="DIR", help="write a self-contained copy of pylit into DIR and exit")


def _add_output(add: _Add) -> None:
    def alias(*flags: str, help: str, **settings: object) -> None:
        add(*flags, action=_Settings, nargs=0, const=settings, default=argparse.SUPPRESS, help=help)

    alias(
        "-q",
        "--quiet",
        diagnostic_level="error",
        test_output="off",
        print_result_after="failed",
        terse_summary=True,
        help="print only failures and errors",
    )
    alias(
        "-s",
        "--succinct",
        progress_bar=True,
        print_result_after="failed",
        help="print a progress bar and the failures",
    )
    alias(
        "-v", "--verbose", test_output="failed", help="print the commands and output of each test that fails"
    )
    alias("-vv", "--echo-all-commands", test_output="failed", help="the same as -v")
    alias("-a", "--show-all", test_output="all", help="print the commands and output of every test")
    add(
        "--test-output",
        action=_Settings,
        choices=LEVELS,
        default="off",
        help="whose output to print (default: off)",
    )
    add(
        "--print-result-after",
        action=_Settings,
        choices=LEVELS,
        default="all",
        help="whose result to print (default: all)",
    )
    add(
        "--diagnostic-level",
        choices=("error", "warning", "note"),
        default="note",
        help="the least of the configs' messages to print",
    )
    add(
        "--terse-summary",
        action=argparse.BooleanOptionalAction,
        help="count only the failures in the summary",
    )
    add(
        "--progress-bar", action=argparse.BooleanOptionalAction, help="show progress (default: on a terminal)"
    )
    add(
        "--explain",
        action=argparse.BooleanOptionalAction,
        help="say why each test failed, and how to rerun it (default: on a terminal, unless -q)",
    )
    add(
        "--min-output-interval",
        type=float,
        default=0.0,
        metavar="SECONDS",
        help="redraw the bar at most this often",
    )
    add("--annotations", choices=("github",), help="print a workflow annotation for each failure and finding")
    add("-r", "--relative-paths", action="store_true", help="list tests in the summary by their paths")
    for code in results.ResultCode.all_codes():
        if not code.isFailure:
            add(
                f"--show-{code.name.lower()}",
                dest="shown_codes",
                action="append_const",
                const=code,
                default=[],
                help=f"list the {code.name} tests in the summary",
            )
    add(
        "--time-tests",
        action="store_true",
        help="print the 20 slowest tests and a histogram; =N or =all for another number",
    )
    add("--time-tests-limit", dest="slowest_limit", type=values.slowest, default=20, help=argparse.SUPPRESS)


def _add_reports(add: _Add) -> None:
    def report(*flags: str, help: str) -> None:
        add(*flags, type=values.report_path, metavar="FILE", help=help)

    report("-o", "--output", help="write a JSON report")
    report("--xunit-xml-output", help="write a JUnit XML report")
    report("--html-report", help="write a page that shows the run and explains its failures")
    report("--resultdb-output", help="write a LUCI ResultDB report")
    report("--time-trace-output", help="write a Chrome trace of the workers")
    add(
        "--report-failures-only",
        action="store_true",
        help="leave out of the reports the tests that did not fail",
    )
    add(
        "--use-unique-output-file-name",
        action="store_true",
        help="put a random part in each report's file name",
    )
    add("--skip-test-time-recording", action="store_true", help="do not write .lit_test_times.txt")


def _add_execution(add: _Add) -> None:
    add(
        "--timeout",
        type=values.non_negative,
        metavar="SECONDS",
        help="the most that one test may take; 0 is no limit",
    )
    add(
        "--max-time",
        type=values.positive,
        metavar="SECONDS",
        help="the most that the run may take; the rest are skipped",
    )
    add("--max-failures", type=values.positive, metavar="N", help="stop after N failures")
    add(
        "--max-retries-per-test",
        type=values.positive,
        metavar="N",
        help="retry a failing test, unless it or its config says otherwise",
    )
    add(
        "--repeat",
        type=values.positive,
        default=1,
        metavar="N",
        help="run each test N times, to find flaky ones",
    )
    add("--watch", action="store_true", help="go on, and rerun the tests that each change affects")
    add(
        "--debugger",
        type=values.command,
        metavar="COMMAND",
        help="after the run, run the tool that failed first under COMMAND, such as gdb",
    )
    add("--ignore-fail", action="store_true", help="exit with 0 even if tests fail")
    add("--allow-empty-runs", action="store_true", help="exit with 0 if the filters leave no test")
    add("--no-execute", action="store_true", help="run nothing, and report PASS")
    add(
        "--update-tests",
        action="store_true",
        help="rewrite the expectations of failing tests from what their commands print",
    )
    add(
        "--pass-env",
        action="append",
        default=[],
        metavar="NAME",
        help="let tests see this environment variable",
    )
    add("--per-test-coverage", action="store_true", help="give each RUN line its own LLVM_PROFILE_FILE")
    add(
        "--gtest-sharding",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="split each GoogleTest binary into shards",
    )
    add("--vg", action="store_true", help="run bash scripts and GoogleTest binaries under valgrind")
    add("--vg-leak", action="store_true", help="with --vg, also check for leaks")
    add("--vg-arg", action="append", default=[], metavar="ARG", help="one more argument for valgrind")


def _add_selection(add: _Add) -> None:
    def with_variable(
        flag: str, parse: Callable[[str], object], metavar: str, help: str, default: str | None = None
    ) -> None:
        variable = "LIT_" + flag[2:].upper().replace("-", "_")
        add(
            flag,
            type=parse,
            metavar=metavar,
            default=os.environ.get(variable) or default,
            help=f"{help} [{variable}]",
        )

    with_variable("--filter", values.regex, "REGEX", "run only the tests whose names match")
    with_variable("--filter-out", values.regex, "REGEX", "leave out the tests whose names match")
    add("--filter-failed", action="store_true", help="run only the tests that failed last time")
    add("--max-tests", type=values.positive, metavar="N", help="run only the first N tests")
    add(
        "--order",
        choices=("lexical", "random", "smart"),
        default="smart",
        help="smart, the default, starts with failed, then slow tests",
    )
    add("--shuffle", dest="order", action="store_const", const="random", help="the same as --order=random")
    add(
        "-i",
        "--incremental",
        dest="order",
        action="store_const",
        const="smart",
        help="the same as --order=smart",
    )
    with_variable("--xfail", values.names, "A;B", "expect these tests to fail", "")
    with_variable(
        "--xfail-not", values.names, "A;B", "expect these tests to pass, whatever else says XFAIL", ""
    )
    add(
        "--xfail-from",
        type=values.names_in,
        action="extend",
        default=[],
        metavar="FILE",
        help="expect the tests that FILE names, one a line, to fail",
    )
    add("--exclude-xfail", action="store_true", help="do not run the tests that are expected to fail")
    with_variable("--unsupported", values.names, "A;B", "mark these tests UNSUPPORTED", "")
    with_variable(
        "--unsupported-not", values.names, "A;B", "run these tests, whatever else says UNSUPPORTED", ""
    )
    with_variable("--num-shards", values.positive, "M", "split the tests into M shards")
    with_variable("--run-shard", values.positive, "N", "run shard N, from 1 to M")


def _add_listings(add: _Add) -> None:
    add("--show-suites", action="store_true", help="list the suites and exit")
    add("--show-tests", action="store_true", help="list the tests and exit")
    add("--show-used-features", action="store_true", help="list the features that tests name and exit")
    add("--show-shells", action="store_true", help="list the tests that need real bash, and why, and exit")
    add("--debug", action="store_true", help="say which configs are loaded")
