"""The exit code, the log and the reports tell of this run, and of all of it."""

import os
import subprocess

import pytest

TESTS = {"a.test": "RUN: false", "b.test": "RUN: :"}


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
