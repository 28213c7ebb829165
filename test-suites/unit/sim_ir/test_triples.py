"""What `opt` makes of a triple: the order of its parts, and the data layout."""

import itertools
import shutil
import subprocess

import pytest

from pylit import Refusal

OPT = shutil.which("opt-22")
# A triple in a module, a part that its layout has, and one that it lacks.
LAYOUTS = [
    ("wasm32-unknown-emscripten", "f128:64", ""),
    ("wasm64-unknown-emscripten", "f128:64", ""),
    ("wasm32-unknown-wasi", "p:32:32", "f128:64"),
    ("mips64-unknown-linux-gnuabin32", "p:32:32", "m:m"),
    ("mips64el-unknown-linux-muslabin32", "n32:64", "m:m"),
    ("mips64-unknown-linux-gnuabi64", "n32:64", "p:32:32"),
    ("powerpc64-unknown-linux-musl", "Fn32", "Fi64"),
    ("armv7-unknown-netbsd", "S32", "S64"),
    ("thumbv8.1m.main-apple-ios", "S64", "S32"),
    ("riscv64be-unknown-linux", "E", "e"),
    ("i686-unknown-unknown-macho", "f80:32", "f80:128"),
    ("x86_64-pc-windows-msvc", "m:w", "m:e"),
    ("x86_64-windows-msvc", "m:e", "m:w"),  # Here "windows" is the vendor.
]
NORMALIZED = {
    "x86_64-windows": "x86_64-unknown-windows-msvc",
    "x86_64-solaris": "x86_64-unknown-solaris",
    "wasm32-emscripten": "wasm32-unknown-emscripten",
    "aarch64_be-gnu-linux": "aarch64_be-unknown-linux-gnu",
    "arm-none-eabi": "arm-unknown-none-eabi",
    "armv7-linux-androideabi": "armv7-unknown-linux-android",
    "armv7-suse-linux-gnueabi": "armv7-suse-linux-gnueabihf",
    "i686-w64-mingw32": "i686-w64-windows-gnu",
}
ARCHITECTURES = "x86_64 i686 aarch64 aarch64_be armv7 thumbv7k mips mips64el powerpc64 ppc64le riscv32 wasm32"
SYSTEMS = "linux-gnu pc-linux-gnuabin32 apple-ios pc-windows-gnu unknown-netbsd none-macho unknown-emscripten"


def module(triple):
    return f'target triple = "{triple}"'


@pytest.mark.parametrize(("triple", "present", "absent"), LAYOUTS)
def test_layout(run_tool, triple, present, absent):
    text = run_tool("opt -S", module(triple)).stdout.decode()
    parts = text.partition('datalayout = "')[2].partition('"')[0].split("-")
    assert present in parts and absent not in parts


@pytest.mark.parametrize(("given", "triple"), NORMALIZED.items())
def test_mtriple_puts_the_parts_in_order(run_tool, given, triple):
    assert module(triple) in run_tool(f"opt -S -mtriple={given}", "").stdout.decode()


@pytest.mark.parametrize(
    "flags",
    [
        *(f"-mtriple={each}" for each in ("x86_64x", "armfoo", "riscv32-unknown-unknown-coff", "mipsn32")),
        "-mtriple=x86_64-gnu-other-linux",
        "-mtriple=mips-linux-gnuabin32",
        "-mtriple=riscv32-fuchsia",
        "-mtriple=mips64 -target-abi=n32",
    ],
)
def test_what_is_not_known_is_refused(run_tool, flags):
    with pytest.raises(Refusal):
        run_tool(f"opt -S {flags}", "")


def test_a_triple_without_an_architecture_gets_a_warning(run_tool):
    assert "failed to infer data layout" in run_tool("opt -S", module("unknown")).stderr


@pytest.mark.skipif(OPT is None, reason="needs LLVM 22")
def test_each_answer_is_llvms(run_tool):
    pairs = itertools.product(ARCHITECTURES.split(), SYSTEMS.split())
    calls = [([f"-mtriple={triple}"], "") for triple in (*map("-".join, pairs), *NORMALIZED)]
    calls += [([], module(triple)) for triple, _, _ in LAYOUTS]
    answered = 0
    for flags, source in calls:
        try:
            ours = run_tool(" ".join(["opt", "-S", *flags]), source).stdout
        except Refusal:
            continue
        answered += 1
        assert ours == subprocess.check_output([OPT, "-S", *flags], input=source.encode()), (flags, source)
    assert answered > 0.7 * len(calls)
