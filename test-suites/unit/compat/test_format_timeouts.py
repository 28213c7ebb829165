"""Custom formats that run programs, or set time limits of their own."""

import pytest

pytestmark = pytest.mark.posix("sh, and workers that are forked")

RUNS_WITH_SH = """
    class Format(lit.formats.FileBasedTest):
        def execute(self, test, lit_config):
            limit = test.config.maxIndividualTestTime
            try:
                out, err, _ = lit.util.executeCommand(["sh", test.getSourcePath()], timeout=limit)
            except lit.util.ExecuteCommandTimeoutException as timeout:
                return lit.Test.TIMEOUT, f"so far: {timeout.out}"
            return lit.Test.PASS, f"all: {out!r} {err!r}"
    config.test_format = Format()
"""
LIMIT_FROM_THE_TEST = """
    class Format(lit.formats.ShTest):
        def execute(self, test, lit_config):
            if seconds := open(test.getSourcePath()).readline().strip():
                test.config.maxIndividualTestTime = int(seconds)
            return super().execute(test, lit_config)
    config.test_format = Format()
"""


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("echo one >&2; echo two > /dev/stderr", r"all: '' 'one\ntwo\n'"),
        ("(sleep 0.5; echo late) &", r"all: 'late\n' ''"),
    ],
)
def test_a_program_gives_all_of_its_output(run, script, expected):
    assert expected in run(RUNS_WITH_SH, {"a.t": script})


def test_a_program_that_has_the_tests_limit_keeps_its_output_when_the_alarm_is_late(run):
    late = """
    import pylit.system as system, time
    ring, kill = system.call_time, system.kill_trees
    system.call_time = lambda worker: (time.sleep(0.2), ring(worker))
    system.kill_trees = lambda *pids: (time.sleep(0.4), kill(*pids))
    """
    output = run(RUNS_WITH_SH + late, {"a.t": "echo begun; sleep 100"}, "--timeout=1", status=1)
    assert "so far: begun" in output


@pytest.mark.parametrize("flags", [[], ["--timeout=200"]])
def test_a_format_may_shorten_the_limit_of_one_test(run, flags):
    files = {"a.t": "1\nRUN: sleep 20", "b.t": "1\nRUN: :", "c.t": "\nRUN: sleep 1.5"}
    output = run(LIMIT_FROM_THE_TEST, files, "--order=lexical", *flags, status=1)
    assert "TIMEOUT: suite :: a.t" in output
    assert "Reached timeout of 1 seconds" in output
    assert "PASS: suite :: c.t" in output


def test_a_format_may_lengthen_the_limit_of_one_test(run):
    files = {"a.t": "200\nRUN: sleep 1.5", "b.t": "\nRUN: sleep 20"}
    output = run(LIMIT_FROM_THE_TEST, files, "--order=lexical", "--timeout=1", status=1)
    assert "PASS: suite :: a.t" in output
    assert "TIMEOUT: suite :: b.t" in output


@pytest.mark.parametrize(
    "step",
    [
        "super().execute(test, lit_config)",
        "lit.util.executeCommand(['sleep', '0.4'], timeout=test.config.maxIndividualTestTime)",
    ],
)
def test_each_step_of_a_format_has_the_full_time(run, step):
    config = f"""
    class Format(lit.formats.ShTest):
        def execute(self, test, lit_config):
            for _ in range(9):
                {step}
            return lit.Test.PASS, ""
    config.test_format = Format()
    """
    assert "PASS: suite :: a.t" in run(config, {"a.t": "RUN: sleep 0.4"}, "--timeout=3")


def test_a_negative_limit_is_none(run):
    config = """
        config.maxIndividualTestTime = -1
        lit.util.executeCommand(["sleep", "0.2"], timeout=-1)
    """
    assert "PASS: suite :: a.t" in run(config, {"a.t": "RUN: sleep 0.2"})


def test_a_child_that_a_format_keeps_for_a_later_test_has_its_own_status(project):
    config = """
        import subprocess
        class Format(lit.formats.FileBasedTest):
            children = []
            def execute(self, test, lit_config):
                self.children.append(subprocess.Popen(["sh", "-c", "exit 3"]))
                os.waitid(os.P_PID, self.children[-1].pid, os.WEXITED | os.WNOWAIT)
                return lit.Test.PASS, str([child.wait() for child in self.children[:-1]])
        config.test_format = Format()
    """
    run = project.lit_suite({"a.test": "", "b.test": ""}, config).pylit("-j1", "--order=lexical", ".")
    assert run.tests["b.test"]["output"] == "[3]"
