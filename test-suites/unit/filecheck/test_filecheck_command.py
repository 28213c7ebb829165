"""The command: any bytes, the limits, and life outside this project."""

import io
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import pyfilecheck
from pyfilecheck import source
from pyfilecheck.cli import main

PACKAGE = Path(pyfilecheck.__file__).parent
TOKENS = [
    *(b"\nCHECK-%s:" % suffix for suffix in (b"NEXT", b"NOT", b"DAG", b"LABEL", b"EMPTY", b"COUNT-2")),
    *rb"{{ }} [[ ]] [[# [[X: [[X]] [[#N:]] N @LINE %x, %.2d, == add( [: :] [. alpha {2} {1,} \1 COM:".split(),
    *(bytes([byte]) for byte in b"ab01 \t\r\n\0\xff()[]{}|*+?.^$-,:\\"),
    b"\nCHECK:",
]
FLAGS = [
    *[
        "-v",
        "-vv",
        "--color",
        "--ignore-case",
        "--match-full-lines",
        "--strict-whitespace",
        "-DX=a",
        "-D#N=1",
    ],
    *["--dump-input=always", "--dump-input=never", "--dump-input-context=0", "--enable-var-scope"],
]
soup = st.lists(st.sampled_from(TOKENS), max_size=14).map(b"".join)
flags = st.lists(
    st.sampled_from(FLAGS)
    | st.builds(
        lambda flag, text: flag + source.decode(text),
        st.sampled_from(["-D", "-D#", "-implicit-check-not=", "-"]),
        soup,
    ),
    max_size=3,
)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filecheck")

    def run(checks, text, *args):
        (folder / "check").write_bytes(checks)
        stderr = io.BytesIO()
        code = main(["FileCheck", "check", *args], io.BytesIO(text), io.BytesIO(), stderr, str(folder), {})
        return code, stderr.getvalue()

    return run


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(checks=soup, text=soup, args=flags)
@example(checks=b"a", text=b"a", args=["-implicit-check-not=[[[["])
def test_any_bytes_get_a_verdict_that_repeats(run, checks, text, args):
    code, stderr = answer = run(b"CHECK: " + checks, text, *args)
    assert code in (0, 1, 2)
    assert stderr or code == 0
    assert run(b"CHECK: " + checks, text, *args) == answer


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(checks=soup, text=soup)
def test_explain_agrees_with_the_command(run, checks, text):
    code, _ = run(b"CHECK: " + checks + b"\n", text, "--allow-empty")
    try:
        explanation = pyfilecheck.explain(pyfilecheck.Options(), b"CHECK: " + checks, text)
    except pyfilecheck.CheckSyntaxError:
        assert code != 0
    else:
        assert code == (not explanation.passed) == bool(explanation.failures)


@pytest.mark.parametrize(
    ("pattern", "text", "message"),
    [
        (b"{{" + b"(" * 5000 + b"}}", b"a", b"nested more than 64 deep"),
        (b"[[#" + b"(" * 5000 + b"]]", b"a", b"nested more than 64 deep"),
        (b"{{(((ab){255}){255}){255}c}}", b"a", b"more than 100000 elements"),
        (b"[[#" + b"9" * 5000 + b"]]", b"a", b"more than 1000 digits"),
        (b"[[#%.4000000000u,1]]", b"a", b"more than 1000 digits"),
        (b"[[#N:]]", b"9" * 5000, b"more than 1000 digits"),
        (b"[[#mul(%s,%s)]]" % (b"9" * 900, b"9" * 900), b"a", b"more than 1000 digits"),
        (b"[[A:a*]][[B:a*]][[C:a*]][[A]][[B]][[C]]{{b+}}", b"a" * 2000, b"more than 1000000 partial matches"),
    ],
    ids=range(8),
)
def test_past_a_limit_even_a_not_is_refused(run, pattern, text, message):
    code, stderr = run(b"CHECK-NOT: " + pattern, text)
    assert code == 2
    assert re.match(rb"check:1:\d+: error: .*" + message, stderr)


@pytest.mark.parametrize(
    ("checks", "text"),
    [
        (b"CHECK: {{" + b"(b|a" * 64 + b")*" * 64 + b"c}}", b"aaac"),
        (b"CHECK: [[#" + b"add(1," * 64 + b"0" + b")" * 64 + b"]]", b"64"),
        (b"CHECK: [[#" + b"1+" * 5000 + b"0]]", b"5000"),
        (b"CHECK-COUNT-2000000000: {{a*}}", b"b"),
    ],
    ids=range(4),
)
def test_up_to_the_limits_it_works(run, checks, text):
    assert run(checks, text) == (0, b"")


def test_whitespace_is_the_same_however_the_input_arrives(monkeypatch):
    random = Random(4)
    for _ in range(300):
        monkeypatch.setattr(source, "_PIECE_SIZE", random.randint(1, 5))
        text = bytes(random.choices(b"a \t\r\n", k=16))
        assert source.canonical(text, True) == text.replace(b"\r\n", b"\n")
        assert source.canonical(text, False) == re.sub(rb"[ \t]+", b" ", text.replace(b"\r\n", b"\n"))


def test_a_copy_under_another_name_needs_nothing_else(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "checker", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "check").write_text("CHECK: [[#N:]]\nCHECK: [[#N+1]]")
    done = subprocess.run(
        [sys.executable, "-S", "-m", "checker", "check"], input=b"1 3", capture_output=True, cwd=tmp_path
    )
    assert done.returncode == 1
    assert b'note: with "N+1" equal to "2"' in done.stderr


def test_a_passing_run_imports_nothing_heavy(tmp_path):
    (tmp_path / "check").write_text("CHECK: [[#N:]] {{a|bc}}")
    script = "import sys; from pyfilecheck.cli import console_main; print(console_main(), *sys.modules)"
    command = [
        sys.executable,
        "-S",
        "-c",
        f"import sys; sys.path.append({str(PACKAGE.parent)!r}); {script}",
        "check",
    ]
    code, *modules = subprocess.check_output(command, input="1 a", text=True, cwd=tmp_path).split()
    assert code == "0"
    assert not {"typing", "dataclasses", "argparse", "pyfilecheck.report"} & set(modules)


def test_generated_cases_get_llvms_answers():
    native = shutil.which("FileCheck-22") or pytest.skip("needs LLVM 22's FileCheck")
    fuzzer = Path(__file__).parents[3] / "benchmarks" / "filecheck_fuzz.py"
    done = subprocess.run(
        [sys.executable, fuzzer, "--native", native, "--cases=150"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


def test_the_dump_numbers_results_by_their_place(run):
    flags = ["-vv", "--dump-input=always", "--implicit-check-not=x"]
    _, stderr = run(b"CHECK: a[[S:.*]]\nCHECK-EMPTY:\n", b"a\n\n", *flags)
    assert b"\nempty:2'0 " in stderr
    assert b"\neof:2'1 " in stderr


@pytest.mark.parametrize(
    ("last_line", "code"),
    [
        (b"CHECK-EMPTY:", 2),
        (b"CHECK-EMPTY: ", 0),
        (b"CHECK:", 0),
        (b"CHECK: ", 2),
        (b"CHECK-NOT:", 0),
        (b"CHECK-DAG:", 1),
        (b"CHECK-COUNT-2:", 1),
        (b"CHECK{LITERAL}:", 1),
        (b"CHECK: b:", 0),
    ],
)
def test_a_directive_whose_colon_ends_the_file_looks_for_its_own_suffix(run, last_line, code):
    status, stderr = run(b"CHECK: a\n" + last_line, b"a\n\nb:\n")
    assert status == code
    assert (b"no final newline" in stderr) == (b" " not in last_line)


def test_checks_in_a_string_need_no_last_newline():
    assert pyfilecheck.check("a\n\n", "CHECK: [[X:a]]\nCHECK-EMPTY:") == {"X": "a"}
    with pytest.raises(pyfilecheck.CheckSyntaxError, match="found empty check string"):
        pyfilecheck.check("a", "CHECK-NOT:")


@pytest.mark.parametrize(("comment", "code"), [("CHECK-", 0), ("CHECK-N", 0), ("CHECK-S", 1), ("CHE", 1)])
def test_a_longer_comment_prefix_hides_a_directive(run, comment, code):
    assert run(b"CHECK: a\nCHECK-NEXT: b\n", b"a\n", f"--comment-prefixes={comment}")[0] == code


def test_a_longer_prefix_in_prose_is_no_malformed_count(run):
    checks = b"A: a\nA-COUNT-ERR is below.\nA-COUNT-ERR: b\n"
    assert run(checks, b"a b", "--check-prefixes=A,A-COUNT-ERR") == (0, b"")
    assert run(checks, b"a b", "--check-prefixes=A")[0] == 2


@pytest.mark.parametrize(("text", "code"), [(b"0x1F 31", 0), (b"0X1F 31", 1), (b"0X1F 0", 0)])
def test_a_number_after_a_capital_0x_is_zero(run, text, code):
    assert run(b"CHECK: [[#%#x,N:]]\nCHECK: {{ }}[[#%u,N]]\n", text, "--ignore-case")[0] == code


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        (rb"[[X:(a)\1*]]", 1),
        (rb"{{(a)\1|b}}", 1),
        (rb"{{(a)\1?}}{{b|c}}", 1),
        (rb"{{(a)\1*}}", 0),
        (rb"[[X:a]]{{(b)\1?}}", 0),
        (rb"{{(c){0}\1?b}}", 0),
    ],
)
def test_a_reference_to_a_group_that_is_still_open_spoils_the_pattern(run, pattern, code):
    assert run(b"CHECK: " + pattern, b"ab")[0] == code


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("\ufeff--implicit-check-not=b".encode("utf-16-le"), 1),
        ("\ufeff-DX=b -v".encode("utf-16-le"), 0),
        ("\ufeff-DX=b -v".encode("utf-16-be"), 0),
        (b"\xff\xfe-", 2),
        (b"--implicit-check-not=b\0c", 1),
        (b"'--implicit-check-not=\rb'", 0),
    ],
)
def test_a_response_file_is_read_as_llvm_reads_it(run, tmp_path, words, code):
    (tmp_path / "flags").write_bytes(words)
    assert run(b"CHECK: a\n", b"a\nb\n", f"@{tmp_path / 'flags'}")[0] == code
