"""What only Windows has. Where lit has an answer, the expected values are lit's."""

import os
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from pylit import system
from pylit.tools.context import ShellState, ToolContext
from pylit.tools.files import rm

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows")

PYTHON = "%python -IS"
COMMAND_LINE = """
    import ctypes
    line = ctypes.windll.kernel32.GetCommandLineW
    line.restype = ctypes.c_wchar_p
    print(line().partition("line.py ")[2])
"""
WITH_LLVM = """
import lit.llvm
config.llvm_tools_dir = os.path.join(os.path.dirname(__file__), "bin")
config.host_triple = config.target_triple = "x86_64-pc-windows-msvc"
lit.llvm.initialize(lit_config, config)
"""
# The parent of the process that stays has ended, so no walk from the worker leads to it.
ESCAPE = """
    import os, subprocess, sys, time
    if sys.argv[2:] == ["stay"]:
        with open(sys.argv[1] + ".new", "w") as file:
            print(os.getpid(), file=file)
        os.rename(file.name, sys.argv[1])
        time.sleep(600)
    nothing = subprocess.DEVNULL
    command = [sys.executable, "-IS", *sys.argv, "stay"]
    subprocess.Popen(command, stdin=nothing, stdout=nothing, stderr=nothing)
    while not os.path.exists(sys.argv[1]):
        time.sleep(0.02)
"""


def check(project, expected, *flags, config="", files=None):
    """`expected` gives each script's status."""
    tests = {f"{number}.test": script for number, script in enumerate(expected)}
    run = project.lit_suite({**tests, **(files or {})}, config).pylit("-j1", "-v", *flags)
    assert {script: run.statuses[name] for name, script in tests.items()} == expected, run.stdout
    return run


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def wait_for_the_end_of(noted):
    process = int(noted.read_text())
    wait_for(lambda: process not in psutil.pids())


def test_only_an_exception_is_a_crash_unless_one_is_expected(project):
    violation = "cmd /c exit -1073741819"
    tools = (
        "import pylit\n@pylit.hookimpl\ndef pylit_tools(): return [pylit.ToolSpec('crash', lambda _: 1 // 0)]"
    )
    through_launcher = (
        f'{PYTHON} -c "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]) - 2**32)"'
    )
    expected = {
        "RUN: not cmd /c exit 3": "PASS",
        "RUN: not cmd /c exit -1": "PASS",
        "RUN: not --crash cmd /c exit 3": "PASS",
        "RUN: not --crash cmd /c exit -1": "FAIL",
        f"RUN: not {violation}": "FAIL",
        f"RUN: not --crash {violation}": "PASS",
        f"RUN: not --crash {through_launcher} crash": "PASS",
    }
    check(project, expected, "--plugin=tools.py", files={"tools.py": tools})


def test_programs_are_found_by_their_suffixes(project):
    files = {"bin/tool": "#!/bin/sh", "bin/bare": "#!/bin/sh", "bin/tool.bat": b"@echo got %*\r\n"}
    expected = {
        f"RUN: {name} a | FileCheck %s\nCHECK: got a": "PASS" for name in ("tool", "tool.bat", "%S/bin/tool")
    }
    expected["RUN: tool 'a&b' | FileCheck %s\nCHECK: got \"a&b\""] = "PASS"
    expected["RUN: not bare"] = "FAIL"
    check(project, expected, "--path=bin", files=files)


def test_a_path_in_lower_case_keeps_the_name_of_its_file(tmp_path):
    (tmp_path / "FileCheck.exe").touch()
    (tmp_path / "other").mkdir()
    (tmp_path / "other/filecheck.exe").touch()
    paths = (os.path.normcase(folder / "FileCheck.exe") for folder in (tmp_path, tmp_path / "other"))
    assert list(map(system.program_name, paths)) == ["FileCheck", "filecheck"]


def test_what_a_program_is_given(project):
    quoting = rf"""
        RUN: {PYTHON} %S/line.py '[ab]' 'a;b' 'a*b' '' 'a b\' 'a\"b' | FileCheck %s --match-full-lines
        CHECK: "[ab]" "a;b" a*b "" "a b\\" "a\\\"b"
    """
    null = f"RUN: {PYTHON} %S/null.py -o=/dev/null > %t\nRUN: not cat %{{readfile:%t}}"
    uses_null = """
        import os, sys
        path = sys.argv[1].removeprefix("-o=")
        assert os.path.isfile(path)
        print(path, end="")
    """
    expected = {
        quoting: "PASS",
        null: "PASS",
        "RUN: env | FileCheck %s\nCHECK: __COMPAT_LAYER=RunAsInvoker": "PASS",
        "RUN: echo %{readfile:latin} | FileCheck %s\nCHECK: café": "PASS",
        "RUN: umask 077": "FAIL",
        "RUN: ulimit -n 50": "FAIL",
    }
    check(project, expected, files={"line.py": COMMAND_LINE, "null.py": uses_null, "latin": b"caf\xe9"})


def test_a_test_is_marked_with_either_slash(project):
    files = {"sub/a.test": "RUN: not echo", "sub/b.test": "RUN: not echo"}
    run = project.lit_suite(files).pylit("-j1", r"--xfail=sub\a.test;sub/b.test")
    assert run.statuses == dict.fromkeys(files, "XFAIL")


def test_a_parameter_asks_for_forward_slashes(project):
    script = "RUN: echo %s %t %{fs-sep} %{s:real} | FileCheck %s --implicit-check-not='\\'\nCHECK: :/"
    check(project, {script: "PASS"}, "-Duse_normalized_slashes=1")


@pytest.mark.parametrize(("sees_our_paths", "status"), [(True, "PASS"), (False, "UNRESOLVED")])
def test_bash_gets_forward_slashes_and_is_passed_over_if_it_lives_in_a_linux(project, sees_our_paths, status):
    bash = {"bin/bash.bat": b"@exit 0\r\n" if sees_our_paths else b"@exit 1\r\n"}
    config = "config.test_format = lit.formats.ShTest(True)"
    check(project, {"RUN: echo %s": status}, "--path=bin", config=config, files=bash)
    assert f"/{project.root.name}/0.test" in (project.root / "Output/0.test.script").read_text()


def test_lits_features_and_gits_tools(project):
    registry = """
import contextlib, winreg
winreg.OpenKey = lambda root, name, *_: contextlib.nullcontext(name)
installed = {(r"SOFTWARE\\GitForWindows", "InstallPath"): os.path.join(os.path.dirname(__file__), "git")}
winreg.QueryValueEx = lambda *key: (installed[key], winreg.REG_SZ)
config.environment["PATH"] = ""
"""
    files = {f"git/usr/bin/{name}.exe": "" for name in ("bash", "cmp", "diff", "echo", "grep", "sed")}
    script = r"""
        REQUIRES: non-root-user, system-windows, !symlinks
        RUN: env | FileCheck %s
        CHECK: {{^}}PATH={{[^;]*}}\git\usr\bin
    """
    config = registry + WITH_LLVM + "print(lit_config.getBashPath())"
    assert r"\git\usr\bin\bash.exe" in check(project, {script: "PASS"}, config=config, files=files).stdout


def test_a_substitute_drive_is_kept(project):
    """Wine has no `subst`, so here `realpath` does to the project's drive what it does to such a one."""
    launcher = r"""
        import os, pylit
        realpath, here = os.path.realpath, os.getcwd()
        os.path.realpath = lambda path: realpath(path).replace(here, r"X:\far\away")
        source = os.path.normcase(os.path.abspath("source/lit.cfg.py"))
        pylit.main({"config_map": {source: os.path.abspath("built.py")}})
    """
    site = """
        import lit.formats
        config.name, config.suffixes, config.test_format = "suite", [".test"], lit.formats.ShTest()
    """
    script = "RUN: cat %s > %t"
    project.write(
        {"go.py": launcher, "built.py": site, "source/lit.cfg.py": "1 / 0", "source/a.test": script}
    )
    run = project.pylit("source", command=(sys.executable, "go.py"))
    assert run.statuses == {"a.test": "PASS"}, run.stderr


@pytest.mark.parametrize("operand", ["tree", "tree/junction", "tree/junction\\"])
def test_rm_does_not_follow_a_junction(tmp_path, monkeypatch, operand):
    """Wine cannot make one, so a folder is given the tag of one, and removing it moves it out of the way."""
    junction, target = tmp_path / "tree/junction", tmp_path / "target"
    junction.mkdir(parents=True)
    (junction / "kept").touch()
    lstat, unlink = os.lstat, os.unlink
    tagged = SimpleNamespace(st_reparse_tag=0xA0000003, st_mode=junction.stat().st_mode)
    monkeypatch.setattr(os, "lstat", lambda path: tagged if Path(path).name == "junction" else lstat(path))
    monkeypatch.setattr(
        os, "unlink", lambda path: junction.rename(target) if Path(path).name == "junction" else unlink(path)
    )
    assert rm(ToolContext(["rm", "-rf", operand], None, None, None, ShellState(str(tmp_path), {}), None)) == 0
    assert (os.listdir(target), (tmp_path / operand).exists()) == (["kept"], False)


def test_a_timeout_kills_orphans_and_keeps_the_output(project):
    script = f"RUN: echo before\nRUN: {PYTHON} %S/escape.py %S/id\nRUN: sleep 600"
    run = check(project, {script: "TIMEOUT", "RUN: :": "PASS"}, "--timeout=10", files={"escape.py": ESCAPE})
    assert "# | before" in run.tests["0.test"]["output"]
    wait_for_the_end_of(project.root / "id")


@pytest.mark.parametrize("is_killed", [False, True])
def test_no_process_outlives_the_runner(project, is_killed):
    script = f"RUN: {PYTHON} %S/escape.py %S/id\nRUN: sleep {600 if is_killed else 0}"
    project.lit_suite({"escape.py": ESCAPE, "a.test": script})
    with subprocess.Popen([sys.executable, "-m", "pylit", "-q", "."], cwd=project.root) as runner:
        wait_for((project.root / "id").exists)
        if is_killed:
            runner.kill()
    wait_for_the_end_of(project.root / "id")


def test_a_process_that_is_in_no_job_of_ours_is_killed_without_taskkill(monkeypatch):
    with subprocess.Popen(["sleep", "600"]) as process:
        monkeypatch.setattr(subprocess, "run", lambda *_, **__: open("no-such-taskkill"))  # noqa: SIM115
        system.kill_trees(process.pid)
        assert process.wait(120) != 0


def test_the_libraries_of_a_program_are_those_beside_it(tmp_path):
    for name in ("tool.exe", "LLVM.DLL", "tool.pdb"):
        (tmp_path / name).touch()
    assert system.libraries_of(str(tmp_path / "tool.exe"), {}) == [str(tmp_path / "LLVM.DLL")]
    assert system.libraries_of(os.environ["COMSPEC"], {}) == []


def test_a_vendored_copy_runs_with_its_launchers(project, tmp_path):
    assert project.call("pylit", "--vendor", tmp_path / "third party").returncode == 0
    call = '-c "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"'
    script = f"RUN: echo a | {PYTHON} {call} FileCheck %s\nCHECK: a"
    project.lit_suite({"a.test": script}, "config.environment['PATH'] = ''\nconfig.helper = lambda: 0")
    run = project.pylit("-v", command=(sys.executable, "-IS", tmp_path / "third party/run-pylit.py"))
    assert run.statuses == {"a.test": "PASS"}, run.stdout


def test_a_failure_is_explained_and_reported_also_from_another_drive(project):
    project.lit_suite({"a.test": "RUN: echo één | FileCheck %s\nCHECK: twee 二"})
    flags = ["--explain", "--relative-paths", f"--html-report={project.root}/report.html"]
    run = project.pylit(*flags, str(project.root), cwd=project.checkout)
    assert run.statuses == {"a.test": "FAIL"}
    assert "a.test:2" in run.stdout
    assert (project.root / "report.html").exists()
