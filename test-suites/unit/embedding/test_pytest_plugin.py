"""The pytest plugin, driven through the `pytest` command."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from xml.etree import ElementTree

import pytest

SUITE = {
    "pytest.ini": "[pytest]",
    "test/pylit.yaml": "suffixes: [.ll, .py]",
    "test/pass.ll": "; RUN: echo one | FileCheck %s\n; CHECK: one",
    "test/script.py": "# RUN: true\nraise SystemError('imported')",
    "test/sub/fail.ll": "; RUN: echo one | FileCheck %s\n; CHECK: two",
    "test/skip.ll": "; REQUIRES: gpu\n; RUN: false",
    "test/xfail.ll": "; XFAIL: *\n; RUN: false",
    "test/xpass.ll": "; XFAIL: *\n; RUN: true",
    "test/Inputs/pylit.yaml": "",
    "test/Inputs/data.ll": "; RUN: false",
    "elsewhere/stray.ll": "; RUN: false",
}
OUTCOMES = {
    "test/pass.ll::pass.ll": "PASSED",
    "test/script.py::script.py": "PASSED",
    "test/sub/fail.ll::fail.ll": "FAILED",
    "test/skip.ll::skip.ll": "SKIPPED",
    "test/xfail.ll::xfail.ll": "XFAIL",
    "test/xpass.ll::xpass.ll": "FAILED",
}


def run_pytest(project, *arguments):
    done = project.call("pytest", "-v", "-rs", "-p", "no:hypothesispytest", *arguments)
    words = "PASSED|FAILED|SKIPPED|XFAIL"
    outcomes = dict(re.findall(rf"(?m)^(\S+::\S+) (?:<- \S+ )?({words})", done.stdout))
    outcomes |= {name: word for word, name in re.findall(rf"(?m)^\[gw.*\] ({words}) (\S+)", done.stdout)}
    return outcomes, done.stdout


def test_statuses_and_messages(project):
    outcomes, output = run_pytest(project.write(SUITE), "--junitxml=junit.xml")
    assert outcomes == OUTCOMES
    assert "echo one | FileCheck" in output
    assert "fail.ll:2:10: error: CHECK: expected string not found in input" in output
    assert "test/skip.ll:1: Test requires the following unavailable features: gpu" in output
    assert "[XPASS(strict)]" in output
    assert "pytest_pylit" not in output
    totals = ElementTree.parse(project.root / "junit.xml").find("testsuite").attrib
    assert (totals["tests"], totals["failures"], totals["skipped"]) == ("6", "2", "2")
    assert set(run_pytest(project, "--lf")[0]) == {"test/sub/fail.ll::fail.ll", "test/xpass.ll::xpass.ll"}


@pytest.mark.parametrize(
    ("arguments", "chosen"),
    [
        (["test/pass.ll::pass.ll", "test/script.py"], ["test/pass.ll::pass.ll", "test/script.py::script.py"]),
        (["-k", "xfail"], ["test/xfail.ll::xfail.ll"]),
        (["-x", "test/sub", "test/xpass.ll"], ["test/sub/fail.ll::fail.ll"]),
        (["elsewhere"], []),
        (["-o", "pylit_paths=elsewhere", "elsewhere"], ["elsewhere/stray.ll::stray.ll"]),
    ],
)
def test_choosing_tests(project, arguments, chosen):
    assert list(run_pytest(project.write(SUITE), *arguments)[0]) == chosen


def test_runxfail_shows_an_expected_failure_as_a_failure(project):
    project.lit_suite({"a.test": "XFAIL: *\nRUN: false"})
    assert list(run_pytest(project, "--runxfail")[0].values()) == ["FAILED"]


def test_collect_only_runs_nothing(project):
    output = run_pytest(project.write({"pylit.yaml": "", "a.t": "RUN: touch %S/ran"}), "--collect-only")[1]
    assert "<LitItem a.t>" in output
    assert not (project.root / "ran").exists()


def test_no_test_of_a_suite_is_lost(project):
    site = "config.test_source_root = 'source'\nlit_config.load_config(config, 'source/lit.cfg.py')"
    project.root /= "source"
    project.lit_suite({"a.test": "RUN: :", "build/b.test": "RUN: false"})
    project.root = project.root.parent
    project.write({"pytest.ini": "[pytest]", "out/lit.site.cfg.py": site})
    assert sorted(run_pytest(project, "source")[0].values()) == ["FAILED", "PASSED"]
    expected = {"out/lit.site.cfg.py::a.test": "PASSED", "out/lit.site.cfg.py::build/b.test": "FAILED"}
    assert run_pytest(project, "out")[0] == expected
    assert run_pytest(project, *expected)[0] == expected


def test_pytest_collects_each_test_that_pylit_runs_once(project):
    folders = [".hidden", "CVS", "x.egg", "__pycache__", "env", "sub", "../outside"]
    project.lit_suite({"env/pyvenv.cfg": "", "pytest.ini": "[pytest]"})
    project.write({f"{folder}/a.test": "RUN: false" for folder in folders})
    for link, target in {"inner": "sub", "outer": "../outside", "sub/b.test": "a.test"}.items():
        (project.root / link).symlink_to(target)
    outcomes = run_pytest(project)[0]
    assert list(outcomes.values()) == ["FAILED"] * len(project.pylit().statuses) == ["FAILED"] * 10
    assert {"inner/a.test::a.test", "outer/a.test::a.test", "lit.cfg.py::CVS/a.test"} <= set(outcomes)
    assert set(run_pytest(project, "inner")[0]) == {"inner/a.test::a.test", "inner/b.test::b.test"}


def test_params_toolchain_and_the_hosts_modules(project):
    files = {
        "a.test": "; RUN: test %answer = 42 && llvm-as %s -o %t",
        "test_host.py": "import sys\ndef test_clean():\n    assert 'lit' not in sys.modules",
    }
    project.lit_suite(files, "config.substitutions.append(('%answer', lit_config.params['answer']))")
    outcomes, output = run_pytest(project, "--pylit-param=answer=42", "--pylit-toolchain=sim")
    assert list(outcomes.values()) == ["PASSED", "PASSED"]
    assert "pylit: toolchain sim" in output


def test_a_broken_config_is_a_collection_error(project):
    output = run_pytest(project.write({"lit.cfg.py": "nope", "a.test": "RUN: :"}))[1]
    assert "lit.cfg.py:1: nope" in output
    assert "1 error" in output


@pytest.mark.parametrize("flag", ["--pylit-timeout=5", "--timeout=5"])
def test_a_timeout_fails_one_test(project, flag):
    project.write({"pylit.yaml": "", "a.t": "RUN: sleep 600", "b.t": "RUN: :"})
    assert run_pytest(project, flag)[0] == {"a.t::a.t": "FAILED", "b.t::b.t": "PASSED"}


def test_xdist(project):
    assert run_pytest(project.write(SUITE), "-n2")[0] == OUTCOMES


def test_remote_workers_use_their_own_copy(project):
    project.write(SUITE)
    with ExitStack() as cleanup:
        specs = []
        for name in ("one", "two"):
            copy = shutil.copytree(project.root, project.root.parent / name)
            with socket.create_server(("127.0.0.1", 0)) as probe:
                address = f"127.0.0.1:{probe.getsockname()[1]}"
            command = [sys.executable, "-um", "execnet.script.socketserver", address]
            server = cleanup.enter_context(
                subprocess.Popen(command, cwd=copy, env=project.env, stdout=subprocess.PIPE)
            )
            cleanup.callback(server.kill)
            assert b"Entering Accept loop" in server.stdout.readline()
            specs.append(f"--tx=socket={address}//chdir={copy}")
        assert run_pytest(project, "--dist=load", *specs)[0] == OUTCOMES
    assert all(os.path.isdir(project.root.parent / name / "test/.pylit_cache") for name in ("one", "two"))
    assert not (project.root / "test/.pylit_cache").exists()


FIXTURE_USERS = '''
SHARED = """\\
    CHECK: a

    CHECK: shared-miss
"""

def test_captures(filecheck):
    assert filecheck("r7 = x", "CHECK: r[[#N:]] = [[V:.*]]") == {"N": 7, "V": "x"}

def test_block(filecheck):
    filecheck("a", SHARED)

def test_joined(filecheck):
    filecheck(b"a b", "CHECK: a\\nCHECK: b\\n"
                      "CHECK: joined-miss\\n")

def test_formatted(filecheck):
    filecheck("a", f"""
        CHECK: {"a"}
        CHECK: formatted-miss {1}
    """)

def test_comments(filecheck):
    # CHECK: a
    filecheck("a CHECK: not a comment")
    # CHECK: comment-miss
'''


def test_the_fixture_points_at_the_failing_check(project):
    outcomes, output = run_pytest(project.write({"test_it.py": FIXTURE_USERS}))
    assert list(outcomes.values()) == ["PASSED", "FAILED", "FAILED", "FAILED", "FAILED"]
    lines = [str(number) for number, line in enumerate(FIXTURE_USERS.split("\n"), 1) if "-miss" in line]
    assert re.findall(r"test_it\.py:(\d+):(?:\d+:)? error: CHECK", output) == lines
