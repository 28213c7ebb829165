"""`pylit.run` and `pylit.Runner`."""

import contextlib
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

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


def test_a_runner_finds_the_tests_that_are_there_now(project):
    project.lit_suite({"a.test": "RUN: :", "b.test": "RUN: :"})
    with contextlib.closing(pylit.Runner()) as runner:
        assert [runner.run(project.root, test).status for test in runner.find(project.root)] == ["PASS"] * 2
        (project.write({"c.test": "RUN: false"}).root / "b.test").unlink()
        results = [runner.run(project.root, test) for test in runner.find(project.root)]
    assert {x.name: x.status for x in results} == {"suite :: a.test": "PASS", "suite :: c.test": "FAIL"}


def test_a_runner_leaves_out_what_the_filters_drop(project):
    project.lit_suite({"a.test": "RUN: :", "b.test": "RUN: :"})
    with contextlib.closing(pylit.Runner(["--filter=a.test"])) as runner:
        kept, dropped = runner.find(project.root, unfiltered=True)
        assert runner.find(project.root) == [kept]
        assert runner.left_out([project.root, project.root / "b.test"]) == {dropped.identity}


def test_threads_that_share_a_runner_get_their_own_verdicts(project):
    project.lit_suite({"a.test": "RUN: :", "b.test": "RUN: false"})
    with contextlib.closing(pylit.Runner()) as runner, ThreadPoolExecutor(4) as threads:
        results = threads.map(lambda test: runner.run(project.root, test), runner.find(project.root) * 30)
        assert [result.status for result in results] == ["PASS", "FAIL"] * 30


def test_a_flag_without_its_value_swallows_no_path(project):
    project.lit_suite({"a.test": "RUN: false", "b.test": "RUN: :"})
    with pytest.raises(pylit.RunError, match="--path: expected one argument"):
        pylit.run([project.root / "a.test", project.root / "b.test"], args=["--path"])
    with pytest.raises(pylit.RunError, match="--path: expected one argument"):
        pylit.Runner(["--path"]).find(project.root)


def test_flags_that_would_be_ignored_are_refused(project):
    project.lit_suite({"a.test": "RUN: :"})
    with pytest.raises(TypeError, match="list of flags"):
        pylit.Runner("-Dstrict=1")
    with pytest.raises(TypeError, match="list of flags"):
        pylit.run(project.root, args="-Dstrict=1")
    with pytest.raises(pylit.RunError, match="'b=2' is among the flags"):
        pylit.Runner(["-D", "a=1", "b=2"]).find(project.root)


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


def test_a_config_that_ends_the_process_is_no_success(project):
    project.lit_suite({"a.test": "RUN: false"}, "os._exit(0)")
    with pytest.raises(pylit.RunError, match="before it had any results"):
        pylit.run(project.root)


@pytest.mark.parametrize("flag", ["--show-tests", "--version"])
def test_a_flag_that_runs_no_test_is_a_success(project, flag):
    run = pylit.run(project.lit_suite({"a.test": "RUN: false"}).root, args=[flag])
    assert (run.exit_code, run.tests) == (0, [])
