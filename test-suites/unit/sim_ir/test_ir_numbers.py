import math
import random
import struct

import pytest

from pylit_sim.ir import floats
from pylit_sim.ir.parser import parse_module
from pylit_sim.ir.types import DOUBLE, FLOAT, HALF


@pytest.mark.parametrize(("type_", "code"), [(HALF, "<e"), (FLOAT, "<f")])
def test_conversions_agree_with_the_hardware(type_, code):
    rng = random.Random(0)
    for _ in range(5000):
        bits = rng.getrandbits(type_.bits) >> rng.choice([0, 0, 9, 14])  # Shifts give subnormal numbers.
        (number,) = struct.unpack(code, bits.to_bytes(type_.bits // 8, "little"))
        wide = floats.converted(bits, type_, DOUBLE)
        assert math.isnan(number) or wide == floats.double_bits(number)
        assert floats.converted(wide, DOUBLE, type_) == bits
        assert floats.converted(wide + 1, DOUBLE, type_) is None


def test_a_number_out_of_range_does_not_convert():
    assert floats.converted(floats.double_bits(65536.0), DOUBLE, HALF) is None
    assert floats.converted(floats.double_bits(2.0**-25), DOUBLE, HALF) is None


@pytest.mark.parametrize(
    ("layout", "type_", "size", "abi_align", "preferred_align"),
    [
        ("", "i1", 1, 1, 1),
        ("", "i24", 4, 4, 4),
        ("", "i64", 8, 4, 8),
        ("i64:64", "i256", 32, 8, 8),
        ("", "x86_fp80", 16, 16, 16),
        ("f80:32", "x86_fp80", 12, 4, 4),
        ("p1:16:16", "ptr addrspace(1)", 2, 2, 2),
        ("p:32:32", "ptr addrspace(7)", 4, 4, 4),
        ("", "<3 x i32>", 16, 16, 16),
        ("", "<9 x i1>", 2, 2, 2),
        ("", "[3 x i24]", 12, 4, 4),
        ("", "{ i8, ptr, i8 }", 24, 8, 8),
        ("", "{ i8 }", 1, 1, 8),
        ("a:0:32", "<{ i8, i32 }>", 5, 1, 4),
    ],
)
def test_sizes_and_alignments(layout, type_, size, abi_align, preferred_align):
    module = parse_module(f'target datalayout = "{layout}"\n@g = external global {type_}'.encode())
    measures = (module.layout.alloc_size, module.layout.abi_align, module.layout.preferred_align)
    assert [measure(module.variables[0].value_type) for measure in measures] == [
        size,
        abi_align,
        preferred_align,
    ]
