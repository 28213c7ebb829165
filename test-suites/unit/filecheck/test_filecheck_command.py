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
    code, _ = run(b"CHECK: " + checks, text, "--allow-empty")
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
    _, stderr = run(b"CHECK: a[[S:.*]]\nCHECK-EMPTY:", b"a\n\n", *flags)
    assert b"\nempty:2'0 " in stderr
    assert b"\neof:2'1 " in stderr
