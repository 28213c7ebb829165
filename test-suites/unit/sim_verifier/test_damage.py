"""Faults that the parser would reject, and that only a pass can make. Each row damages a sound module."""

from types import SimpleNamespace

import pytest

from pylit_sim.ir.instructions import Instruction
from pylit_sim.ir.parser import parse_module
from pylit_sim.ir.types import (
    FLOAT,
    I8,
    I32,
    I64,
    METADATA,
    PTR,
    VOID,
    function_type,
    pointer_type,
    struct_type,
    vector_type,
)
from pylit_sim.ir.values import ConstantInt, InlineAsm, Poison
from pylit_sim.verifier import verify_module

PROGRAM = b"""
@variable = global i32 0
@pointer = global ptr @variable
@alias = alias i32, ptr @variable
@ifunc = ifunc void (), ptr @resolver
define ptr @resolver() { ret ptr null }
declare void @variadic(i32, ...)
declare i32 @llvm.ctpop.i32(i32)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
define void @f(i32 %x, float %y, ptr %p, <2 x i32> %v) gc "shadow-stack" personality ptr null !dbg !2 {
entry:
  %slot = alloca i32
    #dbg_value(i32 %x, !3, !DIExpression(), !4)
    #dbg_label(!5, !4)
  %sum = add i32 %x, %x, !note !6
  %real = fadd float %y, %y
  %negated = fneg float %y
  %test = icmp eq i32 %x, %x
  %choice = select i1 %test, i32 %x, i32 %x
  %lane = extractelement <2 x i32> %v, i32 0
  %member = extractvalue { i32 } poison, 0
  %whole = insertvalue { i32 } poison, i32 %x, 0
  %address = getelementptr { i32 }, ptr %p, i32 0, i32 0
  %addresses = getelementptr i32, ptr %p, <2 x i32> %v
  %load = load atomic i32, ptr %p acquire, align 4
  %update = atomicrmw add ptr %p, i32 1 acquire
  fence acquire
  %count = call i32 @llvm.ctpop.i32(i32 %x)
  call void (i32, ...) @variadic(i32 %x)
  %point = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(
    i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %p) ]
  %moved = call ptr @llvm.experimental.gc.relocate.p0(token %point, i32 0, i32 0)
  switch i32 %x, label %next [ i32 0, label %next  i32 1, label %next ]
next:
  %merge = phi i32 [ %x, %entry ], [ %x, %entry ], [ %x, %entry ]
  indirectbr ptr %p, [ label %done ]
done:
  ret void
dispatch:
  %handlers = catchswitch within none [ label %catch ] unwind to caller
catch:
  %caught = catchpad within %handlers []
  unreachable
first:
  %outer = cleanuppad within none []
  unreachable
second:
  %inner = cleanuppad within %outer []
  cleanupret from %inner unwind label %third
third:
  %last = cleanuppad within none []
  unreachable
}
!llvm.dbg.cu = !{!0}
!nodes = !{!7, !8}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "/")
!2 = distinct !DISubprogram(unit: !0)
!3 = !DILocalVariable(scope: !2)
!4 = !DILocation(scope: !2)
!5 = !DILabel(scope: !2, name: "here", file: !1, line: 1)
!6 = distinct !{}
!7 = distinct !DIAssignID()
!8 = distinct !DISubrange(count: 1)
"""
BYTE, REAL = ConstantInt(I8, 0), Poison(FLOAT)
ONE = ConstantInt(I32, 1)


def put(name, /, **changes):
    """Sets attributes of a part. A function among the new values is given all the parts."""

    def damage(parts):
        for attribute, value in changes.items():
            setattr(getattr(parts, name), attribute, value(parts) if callable(value) else value)

    return damage


def operand(name, index, value):
    def damage(parts):
        getattr(parts, name).operands[index] = value(parts) if callable(value) else value

    return damage


def field(name, **changes):
    return lambda parts: getattr(parts, name).fields.update({key: get(parts) for key, get in changes.items()})


def early_return(parts):
    extra = Instruction("ret", VOID, [])
    extra.parent = parts.done
    parts.done.instructions.insert(0, extra)


def lose_last_argument(parts):
    del parts.point.operands[6]
    parts.point.attributes = parts.point.attributes._replace(params=parts.point.attributes.params[:6])


def with_parameter_attributes(name, count):
    return put(
        name,
        attributes=lambda parts: getattr(parts, name).attributes._replace(params=[{"inreg": True}] * count),
    )


DAMAGE = {
    "Instruction has bogus parent pointer!": put("sum", parent=lambda parts: parts.done),
    "Unknown opcode 'frobnicate'!": put("sum", opcode="frobnicate"),
    "Terminator found in the middle of a basic block!": early_return,
    "Instruction has a name, but provides a void value!": put("fence", name="named"),
    "Invalid use of metadata!": put("choice", opcode="freeze", type=METADATA),
    "Cannot take the address of an inline asm!": operand(
        "load", 0, InlineAsm(function_type(VOID, ()), "", "", ())
    ),
    "Called function must be a pointer!": operand("call", -1, BYTE),
    "Called function requires more parameters than were provided!": lambda parts: parts.call.operands.pop(0),
    "Incorrect number of arguments passed to called function!": lambda parts: parts.count.operands.pop(0),
    "Attribute after last parameter!": with_parameter_attributes("call", 2),
    "Attribute after last parameter!\nptr @variadic": with_parameter_attributes("variadic", 2),
    "Attribute 'cold' does not apply to parameters": put(
        "variadic", attributes=lambda parts: parts.variadic.attributes._replace(params=[{"cold": True}])
    ),
    "Referencing global in another module!": lambda parts: parts.module.variables.remove(parts.variable),
    "Functions may not have common linkage": put("resolver", linkage="common"),
    "Global is external, but doesn't have external or weak linkage!": put("variadic", linkage="weak"),
    "GlobalValue with DLLImport Storage is dso_local!": put(
        "variadic", dll_storage="dllimport", dso_local=True
    ),
    "Global variable initializer type does not match global variable type!": put(
        "variable", initializer=BYTE
    ),
    "Alias should have private, internal, linkonce": put("alias", linkage="common"),
    "Alias and aliasee types should match!": put("alias", type=pointer_type(1)),
    "IFunc resolver has incorrect type": put("ifunc", type=pointer_type(1)),
    "Integer arithmetic operators must have same type for operands and result!": put("sum", type=I64),
    "Floating-point arithmetic operators only work with floating-point types!": put("sum", opcode="fadd"),
    "Integer arithmetic operators only work with integral types!": put("real", opcode="add"),
    "Unary operators must have same type foroperands and result!": put("negated", type=I32),
    "FNeg operator only works with float types!": put("negated", type=I8, operands=[BYTE]),
    "Both operands to ICmp instruction are not of the same type!": operand("test", 0, BYTE),
    "Invalid operand types for ICmp instruction": put("test", operands=[REAL, REAL]),
    "Invalid predicate in ICmp instruction!": put("test", predicate="oeq"),
    "Invalid operands for select instruction!": operand("choice", 0, BYTE),
    "Select values must have same type as select instruction!": put("choice", type=I8),
    "PHI node operands are not the same type as the result!": put("merge", type=I8),
    "Found return instr that returns non-void in Function of void return type!": put("ret", operands=[BYTE]),
    "Case value is not a constant integer.": operand("switch", 1, lambda parts: parts.sum),
    "Switch constants must all be same type as switch value!": operand("switch", 1, BYTE),
    "Duplicate integer as switch case": operand("switch", 1, ONE),
    "Indirectbr operand must have pointer type!": operand("indirectbr", 0, BYTE),
    "Invalid extractelement operands!": operand("lane", 0, BYTE),
    "Invalid ExtractValueInst operands!": put("member", indices=[1]),
    "Invalid InsertValueInst operands!": operand("whole", 1, BYTE),
    "Intrinsic name not mangled correctly for type arguments! Should be: llvm.ctpop.i32": lambda parts: (
        setattr(parts.count.callee, "name", "llvm.ctpop.i8")
    ),
    "gc.statepoint too few arguments": lose_last_argument,
    "Shift return type must be same as operands!": put("sum", opcode="shl", type=I64),
    "EH pad jumps through a cycle of pads": operand("outer", 0, lambda parts: parts.inner),
    "Old-style TBAA is no longer allowed": put(
        "load", metadata=lambda parts: {"tbaa": parts.module.nodes.tuple(["old"])}
    ),
    "gc.relocate: statepoint base index out of bounds": operand("moved", 1, ONE),
    "gc.relocate: statepoint derived index out of bounds": operand("moved", 2, ONE),
    "Alloca array size must have integer type": operand("slot", 0, REAL),
    "Load operand must be a pointer.": operand("load", 0, BYTE),
    "Load cannot have Release ordering": put("load", ordering="release"),
    "atomicrmw instructions cannot be unordered.": put("update", ordering="unordered"),
    "atomicrmw fadd operand must have floating-point": put("update", operation="fadd"),
    "fence instructions may only have acquire, release": put("fence", ordering="monotonic"),
    "GEP base pointer is not a vector or a vector of pointers": operand("address", 0, BYTE),
    "getelementptr cannot target structure that contains scalable vectortype": put(
        "address", source_type=struct_type([vector_type(I32, 1, True)])
    ),
    "GEP indexes must be integers": operand("address", 1, REAL),
    "Invalid GEP index vector width": put("addresses", type=vector_type(PTR, 3)),
    "Invalid indices for GEP pointer type!": operand("address", 2, ONE),
    "GEP is not of right type for indices!": put("address", type=I8),
    "CatchSwitchInst cannot have empty handler list": put("handlers", targets=[]),
    "Invalid operand for global metadata!": put("note", elements=lambda parts: (parts.real,)),
    "function-local metadata used in wrong function": put(
        "value", location=lambda parts: parts.variadic.args[0]
    ),
    "#dbg_label record requires a !dbg attachment": put("label", debug_loc=None),
    "compile units must be distinct": put("unit", distinct=False),
    "subprogram definitions must be distinct": put("subprogram", distinct=False),
    "DIAssignID must be distinct": put("assign_id", distinct=False),
    "invalid subrange count": field("subrange", count=lambda parts: -2),
    "Expected inlined-at fields to agree": field("local", inlinedAt=lambda parts: parts.value.debug_loc),
}


def parts_of(module):
    """Everything by its name, or by its opcode if it has none."""
    function = next(each for each in module.functions if each.name == "f")
    parts = SimpleNamespace(module=module, subprogram=function.subprogram)
    for part in (*module.globals(), *function.blocks, *function.instructions()):
        setattr(parts, part.name or part.opcode, part)
    parts.value, parts.label = parts.sum.records
    parts.note, parts.local = parts.sum.metadata["note"], parts.value.variable
    parts.unit = parts.subprogram.get("unit")
    parts.assign_id, parts.subrange = module.named_metadata["nodes"]
    return parts


def test_the_module_is_sound():
    assert verify_module(parse_module(PROGRAM)).text == ""


@pytest.mark.parametrize("message", DAMAGE)
def test_damage_is_reported(message):
    module = parse_module(PROGRAM)
    DAMAGE[message](parts_of(module))
    assert f"\n{message}" in f"\n{verify_module(module).text}"
