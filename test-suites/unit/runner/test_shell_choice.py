"""Which shell runs a test, whose tools it gets, and the ways in which a shell could let it pass wrongly."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.posix("bash, sh and the tools of Unix")

LLVM = "/usr/lib/llvm-22/bin"
needs_llvm = pytest.mark.skipif(not os.path.exists(f"{LLVM}/FileCheck"), reason="LLVM 22 is not installed")

BASH = "config.test_format = lit.formats.ShTest(True)\n"


def with_llvm(tools="bin"):
    return f"""
config.llvm_tools_dir = os.path.join(os.path.dirname(__file__), {tools!r})
config.environment["PATH"] = config.llvm_tools_dir + ":/usr/bin:/bin"
lit.llvm.initialize(lit_config, config)
lit.llvm.llvm_config.use_default_substitutions()
"""


def check(project, expected, config="", *flags):
    """`expected` gives each script's status."""
    files = {f"{number}.test": script for number, script in enumerate(expected)}
    run = project.lit_suite(files, config).pylit("--timeout=60", *flags)
    assert {script: run.statuses[name] for name, script in files.items()} == expected, run.tests
    return [run.tests[name]["output"] for name in files]


def programs(project, files):
    project.write({name: "#!/bin/sh\n" + text for name, text in files.items()})
    for name in files:
        (project.root / name).chmod(0o755)


def test_a_bash_suite_keeps_bashs_meaning_in_the_worker(project):
    scripts = [
        "RUN: rm -rf %t && mkdir %t && cd %t && touch a.o\nRUN: echo *.o | grep -x a.o",
        r"RUN: echo \.x | grep -x .x",
        "RUN: diff -q %s %s && cat -n %s | FileCheck %s\nCHECK: 1 RUN",
        "RUN: ! echo a | grep b",
        "RUN: no-such-program || true",
        "RUN: mkdir -p %t && cd %t && rm -rf %t && mkdir %t\nRUN: ! touch here",
    ]
    for output in check(project, dict.fromkeys(scripts, "PASS"), BASH + with_llvm()):
        assert "# executed command" in output


def test_under_bash_a_script_has_the_name_by_which_it_was_called(project):
    programs(project, {"bin/name": 'echo "$0"; exit $1'})
    lines = ["bin/name 0", "env A=1 bin/name 0", "not bin/name 1"]
    scripts = [f"RUN: cd %S\nRUN: {line} | grep -x bin/name" for line in lines]
    check(project, dict.fromkeys(scripts, "PASS"), BASH)


@pytest.mark.parametrize(("config", "offset"), [("", 2), (BASH, 0)])
def test_a_program_finds_an_appended_file_at_the_offset_that_its_shell_leaves(project, config, offset):
    tell = f"'{sys.executable}' -c 'import os; print(os.lseek(1, 0, os.SEEK_CUR))'"
    script = f"RUN: echo a > %t && {tell} >> %t && echo b >> %t\nRUN: xargs < %t | grep -x 'a {offset} b'"
    check(project, {script: "PASS"}, config)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="the system has no /dev/full")
def test_under_bash_a_write_to_dev_full_is_a_status(project):
    expected = {"RUN: ! echo a > /dev/full": "PASS", "RUN: cat %s > /dev/full": "FAIL"}
    check(project, expected, BASH)


@pytest.mark.parametrize(("config", "start"), [("", ""), (BASH, ""), (BASH, "RUN: V=7\n")])
def test_a_programs_input_is_an_empty_pipe(project, config, start):
    check(project, {start + "RUN: sh -c 'test -p /dev/stdin && wc -c' | grep -w 0": "PASS"}, config)


def test_what_needs_real_bash_gets_it_and_is_listed(project):
    scripts = ["RUN: true\nRUN: V=7\nRUN: test $V = 7", "RUN: echo x{1,2} | grep 'x1 x2'", "RUN: true"]
    outputs = check(project, dict.fromkeys(scripts, "PASS"), BASH)
    assert "test $V = 7 # RUN: at line 3\n+ test 7 = 7\n" in outputs[0]
    assert project.call("pylit", "--show-shells", ".").stdout.splitlines() == [
        "-- Tests That Need Real Bash --",
        "  suite :: 0.test: line 2: a shell variable",
        "  suite :: 1.test: line 1: braces, as in '{a,b}'",
        "Real bash is needed by 2 of the 3 tests that ask for it.",
    ]


def test_real_bash_runs_thousands_of_lines(project):
    check(project, {"RUN: V=7\n" + "RUN: :\n" * 6000: "PASS"}, BASH)


def test_a_comment_or_an_ampersand_drops_no_check(project):
    scripts = ["RUN: not grep #a %s", "RUN: echo #1 | FileCheck %s\nCHECK: absent", "RUN: false &\nRUN: true"]
    check(project, dict.fromkeys(scripts, "FAIL"), BASH)


@pytest.mark.parametrize("config", [BASH + with_llvm(), with_llvm() + BASH])
def test_the_shell_feature_does_not_depend_on_the_order_of_the_config(project, config):
    check(project, {"REQUIRES: shell\nRUN: false": "FAIL"}, config)


@pytest.mark.parametrize("config", ["", BASH])
def test_a_projects_own_tools_are_the_ones_that_run(project, config):
    stricter = 'exec pyfilecheck --implicit-check-not=warning: "$@"'
    programs(project, {"bin/count": "exit 1", "bin/FileCheck": stricter, "bin/split-file": "exit 1"})
    expected = {
        "RUN: echo a | count 1": "FAIL",
        "RUN: echo warning: ok | FileCheck %s\nCHECK: ok": "FAIL",
        "RUN: echo ok | FileCheck %s\nCHECK: ok": "PASS",
        "RUN: split-file %s %t\n#--- a": "FAIL",
        "RUN: sh -c 'echo a | count 1'": "FAIL",
        "RUN: sh -c 'echo a | not count 1'": "PASS",
    }
    check(project, expected, config, "--path=bin")


@pytest.mark.posix("sh")
def test_a_projects_own_not_runs_wherever_a_crash_is_expected(project):
    programs(project, {"bin/not": "exit 1"})
    check(project, {"RUN: not not --crash true": "FAIL", "RUN: not not true": "PASS"}, "", "--path=bin")


@needs_llvm
@pytest.mark.parametrize("damage", ["other program", "cut short", "newer"])
def test_a_broken_or_newer_filecheck_is_not_replaced(project, damage):
    real = (project.root / f"{LLVM}/FileCheck").read_bytes()
    content = {
        "other program": (project.root / shutil.which("false")).read_bytes(),
        "cut short": real[:-200_000],
        "newer": real.replace(b"22.1", b"99.1").replace(b"scanning from", b"SCANNING FROM"),
    }[damage]
    (project.write({"bin/FileCheck": content}).root / "bin/FileCheck").chmod(0o755)
    (output,) = check(project, {"RUN: echo a | FileCheck %s\nCHECK: b": "FAIL"}, with_llvm())
    assert "scanning from here" not in output


@needs_llvm
def test_llvms_filecheck_is_replaced_but_for_its_own_tests_and_flags_that_ours_lacks(project):
    report = "import pylit\n@pylit.hookimpl\ndef pylit_finish_test(result):\n"
    report += "    result.output = str([call.executable for call in result.trace.calls])"
    files = {
        "who.py": report,
        "ours.test": "RUN: echo a | not count 2\nRUN: echo a | FileCheck %s\nCHECK: a",
        "flag.test": "RUN: not FileCheck --newer-flag",
        "FileCheck/own.test": "RUN: FileCheck %s --input-file %s\nCHECK: RUN",
    }
    run = project.lit_suite(files, with_llvm(LLVM)).pylit("--plugin=who.py")
    assert {name: (test["code"], test["output"]) for name, test in run.tests.items()} == {
        "ours.test": ("PASS", "[None, None, None, None]"),
        "flag.test": ("PASS", f"['{LLVM}/FileCheck']"),
        "FileCheck/own.test": ("PASS", f"['{LLVM}/FileCheck']"),
    }


@pytest.mark.parametrize("config", ["", BASH])
def test_filecheck_is_a_path_even_where_the_build_has_none(project, config):
    scripts = [
        "RUN: export PATH=/nowhere; echo ok | FileCheck %s\nCHECK: ok",
        "RUN: echo ok | /usr/bin/env -i FileCheck %s\nCHECK: ok",
        "RUN: test -x FileCheck",
    ]
    check(project, dict.fromkeys(scripts, "PASS"), config + with_llvm())


def test_not_is_llvms_program_where_lit_would_run_that(project):
    never_ran = ["not sh -c 'exit 126'", "not sh -c 'exec no-such-compiler'", "not --crash sh -c 'exit 127'"]
    never_ran += ["not not --crash sh -c 'exit 127'", "not env A=1 not --crash no-such-compiler"]
    check(project, {f"RUN: {line}": "FAIL" for line in never_ran}, BASH)
    expected = {f"RUN: true | {line}": "FAIL" for line in never_ran}
    check(project, {**expected, f"RUN: {never_ran[0]}": "PASS"}, with_llvm())


def test_an_expected_crash_dumps_no_core(project):
    project.lit_suite({"a.test": "RUN: not --crash sh -c 'ulimit -c; kill -6 $$' 2>&1 | cat > %S/said"})
    run = project.pylit(command=("sh", "-c", 'ulimit -c "$(ulimit -Hc)" && exec pylit "$@"', "sh"))
    assert run.statuses == {"a.test": "PASS"}
    assert (project.root / "said").read_text() == "0\nerror: Aborted\n"


@pytest.mark.parametrize("config", ["", BASH])
def test_to_keep_a_core_from_being_dumped_changes_nothing_else(project, config):
    files = {
        "plain": "This cannot be executed.",
        "never_ran.test": "RUN: not not --crash %S/plain",
        "unset.test": "RUN: not not --crash printenv > %t\nRUN: not grep ^LC_CTYPE %t",
        "set.test": "RUN: env LC_CTYPE=C not not --crash printenv LC_CTYPE | grep -x C",
    }
    project.lit_suite(files, config + "config.environment = {'PATH': '/usr/bin:/bin'}")
    run = project.pylit(command=("sh", "-c", 'ulimit -c "$(ulimit -Hc)" && exec pylit "$@"', "sh"))
    assert run.statuses == {"never_ran.test": "FAIL", "unset.test": "PASS", "set.test": "PASS"}
    assert "Permission denied" in run.tests["never_ran.test"]["output"]
    assert "Traceback" not in run.tests["never_ran.test"]["output"]


def test_a_flag_that_a_tool_lacks_is_no_answer(project):
    lines = {
        "not diff -q %s %s": "option -q not recognized",
        "not diff -I '(' %s %s 2>&1 | cat": "invalid '-I' argument",
        "not diff %s": "missing or extra operand",
        "cat -n %s || true": "option -n not recognized",
        "! split-file --new %s %t": "Unknown command line argument",
        "not FileCheck --new %s": "Unknown command line argument",
        "sh -c 'not FileCheck --new'": "Unknown command line argument",
    }
    config = "config.environment['PATH'] = '/usr/bin:/bin'"
    outputs = check(project, {f"RUN: {line}": "FAIL" for line in lines}, config)
    assert [message in output for message, output in zip(lines.values(), outputs, strict=True)] == [True] * 7


def test_the_next_line_waits_for_the_output_of_the_last_to_end(project):
    late = "RUN: rm -f %t; touch %t\nRUN: sh -c '(sleep 0.5; echo error > \"$0\") &' %t\n"
    check(project, {late + "RUN: not grep error %t": "FAIL"})


def test_under_bash_a_child_may_serve_later_lines(project):
    script = """
        RUN: rm -f %t && mkfifo %t
        RUN: sh -c '(read word < "$0"; echo heard; echo $word > "$0") &' %t
        RUN: echo ping > %t
        RUN: grep ping %t
    """
    check(project, {script: "PASS"}, BASH)


def test_a_negated_command_must_pass_on_both_readings_of_a_quoted_substitution(project):
    expected = {
        "RUN: echo '$(pwd)' > %t\nRUN: not grep -F \"$(pwd)\" %t": "UNRESOLVED",
        "RUN: echo 'a $(pwd)' | FileCheck %s --implicit-check-not=\"$(pwd)\"\nCHECK: a": "UNRESOLVED",
        'RUN: pwd > %t\nRUN: ! grep -F "$(pwd)" %t': "FAIL",
        'RUN: echo a > %t\nRUN: not grep -F "$(pwd)" %t': "PASS",
    }
    check(project, expected)


@pytest.mark.parametrize("config", ["", BASH])
def test_a_fifo_works_between_any_stages(project, config):
    lines = ["echo hi | tee %t | FileCheck %s --input-file %t", "echo hi > %t | FileCheck %s < %t"]
    lines.append("sh -c 'echo hi' > %t | grep hi < %t")
    check(project, {f"RUN: rm -f %t; mkfifo %t\nRUN: {line}\nCHECK: hi": "PASS" for line in lines}, config)


def test_what_projects_that_leave_bash_rely_on(project):
    expected = {
        "RUN: A=on B='x y' printenv B | grep -x 'x y'\nRUN: not printenv A": "PASS",
        "RUN: sh -c 'echo grumble >&2' |& FileCheck %s\nCHECK: grumble": "PASS",
        "RUN: sh -c 'echo a; echo grumble >&2' |& FileCheck %s\nCHECK-NOT: grumble": "FAIL",
        "RUN: not grep `echo RUN` %s": "FAIL",
        "RUN: echo '`a`' \"`b`\" c` | grep -xF '`a` `b` c`'": "PASS",
        "RUN: not grep `cat missing` %s": "FAIL",
    }
    check(project, expected)


@pytest.mark.parametrize(("config", "word"), [("", "`cat %s`"), (BASH, "`cat %s`"), (BASH, '"`cat %s`"')])
def test_a_path_stays_one_word_in_backticks(project, config, word):
    files = {
        f"{name}/a.test": f"RUN: echo {word} | grep RUN" for name in ("a b", "`a`", "a\\b", "it's", 'a"b')
    }
    assert project.lit_suite(files, config).pylit().statuses == dict.fromkeys(files, "PASS")


def test_a_launcher_keeps_a_preloaded_library_from_python_and_gives_it_to_the_command(project):
    script = "RUN: sh -c 'LD_PRELOAD=libm.so.6 not not printenv LD_PRELOAD' | grep -x libm.so.6"
    check(project, {script: "PASS"}, "config.environment['PATH'] = '/usr/bin:/bin'")


def test_tests_keep_the_terminal_and_the_session(project):
    project.lit_suite({"a.test": "RUN: sh -c 'echo greeting > /dev/tty'"})
    screen, terminal = os.openpty()
    take_terminal = (
        "import os, sys; os.setsid(); open(os.ttyname(0)); os.execvp('pylit', ['pylit', '-q', '.'])"
    )
    subprocess.run(
        [sys.executable, "-c", take_terminal], cwd=project.root, env=project.env, stdin=terminal, check=True
    )
    assert b"greeting" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


def test_a_limit_binds_the_tools_that_are_programs_under_lit(project):
    lines = {
        "cat %s > %t": "FAIL",
        "cat %s | count 3": "PASS",
        "diff %s %s": "PASS",
        "split-file %s %t.d": "FAIL",
    }
    check(project, {f"RUN: ulimit -f 1\nRUN: {line}\n#--- part\nmore": x for line, x in lines.items()})


@pytest.mark.posix("links to /dev/stdin, and FIFOs")
def test_special_files_are_the_tests_own_or_an_error(project):
    expected = {
        "RUN: ln -sf /dev/stdin %t\nRUN: echo a | cat %t | count 0": "FAIL",
        "RUN: ln -sf /dev/stdout %t\nRUN: echo a > %t | count 1": "PASS",
        "RUN: echo a | cat /dev/./stdin | count 1": "PASS",
    }
    check(project, expected)
    os.mkfifo(project.root / "fifo.test")
    assert project.pylit("fifo.test").statuses == {"fifo.test": "UNRESOLVED"}


def test_under_bash_a_writer_fails_if_a_built_in_tool_leaves_more_than_a_pipe_holds(project):
    start = "CHECK: 1\nRUN: echo 1 > %t\nRUN: "
    expected = {
        start + "seq 100000 | FileCheck %s --input-file %t": "FAIL",
        start + "seq 100000 | FileCheck %s < %t": "FAIL",
        start + "seq 100000 | cat %t | FileCheck %s": "FAIL",
        start + "seq 10 | FileCheck %s --input-file %t": "PASS",
        start + "seq 100000 | cat | FileCheck %s": "PASS",
        start + "seq 100000 | count 100000": "PASS",
        start + "seq 6000000 | FileCheck %s": "PASS",  # spooled on disk
    }
    check(project, expected, BASH)


@pytest.mark.skipif(sys.platform != "linux", reason="the size of a pipe is Linux's")
def test_under_bash_a_writer_fails_if_a_program_leaves_more_than_a_pipe_holds(project):
    start = "RUN: head -c 100000 /dev/zero > %t\nRUN: "
    expected = {
        start + "cat %t | head -c 1": "FAIL",
        start + "cat < %t | head -c 1": "FAIL",
        start + "cat < %t | true": "FAIL",
        start + "dd if=%t bs=2100 | head -c 1": "FAIL",
        start + "sh -c 'echo a; sleep 0.2; head -c 20000 /dev/zero' | head -c 1": "PASS",
        start + "sh -c 'echo a; sleep 0.2; seq 100000 >&2' | head -c 1": "PASS",
        start + "sh -c 'cat \"$0\"; true' %t | head -c 1": "PASS",
        start + "sh -c 'while echo a; do sleep 0.1; done' | head -c 1": "FAIL",
    }
    check(project, expected, BASH)


def test_filecheck_reads_its_own_input_through_a_link_to_stdin(project):
    start = "CHECK-NOT: bad\nRUN: ln -sf /dev/stdin %t\nRUN: echo "
    expected = {
        start + "bad | FileCheck --allow-empty %s --input-file %t": "FAIL",
        start + "bad | FileCheck --allow-empty %s --input-file=%t": "FAIL",
        start + "bad | FileCheck --allow-empty %s --input-file=/dev/./stdin": "FAIL",
        start + "good | FileCheck %s --input-file=%t": "PASS",
        "CHECK: [[X]]\nRUN: echo /dev/fd/0 | FileCheck %s -DX=/dev/fd/0": "PASS",
    }
    check(project, expected)


@pytest.mark.parametrize(
    ("config", "flags"), [("lit_config.bashPath = os.path.abspath('bin/bash')", []), ("", ["--path=bin"])]
)
def test_a_script_in_the_place_of_bash_runs_every_test(project, config, flags):
    project.lit_suite(
        {"a.test": "RUN: true", "bin/bash": "#!/bin/sh\necho no sandbox; exit 1"}, BASH + config
    )
    (project.root / "bin/bash").chmod(0o755)
    result = project.pylit(*flags, "a.test").tests["a.test"]
    assert result["code"] == "FAIL" and "no sandbox" in result["output"]
