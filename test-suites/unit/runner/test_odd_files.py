"""On odd files the in-process tools end as the programs that they stand for do."""

import os

import pytest

pytestmark = pytest.mark.posix("bash, links and the tools of Unix")

BASH = "config.test_format = lit.formats.ShTest(True)\n"
DEEP_TREE = "%python -c \"import os; [(os.mkdir(n), os.chdir(n)) for n in ['d'] + ['d' * 200] * 30]\""
both_shells = pytest.mark.parametrize("config", ["", BASH], ids=["lit", "bash"])


def check(project, expected, config=""):
    """`expected` gives the status of each script, whose lines are commands. Each runs in an empty folder."""
    files = {
        f"{number}.test": "".join(f"RUN: {line}\n" for line in ["mkdir %t && cd %t", *script.splitlines()])
        + "#--- part\ntext\n"
        for number, script in enumerate(expected)
    }
    run = project.lit_suite(files, config).pylit("--timeout=60")
    assert {script: run.statuses[name] for name, script in zip(files, expected, strict=True)} == expected


@both_shells
def test_split_file_first_removes_what_has_the_name_of_its_folder(project, config):
    expected = {
        "split-file %s .": "FAIL",
        "mkdir d && split-file %s d/.": "FAIL",
        "mkdir d && ln -s d link && split-file %s link && test -f link/part && not test -e d/part": "PASS",
        "ln -s nowhere link && split-file %s link && test -f link/part": "PASS",
        "mkdir d && touch d/other && split-file %s d && test -f d/other": "PASS",
        "umask 002 && split-file %s d && ls -ld d | grep drwxrwx---": "PASS",
        # bash stays in the folder that was removed, and lit finds the new one by its name.
        "split-file %s %t && cat part": "FAIL" if config else "PASS",
    }
    check(project, expected, config)


@both_shells
def test_rm_removes_a_tree_that_no_path_leads_through(project, config):
    expected = {
        "mkdir -p d/e && cd d/e && rm -rf ../../d && cd %t && not test -e d": "PASS",
        f"{DEEP_TREE} && rm -rf d && not test -e d": "PASS",
    }
    check(project, expected, config)


def test_under_bash_rm_forgives_only_what_is_missing(project):
    expected = {
        "ln -s loop loop && rm -f loop/x": "FAIL",
        "rm -f " + "n" * 300: "FAIL",
        "mkdir d && rm -f d": "FAIL",
        "touch file && rm -f missing file/x file && test ! -e file": "PASS",
        "mkdir -p d/e && chmod 0 d/e && rm -rf d && test ! -e d": "PASS",
    }
    check(project, expected, BASH)


def test_under_bash_a_folder_can_be_stdin(project):
    expected = {
        "! ls < .": "FAIL",
        "! true < .": "FAIL",
        "not cat < . 2>&1 | grep directory": "PASS",
        "not count 0 < . 2>&1 | grep 'error reading stdin'": "PASS",
        "not FileCheck %s --allow-empty --implicit-check-not=x < . 2>&1 | grep directory": "PASS",
    }
    check(project, expected, BASH)


def test_under_bash_a_builtin_takes_more_than_a_program_can(project):
    word = "x" * 140_000
    check(project, {f"printf '%%s' {word} > file && test {word} = {word}": "PASS"}, BASH)


@pytest.mark.skipif(
    not os.path.exists("/proc/self/mem"), reason="it is the file that opens and cannot be read"
)
def test_a_fault_in_a_built_in_tool_is_neither_a_failure_nor_a_crash(project):
    forms = ["not --crash {}", "! {}", "{} || true"]
    check(project, {form.format("cat /proc/self/mem"): "UNRESOLVED" for form in forms})


def test_a_nul_byte_cannot_be_read_into_a_command(project):
    commands = ["not FileCheck", "! cat", "rm -f"]
    check(project, {f"printf 'a\\0b' > file\n{name} %{{readfile:file}}": "FAIL" for name in commands})


@both_shells
def test_a_relative_folder_on_path_is_seen_from_where_the_search_is_made(project, config):
    project.write({"bin/sort": "#!/bin/sh\nexit 1\n"})
    (project.root / "bin/sort").chmod(0o755)
    expected = {
        "sort %s": "PASS" if config else "FAIL",
        "cp -r %S/bin . && mv bin/sort bin/mine && not mine": "PASS" if config else "FAIL",
    }
    check(project, expected, config + 'config.environment["PATH"] = "bin:" + os.environ["PATH"]\n')


def test_split_file_names_a_byte_order_mark_that_hides_a_part(project):
    project.write({"parts": b"\xef\xbb\xbf#--- first\n#--- second\n"})
    done = project.call("pylit-tool", "split-file", "parts", "out")
    assert (done.returncode, os.listdir(project.root / "out")) == (0, ["second"])
    assert done.stderr.startswith("parts:1: warning: a byte order mark hides this separator")


@pytest.mark.parametrize(
    ("text", "ending"),
    [(b"a\r#--- part\r", ": its lines end in bare carriage returns\n"), (b"a\rb", "found\n")],
)
def test_split_file_names_line_endings_that_hide_all_parts(project, text, ending):
    done = project.write({"parts": text}).call("pylit-tool", "split-file", "parts", "out")
    assert done.returncode == 1 and done.stderr.endswith(ending)
