"""Looking up intrinsics, matching their signatures and mangling their names."""

import pytest

from pylit_sim.ir import intrinsics, types
from pylit_sim.ir.types import FLOAT, I1, I8, I32, I64, PTR, VOID, function_type, struct_type, vector_type

FLOATS, MASK = vector_type(FLOAT, 4, True), vector_type(I1, 4, True)
PAIR = vector_type(I32, 2)


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("llvm.memcpy.p0.p0.i64", "llvm.memcpy"),
        ("llvm.memcpy.inline.p0.p0.i64", "llvm.memcpy.inline"),
        ("llvm.vp.reduce.add", "llvm.vp.reduce.add"),
        ("llvm.trap", "llvm.trap"),
        ("llvm.trap.i32", None),
        ("llvm.memcpyx", None),
        ("memcpy", None),
    ],
)
def test_lookup(name, found):
    intrinsic = intrinsics.lookup(name)
    assert (intrinsic and intrinsic.name) == found


@pytest.mark.parametrize(
    ("name", "result", "params", "suffix"),
    [
        ("llvm.memset", VOID, (types.pointer_type(3), I8, I64, I1), ".p3.i64"),
        ("llvm.sadd.with.overflow", struct_type((I32, I1)), (I32, I32), ".i32"),
        ("llvm.masked.gather", FLOATS, (vector_type(PTR, 4, True), MASK, FLOATS), ".nxv4f32.nxv4p0"),
        ("llvm.vector.deinterleave2", struct_type((PAIR, PAIR)), (vector_type(I32, 4),), ".v4i32"),
        ("llvm.is.constant", I1, (struct_type((I8, types.array_type(types.HALF, 2))),), ".sl_i8a2f16s"),
        ("llvm.is.constant", I1, (types.target_type("a.b", (I8,), (5,)),), ".ta.b_i8_5t"),
        ("llvm.sadd.with.overflow", struct_type((I32, I8)), (I32, I32), None),
        ("llvm.masked.gather", FLOATS, (vector_type(PTR, 4), MASK, FLOATS), None),
        ("llvm.ctpop", I32, (), None),
    ],
)
def test_mangled_name(name, result, params, suffix):
    assert intrinsics.lookup(name).mangled_name(function_type(result, params)) == (suffix and name + suffix)


def test_attributes_follow_the_type():
    attributes = intrinsics.lookup("llvm.scmp").attributes(function_type(I8, (I32, I32)))
    assert attributes.result == "range(i8 -1, 2)"
    assert "memory(none)" in attributes.function


@pytest.mark.parametrize(
    ("relation", "model", "related"),
    [
        (".wide", PAIR, vector_type(I64, 2)),
        (".wide", FLOATS, None),
        (".narrow", I64, I32),
        (".narrow", FLOATS, vector_type(types.HALF, 4, True)),
        (".narrow", I1, None),
        (".bits", FLOATS, vector_type(I32, 4, True)),
        (".float", PAIR, vector_type(FLOAT, 2)),
        ("*4", PAIR, vector_type(I8, 8)),
        ("*4", FLOATS, None),
        ("/4", PAIR, None),
        (".element", I32, None),
    ],
)
def test_related_type(relation, model, related):
    assert intrinsics.related_type(model, relation) is related
