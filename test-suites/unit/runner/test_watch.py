"""--watch reruns what a change affects, and nothing else."""

import os
import queue
import shutil
import subprocess
import sys
import threading

import pytest


class Watcher:
    def __init__(self, project, *arguments):
        command = ["pylit", "--watch", "-j1", *(arguments or ["."])]
        self.process = subprocess.Popen(
            command,
            cwd=project.root,
            env=project.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self._lines = queue.Queue()
        threading.Thread(target=lambda: list(map(self._lines.put, self.process.stdout)), daemon=True).start()

    def until(self, text):
        lines = [self._lines.get(timeout=120)]
        while text not in lines[-1]:
            assert "Traceback" not in lines[-1]
            lines.append(self._lines.get(timeout=120))
        return lines

    def round(self):
        """The statuses and names of the next run, in its order. One that should not have come fails here."""
        results = (line.split() for line in self.until("Watching for changes") if line.endswith(")\n"))
        return [f"{words[0][:-1]} {words[3]}" for words in results if words[2:3] == ["::"]]


@pytest.fixture
def watch(project):
    watchers = []

    def start(*arguments):
        watchers.append(Watcher(project, *arguments))
        return watchers[-1]

    yield start
    for watcher in watchers:
        watcher.process.terminate()
        assert watcher.process.wait(60) == (1 if sys.platform == "win32" else 143)


def program(project, name, text):
    (project.write({name + ".new": f"#!/bin/sh\n{text}"}).root / f"{name}.new").chmod(0o755)
    (project.root / f"{name}.new").rename(project.root / name)


@pytest.mark.posix("sh")
def test_tests_their_inputs_and_their_programs(project, watch):
    tests = {"a.test": "RUN: grep yes %S/Inputs/data", "b.test": "RUN: tool", "c.test": "RUN: ls %S/Inputs"}
    program(project.lit_suite({**tests, "Inputs/data": "yes"}), "../bin/tool", "true")
    watcher = watch("--path=../bin", ".")
    assert watcher.round() == ["PASS a.test", "PASS b.test", "PASS c.test"]
    project.write({"b.test": "RUN: tool && tool"})
    assert watcher.round() == ["PASS b.test"]
    project.write({"Inputs/data": "no"})
    assert watcher.round() == ["FAIL a.test", "PASS c.test"]
    program(project, "../bin/tool", "false")
    assert watcher.round() == ["FAIL b.test"]
    shutil.rmtree(project.root / "../bin")
    program(project, "../bin/tool", "true")
    assert watcher.round() == ["PASS b.test"]
    project.write({"d.test": "RUN: later"})
    assert watcher.round() == ["FAIL d.test"]
    program(project, "../bin/later", "true")
    assert watcher.round() == ["PASS d.test"]
    project.write({"new/deep/e.test": "RUN: true"})
    assert watcher.round() == ["PASS new/deep/e.test"]


def test_a_config_reruns_its_tests_with_the_failures_first(project, watch):
    project.lit_suite({"a.test": "RUN: :", "sub/b.test": "RUN: :", "sub/c.test": "RUN: false"})
    watcher = watch()
    assert len(watcher.round()) == 3
    project.write({"sub/lit.local.cfg": "config.substitutions.append(('false', 'true'))"})
    assert watcher.round() == ["PASS sub/c.test", "PASS sub/b.test"]
    project.lit_suite({}, "nope")
    watcher.until("NameError")
    project.lit_suite({})
    assert len(watcher.round()) == 3


def test_an_edit_beside_a_broken_config_runs_once_that_is_mended(project, watch):
    project.lit_suite({"a.test": "RUN: :", "sub/b.test": "RUN: :"})
    watcher = watch()
    assert len(watcher.round()) == 2
    project.write({"sub/lit.local.cfg": "nope"})
    watcher.until("NameError")
    project.write({"a.test": "RUN: false"})
    watcher.until("NameError")
    project.write({"sub/lit.local.cfg": ""})
    assert watcher.round() == ["FAIL a.test", "PASS sub/b.test"]


@pytest.mark.posix("sh")
def test_what_tests_and_reports_write_is_no_change(project, watch):
    script = "RUN: echo >> %S/log && touch %S/stamp %t && sh -c 'touch $0/unnamed' %S"
    project.lit_suite({"a.test": script, "../other/lit.cfg.py": "", "sub/b.test": "RUN: :"})
    watcher = watch("-o", "report.json", ".")
    assert len(watcher.round()) == 2
    for _ in range(2):
        project.write({"sub/b.test": "RUN: true"})
        assert watcher.round() == ["PASS a.test", "PASS sub/b.test"]  # The first names all of the folder.


def test_tests_that_were_cut_off_run_in_the_next_round(project, watch):
    project.lit_suite({"a.test": "RUN: false", "b.test": "RUN: :", "c.test": "RUN: false"})
    watcher = watch("--max-failures=1", ".")
    assert watcher.round() == ["FAIL a.test"]
    project.write({"a.test": "RUN: :"})
    assert watcher.round() == ["PASS a.test", "PASS b.test", "FAIL c.test"]


def test_a_failure_stays_in_the_reports_until_it_is_mended(project, watch):
    project.lit_suite({"a.test": "RUN: echo why && false", "b.test": "RUN: false", "sub/c.test": "RUN: :"})
    watcher = watch("-o", str(project.report), ".")
    assert len(watcher.round()) == 3
    project.write({"b.test": "RUN: :"})
    assert "Failed Tests (1):\n" in watcher.until("Watching for changes")
    project.write({"sub/lit.local.cfg": ""})
    assert watcher.round() == ["PASS sub/c.test"]
    assert set(project.reported()) == {"a.test", "sub/c.test"}
    assert "# | why" in project.reported()["a.test"]["output"]
    project.write({"a.test": "RUN: :"})
    assert watcher.round() == ["PASS a.test"]
    assert project.reported()["a.test"]["code"] == "PASS"


def test_a_mended_test_stays_watched_under_filter_failed(project, watch):
    project.lit_suite({"a.test": "RUN: false", "b.test": "RUN: :"}).pylit()
    watcher = watch("--filter-failed", ".")
    assert watcher.round() == ["FAIL a.test"]
    project.write({"a.test": "RUN: true"})
    assert watcher.round() == ["PASS a.test"]
    project.lit_suite({}, "config.substitutions.append(('true', 'false'))")
    assert watcher.round() == ["FAIL a.test"]


@pytest.mark.posix("symbolic links")
def test_a_folder_above_an_input_is_moved_or_linked_elsewhere(project, watch):
    project.lit_suite({"a.test": "RUN: grep yes %S/Inputs/x/data", "../1/x/data": "yes", "../2/x/data": "no"})
    (link := project.root / "Inputs").symlink_to("../1")
    watcher = watch()
    assert watcher.round() == ["PASS a.test"]
    (project.root / "../link").symlink_to("../2")
    (project.root / "../link").replace(link)
    assert watcher.round() == ["FAIL a.test"]
    project.write({"../2/x/data": "yes"})
    while watcher.round() != ["PASS a.test"]:  # One change may be seen under two names.
        pass
    (project.root / "../2").rename(project.root / "../3")
    while watcher.round() != ["FAIL a.test"]:
        pass


@pytest.mark.posix("FIFOs")
def test_a_save_while_its_test_runs_is_not_lost(project, watch):
    script = "RUN: grep yes %S/Inputs/data\nRUN: sh -c 'test ! -e ../gate || cat ../gate'"
    project.lit_suite({"a.test": script, "Inputs/data": "yes"})
    watcher = watch()
    assert watcher.round() == ["PASS a.test"]
    os.mkfifo(project.root / "../gate")
    project.write({"a.test": script + "\n"})
    with open(project.root / "../gate", "w"):  # The test has read the file, and waits here.
        project.write({"Inputs/data": "no"})
    assert watcher.round() == ["PASS a.test"]
    assert watcher.round() == ["FAIL a.test"]


@pytest.mark.posix("sh")
def test_a_program_that_the_test_makes_does_not_run_it_for_ever(project, watch):
    program(project.lit_suite({"a.test": "RUN: cp %S/tool made && ./made", "b.test": "RUN: :"}), "tool", ":")
    watcher = watch()
    assert len(watcher.round()) == 2
    assert watcher.round() == ["PASS a.test"]  # It might have been a build.
    project.write({"b.test": "RUN: true"})
    assert watcher.round() == ["PASS b.test"]


@pytest.mark.posix("bash")
def test_names_inside_scripts_globs_and_other_commands(project, watch):
    tests = {
        "bash/a.test": "RUN: for n in 1; do tool <(cat %S/../Inputs/data); done",
        "bash/lit.local.cfg": "config.test_format = lit.formats.ShTest(True)",
        "b.test": "RUN: sh -c 'cat %S/Inputs/data; tool'",
        "c.test": "RUN: echo %{readfile:%S/Inputs/data} | xargs tool",
        "d.test": "RUN: cat %S/Inputs/more/*.in",
    }
    program(project.lit_suite({**tests, "Inputs/data": "", "Inputs/more/a.in": ""}), "../bin/tool", "true")
    watcher = watch("--path=../bin", ".")
    assert len(watcher.round()) == 4
    project.write({"Inputs/data": "new"})
    assert watcher.round() == ["PASS b.test", "PASS bash/a.test", "PASS c.test"]
    program(project, "../bin/tool", "false")
    assert watcher.round() == ["FAIL b.test", "FAIL bash/a.test", "FAIL c.test"]
    project.write({"Inputs/more/b.in": ""})
    assert watcher.round() == ["PASS d.test"]


@pytest.mark.skipif(not (shutil.which("cc") and shutil.which("ldd")), reason="needs a C compiler and ldd")
def test_a_rebuilt_library(project, watch):
    def build_library(status):
        project.write({"../lib/a.c": f"int status() {{ return {status}; }}"})
        assert project.call("cc", "-shared", "-fPIC", "-o", "../lib/liba.so", "../lib/a.c").returncode == 0

    build_library(0)
    project.lit_suite({"a.test": "RUN: tool", "../bin/m.c": "int status(); int main() { return status(); }"})
    link = ["-L../lib", "-la", f"-Wl,-rpath,{project.root.parent}/lib"]
    assert project.call("cc", "-o", "../bin/tool", "../bin/m.c", *link).returncode == 0
    watcher = watch("--path=../bin", ".")
    assert watcher.round() == ["PASS a.test"]
    build_library(1)
    assert watcher.round() == ["FAIL a.test"]


@pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows")
def test_inputs_and_programs_as_windows_spells_them(project, watch):
    tests = {"a.test": "RUN: grep yes %S/Inputs/data", "b.test": "RUN: later"}
    project.lit_suite({**tests, "Inputs/data": "yes", "../bin/other": ""})
    watcher = watch("--path=../bin", ".")
    assert watcher.round() == ["PASS a.test", "FAIL b.test"]
    project.write({"Inputs/data": "no"})
    assert watcher.round() == ["FAIL a.test"]
    project.write({"../bin/later.bat": "@exit 0"})
    assert watcher.round() == ["PASS b.test"]


def test_a_module_that_a_config_imports(project, watch):
    config = """
        sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "utils"))
        import helper
        config.substitutions.append(("%tool", helper.TOOL))
    """
    project.lit_suite({"a.test": "RUN: %tool", "../utils/helper.py": "TOOL = 'true'"}, config)
    watcher = watch()
    assert watcher.round() == ["PASS a.test"]
    project.write({"../utils/helper.py": "TOOL = nope"})
    watcher.until("NameError")
    project.write({"../utils/helper.py": "TOOL = 'false'"})
    assert watcher.round() == ["FAIL a.test"]


def test_a_plugin(project, watch):
    plugin = "import pylit\n@pylit.hookimpl\ndef pylit_substitutions(): return [('%tool', '{}')]"
    project.lit_suite({"a.test": "RUN: %tool", "plugin.py": plugin.format("true")})
    watcher = watch("--plugin=plugin.py", ".")
    assert watcher.round() == ["PASS a.test"]
    project.write({"plugin.py": "nope"})
    watcher.until("NameError")
    project.write({"plugin.py": plugin.format("false")})
    assert watcher.round() == ["FAIL a.test"]


def test_what_a_config_did_to_the_process_is_undone(project, watch):
    reads = "config.substitutions.append(('%tool', os.environ.get('CHOSEN', 'false')))"
    project.lit_suite({"sub/a.test": "RUN: %tool"}, f"os.chdir('sub'); os.environ['CHOSEN'] = ':'; {reads}")
    watcher = watch("sub")
    assert watcher.round() == ["PASS sub/a.test"]
    project.write({"sub/new/b.test": "RUN: :"})
    assert watcher.round() == ["PASS sub/new/b.test"]
    project.lit_suite({}, reads)
    assert sorted(watcher.round()) == ["FAIL sub/a.test", "PASS sub/new/b.test"]


@pytest.mark.posix("sh")
def test_a_new_program_that_hides_the_one_that_ran(project, watch):
    program(project.lit_suite({"a.test": "RUN: tool"}), "../installed/tool", "true")
    watcher = watch("--path=../built", "--path=../installed", ".")
    assert watcher.round() == ["PASS a.test"]
    program(project, "../built/tool", "false")
    assert watcher.round() == ["FAIL a.test"]


@pytest.mark.posix("symbolic links")
def test_the_file_behind_a_new_link(project, watch):
    project.lit_suite({"a.test": "RUN: :", "../shared/b": "RUN: :"})
    watcher = watch()
    assert watcher.round() == ["PASS a.test"]
    (project.root / "b.test").symlink_to("../shared/b")
    assert watcher.round() == ["PASS b.test"]
    project.write({"../shared/b": "RUN: false"})
    assert watcher.round() == ["FAIL b.test"]


def test_a_hidden_input_counts_and_an_editors_file_does_not(project, watch):
    project.lit_suite({"a.test": "RUN: : %S/Inputs", "b.test": "RUN: :", "Inputs/.clang-tidy": ""})
    watcher = watch()
    assert len(watcher.round()) == 2
    project.write({"Inputs/.data.swp": "", "b.test": "RUN: true"})
    assert watcher.round() == ["PASS b.test"]
    project.write({"Inputs/.clang-tidy": "Checks: '*'"})
    assert watcher.round() == ["PASS a.test"]


def test_a_new_folder_that_a_glob_matches(project, watch):
    project.lit_suite({"a.test": "RUN: cat %S/Inputs/*/data | count 1", "Inputs/one/data": "1\n"})
    watcher = watch()
    assert watcher.round() == ["PASS a.test"]
    (project.write({"../two/data": "2\n"}).root / "../two").rename(project.root / "Inputs/two")
    assert watcher.round() == ["FAIL a.test"]


def test_a_new_test_that_another_names(project, watch):
    project.lit_suite({"a.test": "RUN: cat %S/b.test"})
    watcher = watch()
    assert watcher.round() == ["FAIL a.test"]
    project.write({"b.test": "RUN: false"})
    assert watcher.round() == ["PASS a.test", "FAIL b.test"]
