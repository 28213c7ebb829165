"""What only a caller of the library sees: faults that passes make, extra rules, and very deep modules."""

import pytest

from pylit import Refusal
from pylit_sim.ir import types
from pylit_sim.ir.parser import parse_module
from pylit_sim.ir.strip_debug import strip_debug_info
from pylit_sim.ir.values import ConstantInt
from pylit_sim.verifier import drop_invalid_tbaa, location_mismatch, verify_module

PROGRAM = b"""
@g = global i32 0
define i32 @f(i32 %x, i1 %c) {
entry:
  %sum = add i32 %x, 1
  %wide = zext i32 %sum to i64
  store i64 %wide, ptr @g
  %call = call i32 @other(i32 %sum)
  br i1 %c, label %done, label %done
done:
  ret i32 %call
}
define i32 @other(i32 %y) {
  %z = add i32 %y, 1
  ret i32 %z
}
"""
UNIT = """
!llvm.dbg.cu = !{!90000}
!90000 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: "/"))
!0 = distinct !DISubprogram(unit: !90000)
"""
WIDE_ZERO = ConstantInt(types.I64, 0)
DEPTH = 3000


def first_message(module, **options):
    return verify_module(module, **options).text.partition("\n")[0]


def test_a_sound_module_has_an_empty_report():
    assert verify_module(parse_module(PROGRAM)) == ("", False, False)


@pytest.mark.parametrize(
    ("position", "operand", "message"),
    [
        (0, WIDE_ZERO, "Both operands to a binary operator are not of the same type!"),
        (1, WIDE_ZERO, "Invalid zext"),
        (3, WIDE_ZERO, "Call parameter type does not match function signature!"),
        (4, WIDE_ZERO, "Branch condition is not 'i1' type!"),
        (5, WIDE_ZERO, "Function return type does not match operand type of return inst!"),
        (0, "y", "Referring to an argument in another function!"),
        (0, "z", "Referring to an instruction in another function!"),
    ],
)
def test_a_pass_puts_in_a_wrong_operand(position, operand, message):
    module = parse_module(PROGRAM)
    function, other = module.functions
    foreign = {"y": other.args[0], "z": other.blocks[0].instructions[0]}
    list(function.instructions())[position].operands[0] = foreign.get(operand, operand)
    assert first_message(module) == message


@pytest.mark.parametrize(
    ("owner", "index", "message"),
    [
        ("instructions", 0, "Instruction referencing instruction not embedded in a basic block!"),
        ("instructions", -1, "Basic Block in function 'f' does not have terminator!"),
        ("blocks", 1, "Referring to a basic block in another function!"),
        ("variables", 0, "Referencing global in another module!"),
    ],
)
def test_a_pass_deletes_what_is_needed(owner, index, message):
    module = parse_module(PROGRAM)
    blocks = module.functions[0].blocks
    del {"instructions": blocks[0].instructions, "blocks": blocks, "variables": module.variables}[owner][
        index
    ]
    assert first_message(module) == message


def test_an_extra_rule_reports_like_the_others():
    def no_stores(module, reporter):
        for instruction in module.functions[0].instructions():
            if instruction.opcode == "store":
                reporter.fail("no stores here", instruction, instruction.operands[1])

    report = verify_module(parse_module(PROGRAM), [no_stores])
    assert report.text == "no stores here\n  store i64 %wide, ptr @g, align 4\nptr @g\n"
    assert report.broken


def test_location_mismatch():
    nodes = parse_module(b"").nodes
    here, elsewhere = (nodes.node("DISubprogram", distinct=True) for _ in range(2))
    block = nodes.node("DILexicalBlock", scope=here)
    call, other_call = (nodes.node("DILocation", line=line, scope=elsewhere) for line in (1, 2))
    location = nodes.node("DILocation", scope=block, inlinedAt=call)

    def mismatch(**fields):
        return location_mismatch(nodes.node("DILocalVariable", **fields), location)

    assert mismatch(scope=here) is None
    assert mismatch(scope=block, inlinedAt=call) is None
    assert mismatch(scope=here, inlinedAt=other_call) == "Expected inlined-at fields to agree"
    assert mismatch(scope=elsewhere) == "mismatched subprogram between #dbg record variable and DILocation"


def test_scope_dominance_is_checked_on_request():
    declaration = "call void @llvm.experimental.noalias.scope.decl(metadata !{!0})\n"
    scope = '!0 = !{!"scope", !{!"domain"}}'
    arms = "".join(f"{arm}: {declaration} ret void\n" for arm in "ab")
    apart = f"define void @f() {{ br i1 0, label %a, label %b\n{arms}}}"
    nested = f"define void @f() {{ {declaration} br label %a\na: {declaration} ret void }}"
    assert not first_message(parse_module((apart + scope).encode()), scope_dominance=True)
    module = parse_module((nested + scope).encode())
    assert not first_message(module)
    assert "dominates another one with the same scope" in first_message(module, scope_dominance=True)


@pytest.mark.parametrize(("offset", "tags_left"), [(0, 2), (4, 0)])
def test_one_invalid_tbaa_tag_drops_them_all(offset, tags_left):
    stores = "".join(f"store i8 0, ptr null, !tbaa !{{!0, !0, i64 {each}}}\n" for each in (0, offset))
    module = parse_module(f'define void @f() {{ {stores} ret void }} !0 = !{{!"c", !{{!"root"}}}}'.encode())
    drop_invalid_tbaa(module)
    assert sum("tbaa" in each.metadata for each in module.functions[0].instructions()) == tags_left


@pytest.mark.parametrize(
    ("attachment", "link", "last", "message"),
    [
        (
            "!dbg !DILocation(scope: !1)",
            "distinct !DILexicalBlock(scope: !{})",
            "!DILexicalBlock(scope: !0)",
            "",
        ),
        (
            "!dbg !DILocation(scope: !1)",
            "distinct !DILexicalBlock(scope: !{})",
            "!DILexicalBlock(scope: !1)",
            "!dbg attachment points at wrong subprogram for function",
        ),
        (
            "!dbg !1",
            "distinct !DILocation(scope: !0, inlinedAt: !{})",
            "!DILocation(scope: !0, inlinedAt: !1)",
            "Failed to find DILocalScope",
        ),
        ("!llvm.loop !1", 'distinct !{{!"a", !{}}}', "!DILocation(scope: !0)", ""),
    ],
)
def test_long_and_circular_chains(attachment, link, last, message):
    chain = "".join(f"!{index} = {link.format(index + 1)}\n" for index in range(1, DEPTH))
    source = f"define void @f() !dbg !0 {{ ret void, {attachment} }}\n{chain}!{DEPTH} = {last}{UNIT}"
    module = parse_module(source.encode())
    assert first_message(module) == message
    assert strip_debug_info(module)
    assert not first_message(module)


def test_pads_nested_beyond_the_limit_are_refused():
    parents = ["none", *(f"%p{index}" for index in range(300))]
    pads = "".join(
        f"%p{index} = cleanuppad within {each} [] unreachable\n" for index, each in enumerate(parents)
    )
    source = f"define void @f() personality ptr null {{ ret void\n{pads}}}"
    with pytest.raises(Refusal, match="nested more than 256 deep"):
        verify_module(parse_module(source.encode()))


def test_a_definition_in_a_merged_type_needs_a_declaration():
    source = UNIT.replace(
        "(unit:", '(scope: !DICompositeType(tag: DW_TAG_class_type, identifier: "C"), unit:'
    )
    module = parse_module(f"!named = !{{!0}} {source}".encode())
    assert first_message(module) == ""
    assert first_message(module, odr_types=True).startswith("definition subprograms cannot be nested")
