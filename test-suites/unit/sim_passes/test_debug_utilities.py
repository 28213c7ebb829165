"""Each utility of `passes.debug`, on a small function."""

import re
from contextlib import contextmanager

import pytest

from pylit_sim.ir.parser import parse_module
from pylit_sim.ir.printer import Printer
from pylit_sim.passes import FunctionEditor, debug
from pylit_sim.verifier import verify_module

METADATA = """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "inlined", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!5 = distinct !DILexicalBlock(scope: !4, file: !1, line: 2)
!6 = distinct !DILocation(line: 20, scope: !3)
!7 = !DILocation(line: 3, column: 9, scope: !5, inlinedAt: !6)
!8 = distinct !DIAssignID()
!10 = !DILocalVariable(name: "int", scope: !5, type: !DIBasicType(size: 32, encoding: DW_ATE_signed))
!11 = !DILocalVariable(name: "unsigned", scope: !5, type: !DIBasicType(size: 32, encoding: DW_ATE_unsigned))
!12 = !DILocalVariable(name: "long", scope: !5, type: !14)
!13 = !DILocalVariable(name: "untyped", scope: !5)
!14 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !DIBasicType(size: 64, encoding: DW_ATE_signed))
"""
VARIABLES = {"int": "!10", "unsigned": "!11", "long": "!12", "untyped": "!13"}


def expression(words):
    return f"!DIExpression({', '.join(w if w.isdigit() else 'DW_OP_' + w for w in words.split())})"


def record(kind, location, variable="int", words=""):
    return f"#dbg_{kind}({location}, {VARIABLES[variable]}, {expression(words)}, !7)"


def assign(value, address):
    return f"#dbg_assign({value}, !10, !DIExpression(), !8, {address}, !DIExpression(), !7)"


class Case:
    """A function made of some lines. Index it by name for a value."""

    def __init__(self, *lines):
        head = "define void @f(i32 %x, i32 %y, i64 %n, ptr %p, ptr %q, i1 %c) !dbg !3 {\nentry:\n"
        self.module = parse_module((head + "\n".join(lines) + "\nret void\n}" + METADATA).encode())
        self.function = self.module.functions[0]
        self.values = {each.name: each for each in (*self.function.args, *self.function.instructions())}

    def __getitem__(self, name):
        return self.values[name]

    @contextmanager
    def edit(self):
        with FunctionEditor(self.module, self.function) as editor:
            yield editor
        assert verify_module(self.module).text == ""

    def records(self):
        return [record for each in self.function.instructions() for record in each.records]

    def summaries(self):
        """As in `i32 %x: plus_uconst 1`."""
        printer = Printer(self.module)
        texts = [f"{printer.metadata(r.location)}: {printer.metadata(r.expression)}" for r in self.records()]
        return [re.sub(r"!DIExpression|!DIArgList|DW_OP_|DW_ATE_|LLVM_|[(),]", "", text) for text in texts]

    def layout(self):
        """The order of the instructions and records."""
        instructions = self.function.instructions()
        return " ".join(word for i in instructions for word in (*(r.kind for r in i.records), i.opcode))


@pytest.mark.parametrize(
    ("slot", "variable", "words", "expected"),
    [
        ("i32", "int", "", "i32 %x: "),
        ("i64", "long", "", "i32 poison: "),
        ("i64", "long", "LLVM_fragment 32 32", "i32 %x: fragment 32 32"),
        ("i64", "long", "LLVM_fragment 0 48", "i32 poison: fragment 0 48"),
        ("i32", "untyped", "", "i32 %x: "),
        ("i32, i32 2", "untyped", "", "i32 poison: "),
        ("i32, i32 %y", "untyped", "", "i32 poison: "),
        ("i32", "long", "deref", "i32 %x: deref"),
        ("i32", "int", "deref plus_uconst 2", "i32 poison: deref plus_uconst 2"),
    ],
)
def test_a_store_gives_its_value_only_if_that_is_the_whole_variable(slot, variable, words, expected):
    case = Case(f"%a = alloca {slot}", record("declare", "ptr %a", variable, words), "store i32 %x, ptr %a")
    with case.edit() as editor:
        debug.describe_store(editor, case.records()[0], editor.users(case["a"])[0])
    assert case.layout() == "alloca declare value store ret"
    assert case.summaries()[1] == expected


def test_a_value_record_has_line_0_and_keeps_scope_and_inlined_call():
    case = Case("%a = alloca i32", record("declare", "ptr %a"), "%v = load i32, ptr %a")
    with case.edit() as editor:
        debug.describe_load(editor, case.records()[0], case["v"])
    declare, value = (each.debug_loc.fields for each in case.records())
    assert value == {**declare, "line": 0, "column": 0}
    assert value["inlinedAt"].get("line") == 20
    assert case.layout() == "alloca declare load value ret"


def test_a_partial_load_says_nothing():
    case = Case("%a = alloca i64", record("declare", "ptr %a", "long"), "%v = load i32, ptr %a")
    with case.edit() as editor:
        debug.describe_load(editor, case.records()[0], case["v"])
    assert case.layout() == "alloca declare load ret"


@pytest.mark.parametrize(("variable", "tail"), [("int", "phi phi value ret"), ("long", "phi phi ret")])
def test_a_whole_phi_is_described_once_after_all_phis(variable, tail):
    phis = ("%v = phi i32 [%x, %entry]", "%w = phi i32 [%y, %entry]")
    case = Case(record("declare", "ptr %p", variable), "br label %next", "next:", *phis)
    with case.edit() as editor:
        for _ in range(2):
            debug.describe_phi(editor, case.records()[0], case["v"])
    assert case.layout() == f"declare br {tail}"


@pytest.mark.parametrize(
    ("type_", "operation", "expected"),
    [
        ("i32", "add i32 %x, 3", "i32 %x: plus_uconst 3 stack_value"),
        ("i32", "add i32 %x, -3", "i32 %x: constu 3 minus stack_value"),
        ("i32", "add i32 %x, 0", "i32 %x: "),
        ("i32", "mul i32 %x, 0", "i32 %x: lit0 mul stack_value"),
        ("i32", "ashr i32 %x, %y", "i32 %x i32 %y: arg 0 arg 1 shra stack_value"),
        ("i32", "udiv i32 %x, 3", "i32 poison: "),
        ("i1", "icmp slt i32 %x, 3", "i32 %x: consts 3 lt stack_value"),
        ("i1", "icmp ult i32 %x, 3", "i32 %x: constu 3 lt stack_value"),
        ("i64", "sext i32 %x to i64", "i32 %x: convert 32 signed convert 64 signed stack_value"),
        ("i8", "trunc i32 %x to i8", "i32 %x: convert 32 unsigned convert 8 unsigned stack_value"),
        ("i64", "ptrtoint ptr %p to i64", "ptr %p: "),
        ("float", "sitofp i32 %x to float", "float poison: "),
        ("ptr", "getelementptr i32, ptr %p, i32 -2", "ptr %p: constu 8 minus stack_value"),
        (
            "ptr",
            "getelementptr {i32, i32}, ptr %p, i64 %n, i32 1",
            "ptr %p i64 %n: arg 0 arg 1 constu 8 mul plus plus_uconst 4 stack_value",
        ),
        ("ptr", "getelementptr <vscale x 2 x i32>, ptr %p, i32 1", "ptr poison: "),
        ("i32", "load i32, ptr %p", "i32 poison: "),
    ],
)
def test_salvage(type_, operation, expected):
    case = Case(f"%v = {operation}", record("value", f"{type_} %v"))
    with case.edit() as editor:
        debug.salvage_debug_users(editor, case["v"])
    assert case.summaries() == [expected]


def test_a_salvaged_address_stays_an_address_and_takes_no_further_argument():
    geps = ("%v = getelementptr i8, ptr %p, i64 4", "%w = getelementptr i8, ptr %p, i64 %n")
    declares = (record("declare", "ptr %v"), record("declare", "ptr %w"))
    case = Case(*geps, *declares, assign("i32 %x", "ptr %v"), assign("i32 %x", "ptr %w"))
    with case.edit() as editor:
        debug.erase_and_salvage(editor, [case["v"], case["w"]])
    assert case.summaries() == ["ptr %p: plus_uconst 4", "ptr poison: ", "i32 %x: ", "i32 %x: "]
    printer = Printer(case.module)
    addresses = [
        printer.metadata(r.address) + printer.metadata(r.address_expression) for r in case.records()[2:]
    ]
    assert addresses == ["ptr %p!DIExpression(DW_OP_plus_uconst, 4)", "ptr poison!DIExpression()"]


def salvaged_chain(step, length):
    lines = [f"%v{n + 1} = {step.format(f'%v{n}' if n else '%x')}" for n in range(length)]
    case = Case(*lines, record("value", f"i32 %v{length}"))
    with case.edit() as editor:
        debug.erase_and_salvage(editor, [case[f"v{n}"] for n in range(length, 0, -1)])
    return case.summaries()[0]


def test_salvage_stops_at_16_arguments():
    assert salvaged_chain("xor i32 {}, %y", 15).startswith("i32 %x" + " i32 %y" * 15 + ":")
    assert salvaged_chain("xor i32 {}, %y", 16).startswith("i32 poison" + " i32 poison" * 15 + ":")


@pytest.mark.parametrize(("negations", "location"), [(124, "i32 %x"), (125, "i32 poison")])
def test_salvage_stops_at_128_elements(negations, location):
    case = Case("%v = xor i32 %x, 5", record("value", "i32 %v", words="not " * negations))
    with case.edit() as editor:
        debug.salvage_debug_users(editor, case["v"])
    assert case.summaries()[0].startswith(location + ":")


def test_constants_fold_so_that_a_long_chain_of_offsets_survives():
    assert salvaged_chain("add i32 {}, 2", 3000) == "i32 %x: plus_uconst 6000 stack_value"
    assert salvaged_chain("mul i32 {}, 2", 10) == "i32 %x: constu 1024 mul stack_value"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, ""),
        ({"offset": 8}, "plus_uconst 8 "),
        ({"offset": -8}, "constu 8 minus "),
        ({"offset": 8, "deref_before": True}, "deref plus_uconst 8 "),
        ({"offset": 8, "deref_after": True}, "plus_uconst 8 deref "),
    ],
)
def test_replace_address(options, words):
    case = Case(
        record("declare", "ptr %p", "long", "LLVM_fragment 0 32"),
        record("value", "ptr %p", words="deref"),
        record("value", "ptr %p", "long"),
        assign("i32 %x", "ptr %p"),
    )
    with case.edit() as editor:
        debug.replace_address(editor, case["p"], case["q"], **options)
    pointer_itself = f"ptr %q: {words and words + 'stack_value'}"
    assert case.summaries() == [
        f"ptr %q: {words}fragment 0 32",
        f"ptr %q: {words}deref",
        pointer_itself,
        "i32 %x: ",
    ]
    assert case.records()[3].address is case["q"]
    assert Printer(case.module).metadata(case.records()[3].address_expression) == expression(words)


@pytest.mark.parametrize(
    ("new_type", "variable", "expected"),
    [
        ("i32", "int", "i32 %new: "),
        ("i64", "int", "i64 %new: "),
        ("i8", "int", "i8 %new: convert 8 signed convert 32 signed stack_value"),
        ("i8", "unsigned", "i8 %new: convert 8 unsigned convert 32 unsigned stack_value"),
        ("i8", "untyped", "i32 poison: "),
        ("float", "int", "i32 poison: "),
    ],
)
def test_replace_debug_uses(new_type, variable, expected):
    case = Case(
        f"%new = load {new_type}, ptr %p", "%old = load i32, ptr %p", record("value", "i32 %old", variable)
    )
    with case.edit() as editor:
        debug.replace_debug_uses(editor, case["old"], case["new"])
    assert case.summaries() == [expected]


def test_a_use_that_the_new_value_does_not_dominate_is_salvaged():
    use = record("value", "i32 %old")
    branch = (
        "br i1 %c, label %then, label %join",
        "then:",
        "%new = add i32 1, %x",
        use,
        "br label %join",
        "join:",
    )
    case = Case("%old = add i32 %x, 1", use, *branch, use)
    with case.edit() as editor:
        debug.replace_debug_uses(editor, case["old"], case["new"])
    salvaged = "i32 %x: plus_uconst 1 stack_value"
    assert case.summaries() == [salvaged, "i32 %new: ", salvaged]


def test_records_move_past_a_replacement_that_comes_next_and_keep_their_order():
    uses = (record("value", "i32 %old"), record("value", "i32 7"))
    case = Case("%old = load i32, ptr %p", *uses, "%new = freeze i32 %old")
    with case.edit() as editor:
        debug.replace_debug_uses(editor, case["old"], case["new"])
    assert case.layout() == "load freeze value value ret"
    assert case.summaries() == ["i32 %new: ", "i32 7: "]


def test_drop_debug_users():
    both = record("value", "!DIArgList(i32 %y, i32 %x)", words="LLVM_arg 0 LLVM_arg 1 plus stack_value")
    case = Case(record("value", "i32 %x"), both, record("value", "i32 %y"))
    with case.edit() as editor:
        debug.drop_debug_users(editor, case["x"])
    assert case.summaries() == ["i32 %y: "]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("line: 3, column: 9, scope: !5, inlinedAt: !6", "line: 3, column: 9, scope: !5, inlinedAt: !6"),
        ("line: 3, column: 1, scope: !5, inlinedAt: !6", "line: 3, scope: !5, inlinedAt: !6"),
        ("line: 4, column: 9, scope: !4, inlinedAt: !6", "line: 0, scope: !4, inlinedAt: !6"),
        ("line: 20, column: 5, scope: !3", "line: 20, scope: !3"),
    ],
)
def test_merge_locations(other, expected):
    fences = [
        f"fence acquire, !dbg {text}" for text in ("!7", f"!DILocation({other})", f"!DILocation({expected})")
    ]
    case = Case(*fences)
    first, second, merged, nothing = (each.debug_loc for each in case.function.instructions())
    assert debug.merge_locations(case.module.nodes, first, second) is merged
    assert debug.merge_locations(case.module.nodes, first, nothing) is None
