"""What stops a merge, what malformed machine IR is told, and agreement with the real llc."""

import contextlib
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from pylit import Refusal
from pylit_sim.mir import MirError, run_passes

SUITE = Path(__file__).parents[2] / "sim-mir"
MODULE = """--- |
  define void @f(ptr addrspace(1) %p, ptr addrspace(1) %q, ptr addrspace(1) noalias %own, i64 %i) {
    %next = getelementptr i32, ptr addrspace(1) %p, i32 1
    %far = getelementptr i32, ptr addrspace(1) %p, i32 9
    %any = getelementptr i32, ptr addrspace(1) %p, i64 %i
    ret void
  }
...
"""
FIRST_LINE = 15


def function(*lines):
    code = ("%a:vreg_64 = IMPLICIT_DEF", "%b:vreg_64 = IMPLICIT_DEF", *lines)
    return MODULE + "---\nname: f\nbody: |\n  bb.0:\n" + "".join(f"    {line}\n" for line in code) + "...\n"


def merge(text, **target):
    source = text if isinstance(text, bytes) else text.encode()
    return run_passes(
        source, "t.mir", ["si-load-store-opt"], **{"triple": "amdgcn", "cpu": "gfx900", **target}
    ).decode()


def load(result, offset, flags="", cache=0):
    memory = f"({flags}load (s32) from %ir.p + {offset})"
    return f"%{result}:vgpr_32 = GLOBAL_LOAD_DWORD %a, {offset}, {cache}, implicit $exec :: {memory}"


def store(address, offset, pointer):
    memory = f"(store (s32) into %ir.{pointer})"
    return f"GLOBAL_STORE_DWORD %{address}, %b.sub0, {offset}, 0, implicit $exec :: {memory}"


@pytest.mark.parametrize(
    ("between", "merges"),
    [
        ("%v:vgpr_32 = V_MOV_B32_e32 %x, implicit $exec", True),
        ("$exec = S_MOV_B64 -1", False),
        ("S_BARRIER", False),
        ('INLINEASM &"", 0', True),
        ('INLINEASM &"", 1', False),
        (load("v", 64, "volatile "), False),
        ("%v:vgpr_32 = GLOBAL_LOAD_DWORD %b, 0, 0, implicit $exec", False),
        (store("a", 4, "q"), False),
        (store("a", 8, "q"), True),
        (store("b", 0, "q"), False),
        (store("b", 0, "own"), True),
        (store("b", 0, "next"), False),
        (store("b", 0, "far"), True),
    ],
)
def test_what_lies_between(between, merges):
    assert ("DWORDX2" in merge(function(load("x", 0), between, load("y", 4)))) == merges


@pytest.mark.parametrize("second", [load("y", 0), load("y", 8), load("y", 4, cache=1)])
def test_only_like_neighbours_merge(second):
    assert "DWORDX2" not in merge(function(load("x", 0), second))


def test_a_run_is_cut_into_the_widest_accesses():
    text = merge(function(*(load(f"v{index}", 4 * index) for index in range(7))))
    assert re.findall(r"GLOBAL_LOAD_(\w+) %a, (\d+)", text) == [("DWORDX4", "0"), ("DWORDX3", "16")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("%x:vgpr_32 = GLOBAL_LOAD_DWORD %a, 0, 0", "missing implicit register operand 'implicit $exec'"),
        ("%x:vgpr_32 = GLOBAL_LOAD_DWORD %a, 0, implicit $exec", "takes 4 explicit operands, not 3"),
        (load("x", 0).replace("vgpr_32", "vreg_64"), "Illegal virtual register"),
        (load("x", 0).replace("%ir.p", "%ir.nothing"), "use of undefined IR value '%ir.nothing'"),
        (load("x", 0)[:-1], "expected ')'"),
        ("%x = COPY %a", "Cannot determine class"),
        ("%x:vgpr_32 = COPY %a.sub2", "Invalid subregister index"),
        ("%x:vgpr_32 = COPY %a:vgpr_32", "conflicting register classes"),
        ("%a:vreg_64 = COPY %b", "needs SSA form"),
        ("S_BRANCH %bb.7", "use of undefined machine basic block #7"),
        ("S_ENDPGM 0, debug-location !9", "'!9' is not a DILocation"),
    ],
)
def test_errors_give_the_place_and_the_cause(line, cause):
    with pytest.raises(MirError, match=rf"^t\.mir:{FIRST_LINE}:5: .*{re.escape(cause)}"):
        merge(function(line))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("name: f", "name: g", "t.mir:10:1: function 'g' isn't defined"),
        ("name: f", "name: f\nbdoy: 1", "t.mir:11:7: unknown key 'bdoy'"),
        ("name: f", "name: [f", "t.mir:11:5: "),
        ("ret void", "ret viod", "t.mir:6:"),
    ],
)
def test_errors_outside_the_body(old, new, message):
    with pytest.raises(MirError, match=f"^{re.escape(message)}"):
        merge(function().replace(old, new))


SUMS = [
    line.replace("#", str(number))
    for number in (1, 2)
    for line in (
        "%lo#:vgpr_32, %c#:sreg_64 = V_ADD_CO_U32_e64 %a.sub0, #, 0, implicit $exec",
        "%sum#:vreg_64 = REG_SEQUENCE %lo#, %subreg.sub0, %a.sub1, %subreg.sub1",
        "%x#:vgpr_32 = GLOBAL_LOAD_DWORD %sum#, 0, 0, implicit $exec",
    )
]


@pytest.mark.parametrize(
    ("lines", "target", "named"),
    [
        (["S_TRAP 2"], {}, "S_TRAP"),
        ([], {"cpu": "gfx1250"}, "gfx1250"),
        ([], {"triple": "x86_64"}, "x86_64"),
        ([], {"features": ["+unheard-of"]}, "unheard-of"),
        ([load("x", 0), store("b", 0, "any"), load("y", 4)], {}, "%ir.any"),
        (SUMS, {}, "folding constants"),
    ],
)
def test_refusals_name_what_is_missing(lines, target, named):
    with pytest.raises(Refusal, match=named):
        merge(function(*lines), **target)


@pytest.mark.parametrize("path", sorted(SUITE.glob("*.mir")), ids=lambda path: path.stem)
class TestSuiteFiles:
    def test_output_reads_back_unchanged(self, path):
        def reprint(source):
            return run_passes(source, "t.mir", ["none"], triple="amdgcn", cpu="gfx900")

        printed = reprint(merge(path.read_bytes()).encode())
        assert reprint(printed) == printed

    def test_windows_line_ends_and_a_bom_change_nothing(self, path):
        source = path.read_bytes()
        assert merge(b"\xef\xbb\xbf" + source.replace(b"\n", b"\r\n").rstrip()) == merge(source)

    def test_damage_never_crashes(self, path):
        rng = random.Random(path.name)
        tokens = re.findall(rb"\w+|\W", re.sub(rb"(?m)^#.*\n", b"", path.read_bytes()))
        for _ in range(120):
            damaged = list(tokens)
            damaged[rng.randrange(len(tokens))] = rng.choice([b"", rng.choice(tokens), rng.randbytes(1)])
            try:
                with contextlib.suppress(Refusal):
                    merge(b"".join(damaged))
            except MirError as error:
                assert re.match(r"t\.mir:\d+:\d+: ", str(error))


def random_function(rng, name):
    lines = ["%a:vreg_64 = IMPLICIT_DEF", "%r:sgpr_128 = IMPLICIT_DEF", "%w1:vgpr_32 = IMPLICIT_DEF"]
    lines.append("%w2:vreg_64 = IMPLICIT_DEF")
    shapes = rng.sample(
        [
            "%v{n}:{bank} = GLOBAL_LOAD_{width} %a, {offset}, 0, implicit $exec :: (load (s{bits}))",
            "GLOBAL_STORE_{width} %a, %w{dwords}, {offset}, 0, implicit $exec :: (store (s{bits}))",
            "%v{n}:{bank} = BUFFER_LOAD_{width}_OFFSET %r, 0, {offset}, 0, 0, implicit $exec"
            " :: (load (s{bits}))",
            "%v{n}:{bank} = DS_READ_B{bits}_gfx9 %w1, {offset}00, 0, implicit $exec :: (load (s{bits}))",
            "DS_WRITE_B{bits}_gfx9 %w1, %w{dwords}, {offset}, 0, implicit $exec :: (store (s{bits}))",
        ],
        2,
    )
    for n in range(8):
        dwords, bank, width = rng.choice(
            [(1, "vgpr_32", "DWORD"), (1, "vgpr_32", "DWORD"), (2, "vreg_64", "DWORDX2")]
        )
        values = {"dwords": dwords, "bank": bank, "width": width, "bits": 32 * dwords}
        lines.append(rng.choice(shapes).format(n=n, offset=4 * rng.randrange(6), **values))
    return f"---\nname: {name}\nbody: |\n  bb.0:\n" + "".join(f"    {line}\n" for line in lines) + "...\n"


@pytest.mark.skipif(not shutil.which("llc-22"), reason="needs llc-22")
def test_agrees_with_llvm():
    def bodies(text):
        return re.findall(r"^body:.*?^\.\.\.", text, re.DOTALL | re.MULTILINE)

    rng = random.Random(0)
    source = "".join(random_function(rng, f"f{index}") for index in range(100))
    command = "llc-22 -x mir -mtriple=amdgcn -mcpu=gfx900 -run-pass=si-load-store-opt -o -"
    expected = subprocess.run(
        command.split(), input=source, text=True, capture_output=True, check=True
    ).stdout
    assert len(bodies(expected)) == 100
    assert bodies(merge(source)) == bodies(expected)


@pytest.mark.parametrize(
    ("operands", "message"),
    [("%a", "number of operands"), ("%a, %b", "subregister index"), ("1, %subreg.sub0", "register operand")],
)
def test_a_sequence_is_pairs_of_a_register_and_an_index(operands, message):
    with pytest.raises(MirError, match=f"Invalid {message}"):
        merge(function(f"%c:vreg_128 = REG_SEQUENCE {operands}"))


def test_a_property_must_be_a_boolean():
    with pytest.raises(MirError, match="invalid boolean"):
        merge(function().replace("body:", "isSSA: maybe\nbody:"))
