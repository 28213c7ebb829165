import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from pylit import Refusal

LLVM_AS = shutil.which("llvm-as-22")
HERE = Path(__file__).parent
CASES = [case.splitlines() for case in (HERE / "errors.txt").read_text().split("\n\n")[1:]]
SAMPLES = sorted((HERE.parents[1] / "sim-ir").glob("*.ll"))
TOKEN = re.compile(r'"[^"\n]*"|[%@!#$]?[-\w.$]+:?|\s+|.')
ODD_TOKENS = ["", '"', "\xb2", "\0", "/*", "-1", "9" * 25, "null", "void", "label", "metadata", "!{}", "{}"]


@pytest.mark.parametrize(("source", "error"), CASES, ids=[source for source, _ in CASES])
def test_an_error_has_llvms_place_and_words(run_tool, source, error):
    outcome = run_tool("llvm-as", source.replace("\\n", "\n"))
    assert (outcome.code, outcome.stdout) == (1, b"")
    assert outcome.stderr.splitlines()[0] == f"llvm-as: <stdin>:{error}"


@pytest.mark.skipif(LLVM_AS is None, reason="needs LLVM 22")
def test_llvm_gives_the_same_errors():
    for source, error in CASES:
        text = source.replace("\\n", "\n")
        real = subprocess.run([LLVM_AS], input=text, capture_output=True, text=True, check=False)
        assert real.stderr.splitlines()[0].partition("<stdin>:")[2] == error, source


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_caret_points_at_the_token(run_tool, line_end):
    source = line_end.join(["define void @f() { ; \xe9", "\tret i8 %x", "}"])
    assert run_tool("opt", source).stderr.splitlines() == [
        "opt: <stdin>:2:6: error: value doesn't match function result type 'void'",
        "        ret i8 %x",
        "            ^",
    ]


def test_a_byte_order_mark_is_named(run_tool):
    assert "byte order mark" in run_tool("opt", b"\xef\xbb\xbf@g = global i8 0").stderr


def test_damaged_bitcode_is_an_error(run_tool):
    outcome = run_tool("llvm-dis", run_tool("llvm-as", "@g = global i8 0").stdout[:-3])
    assert (outcome.code, outcome.stderr) == (1, "llvm-dis: error: the bitcode is truncated or damaged\n")


@pytest.mark.parametrize(
    ("command", "source", "named"),
    [
        ("opt -passes=instcombine", "", "instcombine"),
        ("opt -O2", "", "-O2"),
        ("opt -mtriple=vax-dec-ultrix", "", "vax-dec-ultrix"),
        ("opt", 'target triple = "vax"\ntarget datalayout = "e"', "vax"),
        ("opt", b"BC\xc0\xde\x35\x14", "real bitcode"),
        ("llvm-dis", b"BC\xc0\xde\x35\x14", "real bitcode"),
        ("llvm-dis --show-annotations", "", "--show-annotations"),
        ("llvm-as", "declare i64 @llvm.x86.sse2.pause(float)", "llvm.x86.sse2.pause"),
        ("llvm-as", "declare void @llvm.x86.unheard.of()", "llvm.x86.unheard.of"),
        ("llvm-as", "declare void @llvm.aarch64.prefetch(ptr, i32, i32, i32, i32)", "llvm.aarch64.prefetch"),
        ("llvm-as", "declare i32 @llvm.amdgcn.readlane.other.i32(i32, i32)", "readlane.other"),
        ("llvm-as", "define void @f() { call void @llvm.ppc.sync() ret void }", "llvm.ppc.sync"),
        ("opt -S -disable-verify", "declare void @llvm.ppc.sync()", "llvm.ppc.sync"),
        ("opt", "declare void @llvm.memset.p0.i64(ptr, i8, i64, i8, i1)", "old form"),
        ("opt", '!nvvm.annotations = !{!0} !0 = !{null, !"kernel", i32 1}', "nvvm.annotations"),
        ("llvm-as", "@4294967296 = global i8 0", "32 bits"),
        ("llvm-as", "@g = global double 0x11111111111111111", "too many digits"),
        ("llvm-as", "!0 = !{!DIArgList()}", "DIArgList"),
        ("llvm-as", 'target datalayout = "E-i64:64:64" target triple = "wasm32"', "data layout"),
        ("llvm-as", "^0 = flags: 2", "ThinLTO summary"),
        ("llvm-as", "@g = global i8 " + "9" * 5000, "digits"),
    ],
)
def test_what_is_not_simulated_is_refused_by_name(run_tool, command, source, named):
    with pytest.raises(Refusal, match=named):
        run_tool(command, source)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("-o", "for the -o option: requires a value!"),
        ("-S=maybe", "for the -S option: 'maybe' is invalid value for boolean argument! Try 0 or 1"),
        ("a.ll b.ll", "Too many positional arguments specified!"),
    ],
)
def test_a_misused_flag_is_an_error(run_tool, arguments, complaint):
    assert run_tool(f"opt {arguments}", "") == (1, b"", f"opt: {complaint}\n")


def mutant(tokens, rng):
    tokens = list(tokens)
    places = [place for place, token in enumerate(tokens) if token.strip()]
    for place in rng.sample(places, rng.choice([1, 1, 2])):
        alike = [token for token in tokens if token[:1] == tokens[place][:1]]
        tokens[place] = rng.choice(rng.choice([alike, alike, tokens, ODD_TOKENS]))
    return "".join(tokens)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_mutant_gets_an_error_or_prints_stably(run_tool, sample):
    tokens = TOKEN.findall(re.sub(r"(?m)^ *;.*", "", sample.read_text()))
    rng = random.Random(sample.name)
    codes = set()
    for _ in range(120):
        first = run_tool("opt -S", mutant(tokens, rng))
        codes.add(first.code)
        if first.code == 0:
            assert run_tool("opt -S", first.stdout).stdout == first.stdout
        else:
            assert first.stderr
    assert {0, 1} <= codes


@pytest.mark.parametrize(
    ("flags", "source", "error"),
    [
        ("", "^0 gv: ()", "1:4: error: expected '=' here"),
        ("", "^0 = other: ()", "1:6: error: Expected 'gv', 'module', 'typeid', 'flags' or 'blockcount'"),
        ("", "^0 = gv ()", "1:9: error: expected ':' at start of summary entry"),
        ("", "^0 = gv: 1", "1:10: error: expected '(' at start of summary entry"),
        ("", "^0 = gv: (", "1:11: error: found end of file while parsing summary entry"),
        (
            "-non-global-value-max-name-size=2",
            "define void @f() { %long = add i8 1, 1 }",
            "1:20: error: name is too long",
        ),
    ],
)
def test_errors_that_only_opt_reaches(run_tool, flags, source, error):
    assert run_tool(f"opt {flags}", source).stderr.startswith(f"opt: <stdin>:{error}")


def test_minus_one_lifts_the_limit_on_names(run_tool):
    source = f"define void @f() {{ %{'a' * 2000} = add i8 1, 1 ret void }}"
    assert run_tool("opt -S", source).code == 1
    assert b"a" * 2000 in run_tool("opt -S -non-global-value-max-name-size=-1", source).stdout
