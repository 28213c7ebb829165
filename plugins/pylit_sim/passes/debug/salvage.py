"""Rewriting the debug users of an instruction in terms of its operands, before it is deleted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pylit_sim.ir.instructions import CASTS, Compare, DebugRecord, GetElementPtr, Instruction
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.types import PointerType, StructType, Type, VectorType, is_scalable
from pylit_sim.ir.values import ConstantInt, Poison, Value
from pylit_sim.passes.debug.dwarf_ops import (
    Elements,
    add_offset,
    apply_to_argument,
    argument_count,
    as_stack_value,
    convert,
    fold_constants,
    ops,
)
from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.records import elements_of, location_values

MAX_ARGUMENTS = 16
MAX_ELEMENTS = 128

_ARITHMETIC = {
    "add": "plus", "sub": "minus", "mul": "mul", "sdiv": "div", "srem": "mod", "and": "and", "or": "or",
    "xor": "xor", "shl": "shl", "lshr": "shr", "ashr": "shra",
}  # fmt: skip
_INTEGER_CASTS = ("trunc", "zext", "sext", "ptrtoint", "ptrtoaddr", "inttoptr")


class _Recipe(NamedTuple):
    """How to compute an instruction's result, starting with `base` on the stack."""

    base: Value
    steps: Sequence[tuple[Value, Elements]] = ()
    """Further operands, each pushed and followed by some operations."""
    ending: Elements = ()
    offset: int = 0
    """What is added last."""

    def elements(self, first_argument: int = 1) -> Elements:
        pushes = (ops("LLVM_arg", first_argument + n) + after for n, (_, after) in enumerate(self.steps))
        return sum(pushes, ()) + self.ending + add_offset(self.offset)

    @property
    def only_advances(self) -> bool:
        return not self.steps and not self.ending and 0 <= self.offset < 1 << 62


def kill_location(editor: FunctionEditor, record: DebugRecord) -> None:
    """Make a record say that its variable's value is unknown from here on."""
    editor.set_location(record, [Poison(value.type) for value in location_values(record)])


def salvage_debug_users(
    editor: FunctionEditor, instruction: Instruction, records: Sequence[DebugRecord] | None = None
) -> None:
    """Rewrite the records that use an instruction (or only the given ones) so that they no longer do.

    The operation of a cast, GEP, binary operation or compare moves into the expression. Where DWARF has no
    such operation, or the record would outgrow its limits, the location is killed.
    """
    records = editor.debug_users(instruction) if records is None else records
    _salvage(editor, instruction, _recipe(instruction, editor.module.layout), records)


def erase_and_salvage(editor: FunctionEditor, instructions: Sequence[Instruction]) -> None:
    """Erase unused instructions, each listed before its operands, and salvage their debug users."""
    recipes: dict[Value, _Recipe | None] = {}
    for instruction in reversed(instructions):
        recipe = _recipe(instruction, editor.module.layout)
        # Offsets add up without making an expression longer, so no limit would stop a record from
        # walking down a whole chain of them. Let it jump.
        if recipe and recipe.only_advances and (below := recipes.get(recipe.base)) and below.only_advances:
            recipe = _Recipe(below.base, offset=below.offset + recipe.offset)
        recipes[instruction] = recipe
    for instruction in instructions:
        _salvage(editor, instruction, recipes[instruction], editor.debug_users(instruction))
        editor.erase(instruction)


def _salvage(
    editor: FunctionEditor, instruction: Instruction, recipe: _Recipe | None, records: Sequence[DebugRecord]
) -> None:
    for record in records:
        if record.address is instruction:
            _salvage_address(editor, record, instruction, recipe)
        if instruction not in location_values(record):
            continue
        if recipe is None:
            kill_location(editor, record)
        else:
            _salvage_location(editor, record, instruction, recipe)


def _salvage_address(
    editor: FunctionEditor, record: DebugRecord, address: Instruction, recipe: _Recipe | None
) -> None:
    if recipe is None or recipe.steps:
        editor.set_address(record, Poison(address.type))
    else:
        elements = fold_constants(recipe.elements() + elements_of(record.address_expression))
        editor.set_address(record, recipe.base, elements)


def _salvage_location(editor: FunctionEditor, record: DebugRecord, old: Instruction, recipe: _Recipe) -> None:
    values = list(location_values(record))
    added: list[Value] = []
    elements = elements_of(record.expression)
    if recipe.steps and not argument_count(elements):
        elements = ops("LLVM_arg", 0) + elements
    for index, value in enumerate(values):
        if value is old:
            values[index] = recipe.base
            elements = apply_to_argument(elements, index, recipe.elements(len(values) + len(added)))
            added += [operand for operand, _ in recipe.steps]
    if record.kind != "declare" and (recipe.elements() or argument_count(elements)):
        elements = as_stack_value(elements)
    elements = fold_constants(elements)
    has_room = record.kind != "declare" and len(values) + len(added) <= MAX_ARGUMENTS
    if len(elements) <= MAX_ELEMENTS and (has_room or not added):
        editor.set_location(record, values + added, elements)
    else:
        editor.set_location(record, [Poison(value.type) for value in values])


def _recipe(instruction: Instruction, layout: DataLayout) -> _Recipe | None:
    if instruction.opcode in CASTS:
        return _cast_recipe(instruction, layout)
    if isinstance(instruction, GetElementPtr):
        return _address_recipe(instruction, layout)
    if isinstance(instruction, Compare) and instruction.opcode == "icmp":
        push = "consts" if instruction.predicate.startswith("s") else "constu"
        return _binary_recipe(instruction, instruction.predicate[-2:], push)
    if instruction.opcode in _ARITHMETIC:
        return _binary_recipe(instruction, _ARITHMETIC[instruction.opcode], "constu")
    return None


def _binary_recipe(instruction: Instruction, operation: str, push: str) -> _Recipe | None:
    left, right = instruction.operands
    if not isinstance(right, ConstantInt):
        return _Recipe(left, [(right, ops(operation))])
    if right.type.bits > 64:
        return None
    if operation in ("plus", "minus"):
        return _Recipe(left, offset=right.value if operation == "plus" else -right.value)
    return _Recipe(left, ending=ops(push, right.value, operation))


def _cast_recipe(cast: Instruction, layout: DataLayout) -> _Recipe | None:
    source = cast.operands[0]
    if cast.opcode == "bitcast":
        return _Recipe(source)
    if cast.opcode not in _INTEGER_CASTS:
        return None
    from_bits, to_bits = layout.size_in_bits(source.type), layout.size_in_bits(cast.type)
    if from_bits == to_bits:
        return _Recipe(source)
    if isinstance(cast.type, VectorType):
        return None
    return _Recipe(source, ending=convert(from_bits, to_bits, signed=cast.opcode == "sext"))


def _address_recipe(gep: GetElementPtr, layout: DataLayout) -> _Recipe | None:
    offset = 0
    scales: dict[Value, int] = {}
    container: Type | None = None
    for index in gep.operands[1:]:
        if isinstance(container, StructType):
            if not isinstance(index, ConstantInt) or (index.value and is_scalable(container)):
                return None
            offset += layout.member_offsets(container)[index.value]
            container = container.elements[index.value]
            continue
        container = gep.source_type if container is None else container.parts()[0]
        if is_scalable(container) and not (isinstance(index, ConstantInt) and index.value == 0):
            return None
        stride = layout.alloc_size(container)
        if isinstance(index, ConstantInt):
            offset += index.value * stride
        elif stride:
            scales[index] = scales.get(index, 0) + stride
    pointer = gep.type.scalar
    assert isinstance(pointer, PointerType)
    half = 1 << layout.index_bits(pointer.address_space) - 1
    steps = [(index, ops("constu", scale, "mul", "plus")) for index, scale in scales.items()]
    return _Recipe(gep.operands[0], steps, offset=(offset + half) % (2 * half) - half)
