"""`pylit.run`."""

import sys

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
