"""llvm-dwarfdump on what clang and LLVM's linkers write: each container, and each form of DWARF."""

import contextlib
import io
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pylit import Refusal, ToolContext
from pylit.shell.commands import Commands
from pylit.tools.context import ShellState
from pylit_sim.tools import dwarfdump, llc

CLANG = shutil.which("clang-22")
pytestmark = pytest.mark.skipif(CLANG is None, reason="needs clang 22 and LLVM's tools")

SOURCES = {
    "a.cpp": """
        struct Pair { int a; long b; };
        namespace outer { int count; }
        int other(int);
        static inline long sum(Pair p) { return other(p.a) + p.b; }
        long total(Pair *p, int n) { long t = 0; for (int i = 0; i < n; i++) t += sum(p[i]); return t; }
    """,
    "b.cpp": "struct One { int x; } one; int other(int x) { { int y = x + 1; return y; } } int main() {}",
    "c.m": "@interface Box @property int size; @end @implementation Box - (void)open {} @end",
}
COMPILE = "clang -w -g -O2 --target=x86_64-linux"
LINK = "ld.lld -e main -Ttext=0x1000 --image-base=0 a.o b.o -o out"
RECIPES = {
    **{
        target: f"clang -w -gdwarf -O2 --target={target} -c a.cpp -o out"
        for target in (
            *("x86_64-apple-macos11", "arm64-apple-macos15", "i386-apple-darwin", "armv7-apple-ios"),
            *("i686-linux", "mips64el-linux", "powerpc64-linux", "x86_64-windows-gnu", "i686-windows-gnu"),
        )
    },
    "objective-c": "clang -w -g --target=arm64-apple-macos11 -c c.m -o out",
    "mach-o-linked": "clang -g --target=arm64-apple-macos11 -c a.cpp b.cpp;"
    "ld64.lld -arch arm64 -platform_version macos 11 11 a.o b.o -o linked; dsymutil -f linked -o out",
    "frames": f"{COMPILE} -fno-exceptions -fno-asynchronous-unwind-tables -c b.cpp -o out",
    "zstd": f"{COMPILE} -gz=zstd -c a.cpp -o out",
    "zlib": f"{COMPILE} -gz=zlib -c a.cpp -o out",
    "linked": f"{COMPILE} -gpubnames -fdebug-types-section -c a.cpp b.cpp; {LINK}",
    **{
        f"{name}-{version}": f"{COMPILE} -gdwarf-{version} -gpubnames -fdebug-types-section {rest}"
        for version in (4, 5)
        for name, rest in {
            "single-split": "-gsplit-dwarf=single -c a.cpp -o out",
            "skeletons": f"-gsplit-dwarf -c a.cpp b.cpp; {LINK}",
            "package": "-gsplit-dwarf -c a.cpp b.cpp; llvm-dwp a.dwo b.dwo -o out",
        }.items()
    },
}


def real(folder, tool, *arguments):
    path = Path(CLANG).resolve().with_name(tool)
    if not path.exists():
        pytest.skip(f"needs {tool}")
    done = subprocess.run([path, *arguments], cwd=folder, capture_output=True)
    return done.returncode, done.stdout.decode("latin-1")


def ours(folder, *arguments, tool=dwarfdump):
    out = io.BytesIO()
    state, argv = ShellState(str(folder), {}), ["tool", *arguments]
    status = tool.main(ToolContext(argv, io.BytesIO(), out, io.BytesIO(), state, Commands({}, [])))
    return status, out.getvalue().decode("latin-1")


def build(folder, recipe):
    for name, text in SOURCES.items():
        (folder / name).write_text(text)
    for command in RECIPES[recipe].split(";"):
        assert real(folder, *command.split())[0] == 0
    return folder / "out"


@pytest.mark.parametrize("recipe", RECIPES)
def test_dumps_are_llvms(recipe, tmp_path):
    build(tmp_path, recipe)
    for flags in ("-a", "-v", "--verify", "-a --diff", "--summarize-types", "-f sum -f Pair -f count -p"):
        arguments = [*flags.split(), "out"]
        assert ours(tmp_path, *arguments) == real(tmp_path, "llvm-dwarfdump", *arguments), flags


@pytest.mark.parametrize("recipe", ["linked", "skeletons-4", "skeletons-5"])
def test_lookups_are_llvms(recipe, tmp_path):
    build(tmp_path, recipe)
    statuses = set()
    for address in range(0xFF8, 0x1080, 13):
        arguments = [f"--lookup={address:#x}", "out"]
        answer = ours(tmp_path, *arguments)
        assert answer == real(tmp_path, "llvm-dwarfdump", *arguments)
        statuses.add(answer[0])
    assert statuses == {0, 1}


@pytest.mark.parametrize(
    ("triple", "flag"),
    [
        ("x86_64-linux-gnu", "-split-dwarf-file=a.dwo"),
        ("x86_64-linux-gnu", "-generate-type-units"),
        ("i686-linux-gnu", "-O2"),
        ("arm64-apple-macosx", "-dwarf-version=4"),
    ],
)
def test_what_the_simulator_compiles_is_sound_and_dumps_alike(triple, flag, tmp_path):
    (tmp_path / "a.cpp").write_text(SOURCES["a.cpp"])
    assert real(tmp_path, "clang", f"--target={triple}", "-g", "-O2", "-S", "-emit-llvm", "a.cpp")[0] == 0
    assert ours(tmp_path, "-filetype=obj", flag, "a.ll", tool=llc)[0] == 0
    assert real(tmp_path, "llvm-dwarfdump", "--verify", "a.o")[0] == 0
    assert ours(tmp_path, "-a", "a.o") == real(tmp_path, "llvm-dwarfdump", "-a", "a.o")


def test_verify_finds_a_wrong_offset_in_an_apple_table(tmp_path):
    path = build(tmp_path, "x86_64-apple-macos11")
    data, table = bytearray(path.read_bytes()), ours(tmp_path, "--apple-names", "out")[1]
    name = int(table.split("Name@")[1].split()[0], 16)
    data[data.index(b"HSAH") + name + 8] ^= 1
    path.write_bytes(data)
    status, text = ours(tmp_path, "--verify", "out")
    assert status == real(tmp_path, "llvm-dwarfdump", "--verify", "out")[0] == 1
    assert "is not a valid DIE offset" in text


def test_compact_relocations_are_refused(tmp_path):
    build(tmp_path, "zlib")
    assert real(tmp_path, *COMPILE.split(), "-Wa,--crel,--allow-experimental-crel", "-c", "b.cpp")[0] == 0
    with pytest.raises(Refusal, match="compact relocations"):
        ours(tmp_path, "b.o")


def test_zstd_without_the_library_is_refused(tmp_path, monkeypatch):
    build(tmp_path, "zstd")
    monkeypatch.setitem(sys.modules, "zstandard", None)
    with pytest.raises(Refusal, match="needs the package `zstandard`"):
        ours(tmp_path, "out")


@pytest.mark.parametrize("recipe", ["x86_64-apple-macos11", "i686-windows-gnu", "package-5", "zstd"])
def test_damage_never_crashes(recipe, tmp_path):
    path, rng = build(tmp_path, recipe), random.Random(0)
    original = path.read_bytes()
    statuses = set()
    for _ in range(100):
        data = bytearray(original)
        for _ in range(rng.choice([1, 4])):
            data[rng.randrange(len(data))] = rng.choice([0, 0x80, 0xFF, rng.randrange(256)])
        path.write_bytes(data)
        with contextlib.suppress(Refusal):
            statuses.add(ours(tmp_path, rng.choice(["-v", "--verify", "--lookup=8", "--find=sum"]), "out")[0])
    assert statuses == {0, 1}
