"""The exit code, the log and the reports tell of this run, and of all of it."""

import json
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest

TESTS = {"a.test": "RUN: false", "b.test": "RUN: :"}
REPORTS = {
    "--output": "../r.json",
    "--xunit-xml-output": "../r.xml",
    "--html-report": "../r.html",
    "--resultdb-output": "../r.db",
    "--time-trace-output": "../r.trace",
}


def with_reports(project, *arguments):
    """The exit code, and what each report holds afterwards."""
    done = project.call("pylit", *map("=".join, REPORTS.items()), *arguments)
    assert "Traceback" not in done.stderr, done.stderr
    return done.returncode, [(project.root / path).read_text("utf-8") for path in REPORTS.values()]


@pytest.mark.parametrize(("flag", "code"), [("--max-failures=1", 1), ("--ignore-fail", 0)])
def test_a_log_that_nobody_reads_changes_nothing_else(project, flag, code):
    project.lit_suite(TESTS, "lit_config.warning('a warning'); print('hello', flush=True)")
    reading, writing = os.pipe()
    os.close(reading)
    command = ["pylit", "-j1", flag, "-o", project.report, "."]
    done = project.call(*command, capture_output=False, stdout=writing, stderr=writing)
    os.close(writing)
    assert (done.returncode, project.reported()["a.test"]["code"]) == (code, "FAIL")


def test_a_config_may_wrap_stdout_anew(project):
    project.lit_suite(TESTS, "import io; sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')")
    assert "FAIL: suite :: a.test" in project.pylit().stdout


@pytest.mark.posix("non-blocking pipes")
def test_a_non_blocking_pipe_gets_the_whole_log(project):
    loud = """
        class Loud(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                return lit.Test.FAIL, "\\x01" * 3_000_000
        config.test_format = Loud()
    """
    project.lit_suite({"a.test": ""}, loud)
    done = project.pylit("-v", preexec_fn=lambda: os.set_blocking(1, False))
    assert done.stdout.count("\x01") == 3_000_000
    assert done.stdout.endswith("Failed: 1 (100.00%)\n")


def test_a_log_on_the_null_device(project):
    run = project.lit_suite(TESTS).pylit(
        capture_output=False, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    assert (run.code, run.stderr) == (1, "")


@pytest.mark.posix("/dev/full")
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs /dev/full")
@pytest.mark.parametrize(("argument", "code"), [("a.test", 1), ("b.test", 2), ("--show-tests", 2)])
def test_a_log_on_a_full_disk_is_an_error(project, argument, code):
    with open("/dev/full", "wb") as full:
        run = project.lit_suite(TESTS).pylit(
            argument, capture_output=False, stdout=full, stderr=subprocess.PIPE
        )
    assert (run.code, run.stderr) == (code, "pylit: error: cannot write to stdout: No space left on device\n")


@pytest.mark.parametrize("arguments", ["-Dbroken .", "missing.test", "--filter=none .", "--toolchain=none ."])
def test_a_run_that_cannot_start_fails_and_loses_no_report(project, arguments):
    project.lit_suite(TESTS, "assert 'broken' not in lit_config.params")
    _, reports = with_reports(project, "b.test")
    assert with_reports(project, *arguments.split()) == (2, reports)


@pytest.mark.parametrize(
    ("flags", "excluded"), [("--filter=none --allow-empty-runs", 2), ("--num-shards=3 --run-shard=3", 0)]
)
def test_an_empty_run_writes_reports_of_its_own(project, flags, excluded):
    assert with_reports(project.lit_suite(TESTS), "b.test")[0] == 0
    code, (report, junit, *_) = with_reports(project, *flags.split(), ".")
    assert (code, json.loads(report)["tests"]) == (0, [])
    assert [case[0].tag for case in ElementTree.fromstring(junit).iter("testcase")] == ["skipped"] * excluded


def test_a_failure_is_remembered_until_its_test_runs_again(project):
    project.lit_suite({**TESTS, "c.test": "RUN: pylit --ignore-fail %S/a.test"})
    assert project.pylit("c.test").code == 0  # Another run began and ended during this one.
    assert project.pylit("--no-execute").code == 0
    assert project.pylit("--filter-failed").statuses == {"a.test": "FAIL"}


def test_a_shard_reruns_all_of_its_own_failures(project):
    project.lit_suite({f"{name}.test": "RUN: false" for name in "abcd"})
    shard = ("--num-shards=2", "--run-shard=1")
    failures = {"a.test": "FAIL", "c.test": "FAIL"}
    assert project.pylit(*shard).statuses == failures
    assert project.pylit(*shard, "--filter-failed").statuses == failures


def test_what_one_shard_mends_moves_no_failure_out_of_another(project):
    project.lit_suite({f"{name}.test": "RUN: false" for name in "abcd"}).pylit()
    project.write({f"{name}.test": "RUN: :" for name in "acd"})
    first, second = (project.pylit("--filter-failed", "--num-shards=2", f"--run-shard={n}") for n in (1, 2))
    assert first.statuses == {"a.test": "PASS", "c.test": "PASS"}
    assert second.statuses == {"b.test": "FAIL", "d.test": "PASS"}


def test_a_failure_is_remembered_under_an_odd_name(project):
    failures = dict.fromkeys([" a.test", "b\N{LINE SEPARATOR}c.test", "d  e.test"], "FAIL")
    project.lit_suite(dict.fromkeys(failures, "RUN: false")).pylit()
    assert project.pylit("--filter-failed").statuses == failures


def with_format(project, tests):
    """Each test is Python code that may change `result`."""
    config = """
        class Code(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                names = {}
                exec("import decimal; from lit.Test import *; result = Result(PASS)", names)
                exec(open(test.getSourcePath()).read(), names)
                return names["result"]
        config.test_format = Code()
    """
    return project.lit_suite(tests, config)


def test_any_number_is_a_metric_and_any_text_a_micro_results_output(project):
    code = r"""
        result.addMetric("time", RealMetricValue(decimal.Decimal("1.5")))
        result.addMetric("ratio", RealMetricValue(decimal.Decimal("NaN")))
        result.addMicroResult("bytes", Result(PASS, b"a\xff"))
        result.addMicroResult("none", Result(PASS, None))
    """
    exit_code, reports = with_reports(with_format(project, {"a.test": code}), ".")
    assert exit_code == 0 and all(reports)
    first, _, whole = json.loads(reports[0])["tests"]
    assert (first["output"], whole["metrics"]) == ("a\ufffd", {"time": 1.5, "ratio": None})


def test_a_reporter_that_fails_spares_the_other_tests_and_reports(project):
    tests = {"a.test": "result.metrics['size'] = 3", "b.test": "result.code = FAIL"}
    done = with_format(project, tests).pylit("-j1", "--xunit-xml-output=../r.xml")
    assert done.code == 2
    assert "cannot report suite :: a.test: AttributeError" in done.stderr
    assert "Failed: 1 (50.00%)" in done.stdout
    assert ElementTree.parse(project.root / "../r.xml").find("testsuite").get("failures") == "1"


def test_the_summary_counts_each_status_of_one_label(project):
    tests = {"a.test": "result.code = ResultCode('CRASH', 'Failed', True)", "b.test": "result.code = FAIL"}
    assert with_format(project, tests).pylit().stdout.count("Failed: 1 (50.00%)") == 2


@pytest.mark.parametrize("command", ["::stop-commands::x", "  ::error::forged", "a ##[error]forged"])
def test_a_tests_output_gives_github_no_command(project, command):
    with_format(project, {"a.test": f"result.code, result.output = FAIL, {command!r}"})
    log = project.pylit("-v", "--explain", "--annotations=github").stdout
    obeyed = re.sub(r"(?ms)^::stop-commands::(\w{32})$.*?^::\1::$", "", log)
    assert f"\n{command}\n" in log
    (line,) = (line for line in obeyed.splitlines() if line.lstrip().startswith("::") or "##[" in line)
    assert line.startswith("::error file=a.test,")


@pytest.mark.parametrize("flag", ["--lint", "--time-tests"])
def test_a_tests_name_or_line_gives_github_no_command(project, flag):
    project.lit_suite({"##[error]a.test": "RUN: :\nRUN : echo ##[error]b"})
    log = project.pylit(flag, "--annotations=github").stdout
    obeyed = re.sub(r"(?ms)^::stop-commands::(\w{32})$.*?^::\1::$", "", log)
    assert "##[error]" in log
    assert [line for line in obeyed.splitlines() if "##[" in line and not line.startswith("::warning ")] == []


def test_a_file_of_arguments_as_people_save_it(project):
    arguments = b"\xef\xbb\xbf--time-tests=1\r\n-Dname=\xff\r\n--plugin=more.py\r\n--more\r\n\r\nb.test"
    plugin = """
        import pylit
        @pylit.hookimpl
        def pylit_add_options(parser):
            parser.add_argument("--more", action="store_true")
    """
    project.lit_suite({**TESTS, "arguments": arguments, "more.py": plugin})
    done = project.call("pylit", "@arguments")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Slowest Tests (1 of 1)" in done.stdout


@pytest.mark.parametrize(
    ("argument", "problem"),
    [
        ("@loop", "@loop includes itself"),
        ("@missing", "cannot read 'missing'"),
        ("--xunit-xml-output=", "the path is empty"),
        ("--filter=a{99999999999999999999}", "invalid regular expression"),
    ],
)
def test_a_bad_argument_is_named(project, argument, problem):
    done = project.lit_suite({"b.test": "RUN: :", "loop": "@loop"}).pylit(argument)
    assert done.code == 2 and problem in done.stderr
