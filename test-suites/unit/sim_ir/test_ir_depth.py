"""Depth and length cost no recursion, up to the stated limit on nested constants and inline nodes."""

import pytest

from pylit import Refusal
from pylit_sim.ir.parser.tokens import DEEPEST_NESTING

LONG = 3000


def printed(run_tool, source):
    outcome = run_tool("opt -S", source)
    assert (outcome.code, outcome.stderr) == (0, "")
    return outcome.stdout.decode()


@pytest.mark.parametrize(("opening", "closing"), [("[1 x ", "]"), ("{ ", " }"), ('target("t", ', ")")])
def test_a_deep_type(run_tool, opening, closing):
    type_ = opening * LONG + "i16" + closing * LONG
    assert f"declare void @f({type_})" in printed(run_tool, f"declare void @f({type_})")


def test_a_chain_of_named_types_has_a_size(run_tool):
    types = "".join(f"%t{n} = type {{ %t{n + 1} }}\n" for n in range(LONG)) + f"%t{LONG} = type {{ i16 }}\n"
    text = printed(run_tool, types + "define void @f(ptr %p) { load %t0, ptr %p ret void }")
    assert "load %t0, ptr %p, align 2" in text


def test_two_long_equal_chains_of_nodes_become_one(run_tool):
    nodes = "".join(f"!{n} = !{{!{n + 2}}}\n" for n in range(2 * LONG))
    text = printed(run_tool, f"!roots = !{{!0, !1}}\n{nodes}!{2 * LONG} = !{{}}\n!{2 * LONG + 1} = !{{}}")
    assert "!roots = !{!0, !0}" in text
    assert text.endswith(f"!{LONG} = !{{}}\n")


def nested_constant(depth):
    value = "ptr @g"
    for _ in range(depth):
        value = f"ptr getelementptr (i8, {value}, i64 1)"
    return f"@g = global {value}"


def nested_node(depth):
    return "!n = !{!0}\n!0 = " + "!DINamespace(scope: " * depth + "null" + ")" * depth


@pytest.mark.parametrize(
    ("nested", "word"), [(nested_constant, "getelementptr"), (nested_node, "DINamespace")]
)
def test_nesting_works_up_to_the_limit_and_is_refused_past_it(run_tool, nested, word):
    assert printed(run_tool, nested(DEEPEST_NESTING)).count(word) == DEEPEST_NESTING
    with pytest.raises(Refusal, match=r"<stdin>:\d+:\d+: nesting"):
        run_tool("opt -S", nested(DEEPEST_NESTING + 1))
