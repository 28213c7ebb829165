"""pylit as others get it: installed beside its peers, extended by a package, and vendored."""

import json
import shutil
import sys

import pytest

SUITE = {
    "test/pylit.yaml": "toolchain: sim",
    "test/good.ll": "; RUN: opt -S %s | sh -c 'FileCheck %s'\n; CHECK: @g = global i32 1\n@g = global i32 1",
    "test/bad.ll": "; RUN: llvm-as %s -o %t\n@g = global i32 x",
    "test/lit/lit.cfg": "config.suffixes = ['.t']\nconfig.test_format = lit.formats.ShTest(True)",
    "test/lit/bash.t": "RUN: for n in 1 2; do echo $n; done | count 2",
}
STATUSES = {"good.ll": "PASS", "bad.ll": "FAIL", "bash.t": "PASS"}


def succeed(project, *command):
    done = project.call(*command)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.posix("git and bash")
def test_an_install_from_git_lives_beside_lit_and_filecheck(project, tmp_path):
    if not (project.checkout / ".git").exists():
        pytest.skip("not a git checkout")
    scripts = tmp_path / "venv/bin"
    succeed(project, sys.executable, "-m", "venv", "--without-pip", scripts.parent)
    pip = (sys.executable, "-m", "pip", "--python", scripts / "python")
    succeed(project, *pip, "install", "--no-compile", f"git+{project.checkout.as_uri()}", "lit", "filecheck")
    assert project.write(SUITE).pylit(command=[scripts / "pylit"]).statuses == STATUSES
    assert succeed(project, scripts / "lit", "--version").startswith("lit ")
    assert "pylit" not in succeed(
        project, scripts / "python", "-c", "import lit, filecheck; print(lit.__doc__, filecheck.__doc__)"
    )
    assert not (scripts / "FileCheck").exists()


def test_the_example_plugin_adds_a_tool_a_substitution_and_a_reporter(project, tmp_path):
    source = project.checkout / "test-suites/example-plugin"
    install = ("install", "--no-deps", "--no-build-isolation", "--target", tmp_path / "site", source)
    succeed(project, sys.executable, "-m", "pip", *install)
    project.write(
        {"a.t": "RUN: echo %suite_name | shout | grep -x PROJECT", "b.t": "RUN: not shout --louder"}
    )
    assert project.pylit().statuses == {"a.t": "FAIL", "b.t": "FAIL"}
    run = project.pylit("--slowest", env={**project.env, "PYTHONPATH": str(tmp_path / "site")})
    assert run.statuses == {"a.t": "PASS", "b.t": "UNRESOLVED"}
    assert "Slowest test: project :: " in run.stdout


@pytest.mark.posix("bash")
def test_a_vendored_copy_needs_no_installation(project, tmp_path):
    copy = tmp_path / "third party"
    succeed(project, "pylit", "--vendor", copy)
    bare = (sys.executable, "-IS", copy / "run-pylit.py")
    assert project.write(SUITE).pylit(command=bare).statuses == STATUSES
    lint = project.call(*bare, "--lint", ".")
    assert (lint.returncode, "regex" in lint.stderr, "Traceback" in lint.stderr) == (2, True, False)
    assert len(list(copy.glob("lib/*.dist-info/licenses/*"))) >= 4
    assert not list(copy.rglob("*.so"))

    (copy / "lib/pylit/cli.py").write_text("damaged")
    succeed(project, "pylit", "--vendor", copy)
    succeed(project, *bare, "--vendor", tmp_path / "second")
    assert (tmp_path / "second/lib/pylit/cli.py").read_text() != "damaged"


@pytest.mark.parametrize("is_update", [False, True])
def test_vendoring_refuses_a_folder_that_holds_anything_else(project, is_update):
    if is_update:
        succeed(project, "pylit", "--vendor", "copy")
    before = set(project.write({"copy/lib/mine.txt": "mine"}).root.rglob("*"))
    done = project.call("pylit", "--vendor", "copy")
    assert (done.returncode, "lib/mine.txt" in done.stderr) == (2, True)
    assert set(project.root.rglob("*")) == before


def test_a_users_file_among_the_bytecode_is_not_deleted(project):
    done = project.write({"copy/lib/__pycache__/mine.txt": "mine"}).call("pylit", "--vendor", "copy")
    assert (done.returncode, "mine.txt" in done.stderr) == (2, True)


@pytest.mark.posix("ulimit")
def test_an_update_that_cannot_be_written_leaves_the_old_copy(project):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in project.root.rglob("*")}

    old = ["run-pylit.py", "lib/pylit/__init__.py", "lib/pylit/gone.py"]
    project.write({f"copy/{name}": "old" for name in old})
    project.write({"copy/pylit-vendor.json": json.dumps({"files": old})})
    before = contents()
    done = project.call("bash", "-c", "ulimit -f 40; exec pylit --vendor copy")
    assert (done.returncode, contents()) == (2, before)

    project.write({"copy/.pylit-update.partial/lib/pylit/killed.py": ""})
    succeed(project, "pylit", "--vendor", "copy")
    assert not {"gone.py", "killed.py"} & {path.name for path in contents()}


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_takes_the_whole_copy_and_no_bytecode(project):
    succeed(project.write({".gitignore": "lib/\n*.html\n"}), "git", "init")
    succeed(project, "pylit", "--vendor", "copy")
    project.write({"copy/lib/pylit/__pycache__/cli.cpython-310.pyc": b""})
    listed = json.loads((project.root / "copy/pylit-vendor.json").read_bytes())["files"]
    taken = succeed(project, "git", "-C", "copy", "ls-files", "--others", "--exclude-standard").split()
    assert set(taken) == {*listed, "pylit-vendor.json"}


@pytest.mark.skipif(not shutil.which("cmake"), reason="needs CMake")
def test_a_cmake_project_calls_the_launcher(project):
    files = {
        "CMakeLists.txt": """
            cmake_minimum_required(VERSION 3.16)
            project(Demo NONE)
            find_package(Python3 REQUIRED COMPONENTS Interpreter)
            configure_file(lit.site.cfg.py.in test/lit.site.cfg.py @ONLY)
            add_custom_target(check
              COMMAND ${Python3_EXECUTABLE} -S ${LLVM_EXTERNAL_LIT} -sv ${CMAKE_BINARY_DIR}/test)
        """,
        "lit.site.cfg.py.in": """
            config.test_source_root = "@CMAKE_SOURCE_DIR@"
            lit_config.load_config(config, "@CMAKE_SOURCE_DIR@/lit.cfg.py")
        """,
        "a.test": "RUN: echo built | FileCheck %s\nCHECK: built",
    }
    succeed(project.lit_suite(files), "pylit", "--vendor", "../pylit")
    settings = (
        f"-DLLVM_EXTERNAL_LIT={project.root}/../pylit/run-pylit.py",
        f"-DPython3_EXECUTABLE={sys.executable}",
    )
    succeed(project, "cmake", "-B", "../out", *settings)
    assert "Passed: 1" in succeed(project, "cmake", "--build", "../out", "--target", "check")
    project.write({"a.test": "RUN: false"})
    assert project.call("cmake", "--build", "../out", "--target", "check").returncode != 0


@pytest.mark.posix("to rename the working directory")
def test_a_copy_is_updated_from_inside_it(project):
    succeed(project, "pylit", "--vendor", "copy")
    done = project.call("pylit", "--vendor", "..", cwd=project.root / "copy/lib")
    assert (done.returncode, (project.root / "copy/lib/pylit/cli.py").exists()) == (0, True)


def test_a_copy_on_a_relative_path_runs_after_chdir(project):
    succeed(project.write({"test/a.test": "RUN: :"}), "pylit", "--vendor", "copy")
    host = "import os, sys; sys.path.insert(0, 'copy/lib'); from pylit import run; os.chdir('test'); "
    assert succeed(project, sys.executable, "-ISc", host + "print(run('.').tests[0].status)") == "PASS\n"
