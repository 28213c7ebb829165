"""`pylit.run` and `pylit.Runner`."""

import contextlib
import os
import signal
import sys
import time

import psutil
import pytest

import pylit


def test_results_come_back_and_the_host_keeps_its_modules(project):
    files = {"a.test": "RUN: test %answer = 42", "b.test": "RUN: false", "c.test": "REQUIRES: x\nRUN: :"}
    project.lit_suite(files, "config.substitutions.append(('%answer', lit_config.params['answer']))")
    before = {name: module for name, module in sys.modules.items() if name.partition(".")[0] == "lit"}
    run = pylit.run(project.root, params={"answer": 42}, workers=1)
    assert [(test.name, test.status) for test in run.tests] == [
        ("suite :: a.test", "PASS"),
        ("suite :: b.test", "FAIL"),
        ("suite :: c.test", "UNSUPPORTED"),
    ]
    assert [test.path for test in run.failures] == [str(project.root / "b.test")]
    assert "Exit Code: 1" in run.failures[0].output
    assert (bool(run), run.exit_code) == (False, 1)
    assert {name: module for name, module in sys.modules.items() if name.partition(".")[0] == "lit"} == before


def test_flags_apply(project):
    project.write({"a.t": "RUN: :", "b.t": "RUN: false"})
    run = pylit.run([project.root], args=["--filter=a.t"])
    assert run
    assert [test.status for test in run.tests] == ["PASS"]


def test_a_run_that_cannot_start_raises(project):
    with pytest.raises(pylit.RunError, match="no such file"):
        pylit.run(project.root / "missing")
    with pytest.raises(pylit.RunError, match="NameError"):
        pylit.run(project.write({"lit.cfg": "nope"}).root)


def test_a_runner_finds_tests_and_reads_each_afresh(project):
    project.lit_suite({"a.test": "XFAIL: *\nRUN: false", "b.test": "REQUIRES: gpu\nRUN: false"})
    with contextlib.closing(pylit.Runner(["--filter=test"])) as runner:
        tests = runner.find(project.root)
        assert [test.name for test in tests] == ["suite :: a.test", "suite :: b.test"]
        assert [runner.run(project.root, test).status for test in tests] == ["XFAIL", "UNSUPPORTED"]
        project.write({"a.test": "RUN: false", "b.test": "RUN: true"})
        first, second = (runner.run(project.root, test) for test in tests)
        assert (first.status, second.status) == ("FAIL", "PASS")
        assert "`false` exited with status 1" in first.explanation
        with pytest.raises(pylit.RunError, match="no such file"):
            runner.find(project.root / "missing")
        assert runner.run(project.root, tests[1]).status == "PASS"


def test_a_runner_reports_the_error_of_a_config_each_time(project):
    project.lit_suite({"a.test": "RUN: :"}, "lit_config.error('no compiler')")
    with contextlib.closing(pylit.Runner()) as runner:
        for path in (project.root, project.root, project.root / "a.test"):
            with pytest.raises(pylit.RunError, match="no compiler"):
                runner.find(path)


def test_a_runner_finds_a_googletest_program_under_each_root(project):
    config = "config.test_format = lit.formats.GoogleTest('.', 'Tests')"
    project.lit_suite({"sub/OneTests.py": "print('Core.', '  A', sep='\\n')"}, config)
    with contextlib.closing(pylit.Runner()) as runner:
        assert [len(runner.find(root)) for root in (project.root / "sub", project.root)] == [1, 1]


HOSTS = {
    "pytest": ["pytest", "-pno:cacheprovider"],
    "run": [sys.executable, "-c", "import pylit; pylit.run('.')"],
}


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.posix("signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_nothing_outlives_the_host(project, host, name):
    number = getattr(signal, name)
    noted = project.lit_suite({"a.test": "RUN: sh -c 'echo $$ > pid; exec sleep 600'"}).root / "pid"
    with psutil.Popen(
        HOSTS[host],
        cwd=project.root,
        env=project.env,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not (noted.exists() and noted.read_text()):
            assert process.poll() is None
            time.sleep(0.02)
        family = [process, *process.children(recursive=True)]
        # Ctrl-C reaches the whole group.
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
        assert psutil.wait_procs(family, timeout=120)[1] == []
