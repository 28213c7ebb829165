"""The failure view in whole runs: when it appears, which command it blames, and what it must not change."""

import os
import subprocess
import sys

import pytest

MISMATCH = "RUN: echo ret i32 0 | FileCheck %s\nCHECK: ret i64 0\n"
CRASH = "sh -c 'echo %s; echo boom >&2; kill -SEGV $$'"


def on_terminal(project, *flags, **variables):
    screen, terminal = os.openpty()
    env = {**project.env, "TERM": "xterm", "NO_COLOR": "", **variables}
    command = ["pylit", "--no-progress-bar", *flags, "a.test"]
    with subprocess.Popen(command, stdout=terminal, cwd=project.root, env=env) as process:
        process.wait(60)
        shown = os.read(screen, 1 << 16).decode()
    os.close(screen)
    os.close(terminal)
    return shown


@pytest.mark.posix("a pseudo-terminal")
def test_a_terminal_gets_colour_or_carets(project):
    project.write({"a.test": MISMATCH})
    coloured, plain = on_terminal(project), on_terminal(project, NO_COLOR="1")
    assert "ret i\x1b[1;7;31m32\x1b[0m 0" in coloured and "^" not in coloured
    assert "input 1 | ret i32 0\r\n             |      ^^\r\n" in plain and "\x1b" not in plain


@pytest.mark.parametrize("flag", ["--no-explain", "-q"])
@pytest.mark.posix("a pseudo-terminal")
def test_it_can_be_turned_off(project, flag):
    shown = on_terminal(project.write({"a.test": MISMATCH}), flag)
    assert "FAIL: " in shown and "rerun" not in shown


def test_it_only_adds_to_the_output_and_a_pipe_does_not_get_it(project):
    project.write({"a.test": MISMATCH})
    plain, explained = project.pylit("-v"), project.pylit("-v", "--explain")
    assert "rerun" not in plain.stdout
    assert plain.tests["a.test"]["output"] == explained.tests["a.test"]["output"]
    assert explained.stdout.startswith(plain.stdout.partition("Failed Tests")[0][: -len("*" * 20 + "\n")])


def test_a_run_that_passes_imports_none_of_it(project):
    project.write({"a.test": "RUN: echo b | not FileCheck %s\nRUN: echo a | FileCheck %s\nCHECK: a\n"})
    imports = project.pylit("--explain", env={**project.env, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert " pyfilecheck.cli" in imports
    assert not [
        name for name in ("report.failure", "report.html", " regex", "explanation") if name in imports
    ]


@pytest.mark.parametrize(
    "command",
    [
        "echo ret i32 0 | env A=1 FileCheck %s",
        "echo ret i32 0 > %t && FileCheck %s < %t",
        "echo ret i32 0 > %t && cd %S/.pylit_cache && FileCheck ../a.test --input-file %t",
        "echo other | not FileCheck %s; echo ret i32 0 | FileCheck %s | sort",
        "false; echo other | FileCheck %s || echo ret i32 0 | FileCheck %s",
    ],
)
def test_the_call_that_failed_the_test_is_explained(explained, command):
    lines = explained(f"RUN: {command}\nCHECK: ret i64 0\n")
    assert lines[0] == "a.test:2: CHECK: expected string not found in input"
    assert lines[4:] == ["   input 1 | ret i32 0", "           |      ^^"]


@pytest.mark.parametrize(
    ("command", "headline"),
    [
        ("false", "`false` exited with status 1"),
        ("echo a | not FileCheck %s", "`not FileCheck` failed: the command succeeded or crashed"),
        (
            "echo b | not --crash FileCheck %s",
            "`not --crash FileCheck` failed: the command was expected to crash",
        ),
        ("echo a | FileCheck %s --no-such-flag", "`FileCheck` exited with status 1"),
        ("echo a | FileCheck %s --check-prefix=OTHER", "`FileCheck` exited with status 2"),
        ("no-such-tool | FileCheck %s", "`no-such-tool` could not be run"),
        ("true | FileCheck %s", "`true` printed nothing"),
        ("true | FileCheck %s --allow-empty", "`true` printed nothing"),
        ("touch %t && FileCheck %s --input-file %t", "FileCheck had nothing to check: its input, "),
        pytest.param(
            f"{CRASH % 'a'} | FileCheck %s", "`sh` crashed (SIGSEGV)", marks=pytest.mark.posix("sh")
        ),
    ],
)
def test_an_earlier_call_that_was_meant_to_fail_is_not(explained, command, headline):
    lines = explained(f"RUN: echo b | not FileCheck %s\nRUN: {command}\nCHECK: a\n")
    [only] = [line for line in lines if not line.startswith(" ")]
    assert only.startswith(f"a.test:2: {headline}")


@pytest.mark.posix("sh")
def test_a_crash_comes_before_the_mismatch_that_it_caused(explained):
    lines = explained(f"RUN: {CRASH % 'half'} | sort | FileCheck %s\nCHECK: whole\n")
    assert lines[:3] == [
        "a.test:1: `sh` crashed (SIGSEGV)",
        "  stderr | boom",
        "a.test:2: CHECK: expected string not found in input",
    ]


@pytest.mark.parametrize(
    ("text", "flags", "status", "expected"),
    [
        ("RUN: true\nXFAIL: *", [], "XPASS", "marked as expected to fail"),
        ("no directive", [], "UNRESOLVED", "no 'RUN:' line"),
        ("RUN: echo 'a", [], "UNRESOLVED", "could not be run to a verdict"),
        ("RUN: opt -passes=gvn %s\nXFAIL: *", ["--toolchain=sim"], "UNRESOLVED", "refused: the pass 'gvn'"),
        ("RUN: sleep 60 | FileCheck %s", ["--timeout=1"], "TIMEOUT", "`sleep` was still running"),
    ],
)
def test_other_endings(explained, text, flags, status, expected):
    assert expected in "\n".join(explained(text, *flags, status=status))


@pytest.mark.posix("bash")
def test_under_real_bash_filechecks_own_message_is_shown(project, explained):
    project.lit_suite({}, "config.test_format = lit.formats.ShTest(True, force_execute_external=True)")
    lines = explained("RUN: (echo earlier >&2)\n" + MISMATCH)
    assert lines[0] == "a.test:2: the script exited with status 1"
    assert any("a.test:3:8: error: CHECK: expected string not found" in line for line in lines)
    assert not any("earlier" in line for line in lines)
    assert lines[-1].strip() == "Real bash ran it, because of line 1: (...)."


def test_only_the_first_failed_checks_are_shown(project, explained):
    project.write({"input": "".join(f"f{n}:\n" for n in range(8))})
    checks = "".join(f"CHECK-LABEL: f{n}:\nCHECK: missing\n" for n in range(8))
    lines = explained(f"RUN: FileCheck %s < %S/input\n{checks}")
    assert sum("not found" in line for line in lines) == 5 and lines[-1] == "and 3 more failed checks"


@pytest.mark.posix("sh")
def test_no_escape_sequence_gets_through(project, explained):
    project.write({"input": b"title \x1b]0;x\x07 \xc2\x9b2J \xff\r\xe2\x80\xae end\n"})
    lines = explained(b"RUN: sh -c 'cat %S/input; cat %S/input >&2; exit 3' | FileCheck %s\nCHECK-NOT: end\n")
    assert "".join(lines).isprintable()
    assert lines[1].startswith(r"  stderr | title \x1b]0;x\x07 \x9b2J ")
    assert lines[4] == r"  input 1 | title \x1b]0;x\x07 \x9b2J \xff\r\u202e end"


def test_carets_allow_for_wide_characters(explained):
    lines = explained("RUN: echo 日本 is one | FileCheck %s\nCHECK: 日本 is ore\n")
    assert lines[-1] == "           | " + " " * len("XXXX is o") + "^"


def test_a_large_input_is_not_kept(project, explained):
    project.write({"input": b"0123456789abcde\n" * (1 << 20)})
    lines = explained("RUN: cat %S/input | FileCheck %s\nCHECK: missing\n", "--html-report=page.html")
    assert "error: CHECK: expected string not found" in lines[1]
    assert "16,777,216 bytes. Above 8 MiB" in lines[-1]
    assert (project.root / "page.html").stat().st_size < 100_000


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ("[time.sleep(0.01) for _ in range(9999)]", "given up after 2 s"),
        ("1 / 0", "cannot explain this: ZeroDivisionError"),
    ],
)
def test_a_fault_in_the_explanation_leaves_the_verdict(project, explained, fault, expected):
    project.write({"fault.py": f"import pyfilecheck, time\npyfilecheck.explain = lambda *_: {fault}\n"})
    # Together, the test and its explanation take longer than the timeout.
    text = f"RUN: sleep 2.1\n{MISMATCH}"
    assert expected in explained(text, "--plugin=fault.py", "--timeout=4")[-1]


def test_a_vendored_copy_says_what_it_lacks(project, explained):
    assert project.call("pylit", "--vendor", "../copy").returncode == 0
    command = (sys.executable, "-S", "../copy/run-pylit.py")
    lines = explained(MISMATCH, "--html-report=page.html", command=command)
    assert lines[4:6] == ["   input 1 | ret i32 0", "           |      ^^"] and "'regex'" in lines[6]
    assert "<title>1 failure in 1 test</title>" in (project.root / "page.html").read_text()


def test_a_check_is_quoted_as_it_was_written(explained):
    assert explained("RUN: echo a | FileCheck %s\nCHECK-COUNT-2{LITERAL}: b")[1].endswith(
        "| CHECK-COUNT-2{LITERAL}: b"
    )
