"""The exit code, the log and the reports tell of this run, and of all of it."""

import json
import os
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


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs /dev/full")
@pytest.mark.parametrize(("argument", "code"), [("a.test", 1), ("b.test", 2), ("--show-tests", 2)])
def test_a_log_on_a_full_disk_is_an_error(project, argument, code):
    with open("/dev/full", "wb") as full:
        run = project.lit_suite(TESTS).pylit(
            argument, capture_output=False, stdout=full, stderr=subprocess.PIPE
        )
    assert (run.code, run.stderr) == (code, "pylit: error: cannot write to stdout: No space left on device\n")


@pytest.mark.parametrize("arguments", ["-Dbroken .", "missing.test", "--filter=none .", "--toolchain=none ."])
def test_a_run_that_cannot_start_leaves_no_earlier_results(project, arguments):
    project.lit_suite(TESTS, "assert 'broken' not in lit_config.params")
    assert with_reports(project, "b.test")[0] == 0
    assert with_reports(project, *arguments.split()) == (2, [""] * 5)


@pytest.mark.posix("SIGKILL")
def test_a_killed_run_leaves_no_earlier_results(project):
    config = "import os; config.substitutions.append(('%runner', str(os.getpid())))"
    project.lit_suite({**TESTS, "c.test": "RUN: sh -c 'kill -9 %runner'"}, config)
    project.env["TMPDIR"] = str(project.root.parent)
    assert with_reports(project, "b.test")[0] == 0
    assert with_reports(project, "c.test") == (-9, [""] * 5)


@pytest.mark.parametrize(
    ("flags", "excluded"), [("--filter=none --allow-empty-runs", 2), ("--num-shards=3 --run-shard=3", 0)]
)
def test_an_empty_run_writes_reports_of_its_own(project, flags, excluded):
    assert with_reports(project.lit_suite(TESTS), "b.test")[0] == 0
    code, (report, junit, *_) = with_reports(project, *flags.split(), ".")
    assert (code, json.loads(report)["tests"]) == (0, [])
    assert [case[0].tag for case in ElementTree.fromstring(junit).iter("testcase")] == ["skipped"] * excluded


def test_only_a_run_empties_a_file_and_only_a_report(project):
    _, reports = with_reports(project.lit_suite(TESTS), ".")
    for flag in ("--show-tests", "--lint", "--use-unique-output-file-name"):
        assert with_reports(project, flag, "b.test") == (0, reports)
    project.write({"../r.json": '{"mine": 1}'})
    assert with_reports(project, "missing.test")[1][0] == '{"mine": 1}'


def test_a_failure_is_remembered_until_its_test_runs_again(project):
    project.lit_suite({**TESTS, "c.test": "RUN: pylit --ignore-fail %S/a.test"})
    assert project.pylit("c.test").code == 0  # Another run began and ended during this one.
    assert project.pylit("--no-execute").code == 0
    assert project.pylit("--filter-failed").statuses == {"a.test": "FAIL"}
