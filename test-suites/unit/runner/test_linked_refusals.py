"""A refusal must not pass for an expected failure where `pylit-tool` or a launcher runs as a program."""

import os
import sys

import pytest

LLVMS_NOT = "/usr/lib/llvm-22/bin/not"
CONFIG = """
import os
config.environment["PATH"] = os.path.join(os.path.dirname(__file__), "bin") + os.pathsep + os.environ["PATH"]
"""

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux says who has started a tool")


@pytest.fixture
def suite(project):
    """Makes one test of each script, with linked launchers on PATH. No test's text is valid IR."""
    assert project.call("pylit-tool", "--toolchain=sim", "--link", "bin").returncode == 0
    return lambda scripts: project.lit_suite(
        {f"{number}.test": f"; {script}\nnonsense\n" for number, script in enumerate(scripts)}, CONFIG
    )


def statuses(project, scripts, **settings):
    found = project.pylit(**settings).statuses
    return {script: found[f"{number}.test"] for number, script in enumerate(scripts)}


@pytest.mark.parametrize("opt", ["opt", "pylit-tool opt"])
def test_under_pylit_the_test_is_unresolved(suite, opt):
    forms = ["not {}", "not --crash {}", "! {}", "{} || true", "not env -i {} | sort", "{}\n; XFAIL: *"]
    expected = {"RUN: " + form.format(f"{opt} -O2 %s"): "UNRESOLVED" for form in forms}
    expected[f"RUN: not {opt} -passes=verify %s"] = "PASS"
    expected['RUN: not %python -c "raise SystemExit(125)"'] = "PASS"
    assert statuses(suite(expected), expected) == expected


@on_linux
@pytest.mark.parametrize("negation", ["not", pytest.param(LLVMS_NOT, id="LLVM's not")])
def test_under_lit_the_test_fails(suite, negation):
    pytest.importorskip("lit")
    if negation == LLVMS_NOT and not os.path.exists(LLVMS_NOT):
        pytest.skip("LLVM 22 is not installed")
    expected = {
        f"RUN: {negation} opt -O2 %s": "FAIL",
        f"RUN: {negation} pylit-tool opt -O2 %s": "FAIL",
        f"RUN: {negation} pylit-tool --plugin=moved.py opt %s": "FAIL",
        f"RUN: {negation} pylit-tool no-such-tool": "FAIL",
        f"RUN: {negation} --crash opt -O2 %s": "FAIL",
        f"RUN: {negation} --crash pylit-tool opt -O2 %s": "FAIL",
        f"RUN: {negation} opt -passes=verify %s": "PASS",
    }
    assert statuses(suite(expected), expected, command=("lit",)) == expected


@on_linux
def test_a_shell_sees_125_and_a_program_named_not_sees_a_signal(suite):
    project = suite([])
    refused = project.call("bin/opt", "-O2", os.devnull)
    assert (refused.returncode, refused.stderr) == (125, "opt: refused: the flag '-O2' is not simulated\n")
    os.mkdir(project.root / "other")
    os.symlink("/bin/sh", project.root / "other/not")
    negated = project.call("other/not", "-c", "bin/opt -O2 /dev/null; echo $?")
    assert negated.stdout == "143\n"
    assert negated.stderr.startswith(refused.stderr)
