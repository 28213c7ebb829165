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
    assert f"test{os.sep}skip.ll:1: Test requires the following unavailable features: gpu" in output
    assert "[XPASS(strict)]" in output
    assert "pytest_pylit" not in output
    totals = ElementTree.parse(project.root / "junit.xml").find("testsuite").attrib
    assert (totals["tests"], totals["failures"], totals["skipped"]) == ("6", "2", "2")
    outcomes, output = run_pytest(project, "--lf")
    assert set(outcomes) == {"test/sub/fail.ll::fail.ll", "test/xpass.ll::xpass.ll"}, output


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


@pytest.mark.skipif(
    pytest.version_tuple < (9,), reason="pytest 8 loses or repeats overlapping paths by itself"
)
@pytest.mark.parametrize(
    "more",
    [
        ["test/Inputs/b.t"],
        ["test/Inputs/b.t::b.t"],
        ["test/Inputs", "test/a.t", "./test/Inputs/b.t"],
        ["-o", "pylit_paths=test/Inputs"],
    ],
)
def test_an_excluded_test_runs_if_it_is_named_beside_its_suite(project, more):
    project.write({"pytest.ini": "[pytest]", "test/pylit.yaml": "suffixes: [.t]"})
    project.write({"test/a.t": "RUN: :", "test/Inputs/b.t": "RUN: false"})
    outcomes, output = run_pytest(project, "test", *more)
    assert outcomes == {"test/a.t::a.t": "PASSED", "test/Inputs/b.t::b.t": "FAILED"}
    assert "1 failed, 1 passed" in output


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


@pytest.mark.posix("links")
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


@pytest.mark.parametrize(
    "flag", ["--pylit-timeout=5", pytest.param("--timeout=5", marks=pytest.mark.posix("SIGALRM"))]
)
def test_a_timeout_fails_one_test(project, flag):
    project.write({"pylit.yaml": "", "a.t": "RUN: sleep 600", "b.t": "RUN: :"})
    assert run_pytest(project, flag)[0] == {"a.t::a.t": "FAILED", "b.t::b.t": "PASSED"}


def test_xdist(project):
    assert run_pytest(project.write(SUITE), "-n2")[0] == OUTCOMES


@pytest.mark.posix("a socket server of execnet's that starts")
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


COMMENTS_NEAR_TESTS = """
def test_below(filecheck):
    # CHECK: a
    filecheck("a b")

# CHECK-NOT: stray
x = 1

# OWN-LABEL: stray
@(lambda function: function)
def test_above(filecheck):
    # OWN: a
    filecheck("a", prefixes="OWN")

class TestClass:
    def test_method(self, filecheck):
        # CHECK: a
        filecheck("a")
    # CHECK: stray

def test_last_line_is_a_check(filecheck):
    filecheck("a")
    # CHECK: a

def test_beside_comments_that_are_no_checks(filecheck):
    # CHECK: b
    filecheck("b")

# COM: CHECK: x
# CHECK-OTHER: x
# def test_retired(filecheck):
#     # CHECK: x
"""


def test_the_fixture_refuses_a_check_just_outside_the_function(project):
    outcomes, output = run_pytest(project.write({"test_it.py": COMMENTS_NEAR_TESTS}))
    assert list(outcomes.values()) == ["FAILED", "FAILED", "FAILED", "PASSED", "PASSED"]
    lines = [str(number) for number, line in enumerate(COMMENTS_NEAR_TESTS.split("\n"), 1) if "stray" in line]
    assert re.findall(r"(?m)^E .*test_it\.py:(\d+): error: this .* is outside", output) == lines


@pytest.mark.parametrize(
    "name", ["a.test", pytest.param("caf\udce9.test", marks=pytest.mark.posix("names that are bytes"))]
)
def test_a_stray_byte_loses_no_failure_under_xdist(project, name):
    project.lit_suite({name: b"RUN: echo caf\xe9 | FileCheck %s\nCHECK: nope", "b.test": "RUN: true"})
    done = project.call("pytest", "-n2", "-pno:cacheprovider")
    assert (done.returncode, "1 failed, 1 passed" in done.stdout) == (1, True), done.stdout


def test_a_subfolder_of_a_build_has_its_tests(project):
    site = f"""
        config.test_source_root, config.test_exec_root = {str(project.root)!r}, os.path.dirname(__file__)
        lit_config.load_config(config, config.test_source_root + "/lit.cfg.py")
    """
    project.lit_suite({"sub/a.test": "RUN: false", "b.test": "RUN: false", "obj/lit.site.cfg.py": site})
    (project.root / "obj/sub").mkdir()
    expected = {"obj/lit.site.cfg.py::sub/a.test": "FAILED"}
    assert run_pytest(project, "--rootdir=.", "obj/sub")[0] == expected
    assert run_pytest(project, "--rootdir=.", *expected)[0] == expected


@pytest.mark.parametrize("flag", ["--lint", "-j2", "--output=r.json", "--num-shards=2", "--slowest"])
def test_a_flag_that_would_have_no_effect_is_refused(project, flag):
    plugin = project.checkout / "test-suites/example-plugin/pylit_shout.py"
    flags = [f"--pylit-arg={each}" for each in (f"--plugin={plugin}", flag)]
    outcomes, output = run_pytest(project.lit_suite({"a.test": "RUN: true"}), *flags)
    assert outcomes == {}
    assert "has no effect on tests that run one at a time" in output or "must be used together" in output


def test_a_rewritten_test_is_named_and_a_failure_explained(project):
    project.lit_suite(
        {"a.test": "RUN: echo a | FileCheck %s", "b.test": "RUN: echo i32 | FileCheck %s\nCHECK: i64"}
    )
    _, output = run_pytest(project, "--pylit-arg=--update-tests")
    assert "pylit: suite :: a.test: Updated a.test" in output
    assert "input 1 | i32" in output


@pytest.mark.posix("sh")
def test_files_that_are_named_share_one_config_and_one_worker(project):
    files = {f"{n}.test": "RUN: sh -c 'echo $PPID >> %S/workers'" for n in range(3)}
    project.lit_suite(files, "with open(__file__ + '.log', 'a') as log: log.write('loaded')")
    assert list(run_pytest(project, *files)[0].values()) == ["PASSED"] * 3
    assert (project.root / "lit.cfg.py.log").read_text() == "loaded"
    assert len(set((project.root / "workers").read_text().split())) == 1


@pytest.mark.posix("sh")
def test_the_manuals_command_for_many_machines(project):
    (command,) = re.findall(r"(?m)^pytest --dist.*", (project.checkout / "docs/pytest.md").read_text())
    project.write(SUITE)
    for machine in ("builder1", "builder2"):
        copy = shutil.copytree(project.root, project.root.parent / machine)
        command = command.replace(f"{machine}//chdir=/src/project", f"{machine}//chdir={copy}")
    # It stands in for the network, and runs here what it is given for the other machine.
    project.write({"../bin/ssh": '#!/bin/sh\nfor last; do :; done\nexec sh -c "$last"'})
    (project.root / "../bin/ssh").chmod(0o755)
    env = {**project.env, "PATH": f"{project.root.parent}/bin:{project.env['PATH']}"}
    done = project.call("sh", "-c", command, env=env)
    assert "2 failed, 2 passed, 1 skipped, 1 xfailed" in done.stdout, done.stdout + done.stderr
    assert not (project.root / "test/.pylit_cache").exists()


def test_two_builds_of_one_suite_both_run(project):
    project.lit_suite({"source/a.test": "RUN: %tool"}, "config.excludes = ['source']")
    for build, tool in {"debug": "false", "release": "true"}.items():
        site = f"""
            lit_config.load_config(config, "lit.cfg.py")
            config.test_source_root = "source"
            config.substitutions.append(("%tool", "{tool}"))
        """
        project.write({f"{build}/lit.site.cfg.py": site})
    assert "1 failed, 1 passed" in run_pytest(project)[1]


def test_lit_opts_bears_on_verdicts_and_its_other_flags_do_no_harm(project):
    config = "config.substitutions.append(('%tool', lit_config.params['tool']))"
    project.lit_suite({"a.test": "RUN: %tool", "b.test": "RUN: :"}, config)
    project.env["LIT_OPTS"] = "-sv -j2 --max-tests=1 -D tool=false"
    outcomes, _ = run_pytest(project, "--pylit-param=tool=true")
    assert outcomes == {"a.test::a.test": "FAILED", "b.test::b.test": "PASSED"}


@pytest.mark.parametrize(("status", "condition"), [("UNSUPPORTED", "REQUIRES: x"), ("XFAIL", "XFAIL: *")])
def test_a_status_that_the_config_counts_as_a_failure_fails(project, status, condition):
    project.lit_suite({"a.test": f"{condition}\nRUN: false"}, f"lit.Test.{status}.isFailure = True")
    assert project.pylit().code == 1
    assert run_pytest(project)[0] == {"a.test::a.test": "FAILED"}


@pytest.mark.posix("symlinks")
def test_a_link_into_a_suite_can_be_named(project):
    project.write(SUITE)
    (project.root / "link").symlink_to("test/sub")
    assert run_pytest(project, "link")[0] == {"link/fail.ll::fail.ll": "FAILED"}


@pytest.mark.skipif(pytest.version_tuple < (9,), reason="pytest 8 loses or repeats overlapping paths")
def test_a_googletest_program_named_beside_its_folder_is_collected_once(project):
    config = "config.test_format = lit.formats.GoogleTest('.', 'Tests')"
    project.lit_suite({"sub/OneTests.py": "print('Core.', '  A', sep='\\n')"}, config)
    assert list(run_pytest(project, ".", "sub/OneTests.py")[0]) == ["sub/OneTests.py::OneTests.py"]


@pytest.mark.parametrize("paths", [["a.test", "b.test", "sub/c.test", "sub/d.test"], [".", "b.test", "sub"]])
def test_shards_divide_the_whole_run_as_the_commands_do(project, paths):
    if "." in paths and pytest.version_tuple < (9,):
        pytest.skip("pytest 8 loses or repeats overlapping paths by itself")
    project.lit_suite(dict.fromkeys(["a.test", "b.test", "sub/c.test", "sub/d.test"], "RUN: :"))
    for shard, names in {"1": ["a.test", "sub/c.test"], "2": ["b.test", "sub/d.test"]}.items():
        project.env |= {"LIT_NUM_SHARDS": "2", "LIT_RUN_SHARD": shard}
        outcomes, output = run_pytest(project, *paths)
        assert [name.partition("::")[0] for name in outcomes] == sorted(project.pylit().statuses) == names
        assert "2 passed, 2 deselected" in output


def test_a_test_that_a_filter_drops_is_deselected(project):
    project.write(SUITE).env["LIT_FILTER"] = "pass.ll"
    output = run_pytest(project, "test/pass.ll", "test/script.py")[1]
    assert "1 passed, 1 deselected" in output
