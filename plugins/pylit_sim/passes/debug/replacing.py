"""Pointing debug records at another address or value, or dropping them."""

from __future__ import annotations

from pylit_sim.ir.instructions import DebugRecord, Instruction
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.types import IntType, PointerType, Type
from pylit_sim.ir.values import Value
from pylit_sim.passes.debug.dwarf_ops import (
    DEREF,
    Elements,
    add_offset,
    apply_to_argument,
    as_stack_value,
    convert,
    starts_with_deref,
)
from pylit_sim.passes.debug.salvage import salvage_debug_users
from pylit_sim.passes.debug.variables import is_signed
from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.records import elements_of, location_values


def replace_address(
    editor: FunctionEditor,
    old: Value,
    new: Value,
    offset: int = 0,
    *,
    deref_before: bool = False,
    deref_after: bool = False,
) -> None:
    """Say that what lay at `old` now lies at `new + offset`.

    With `deref_before` that is `*new + offset`, and with `deref_after` it is `*(new + offset)`. A record
    whose variable is the pointer itself gets the new address as a computed value.
    """
    added = DEREF * deref_before + add_offset(offset) + DEREF * deref_after
    for record in editor.debug_users(old):
        if record.address is old:
            editor.set_address(record, new, added + elements_of(record.address_expression))
        names_memory = record.kind == "declare" or starts_with_deref(elements_of(record.expression))
        _substitute(editor, record, old, new, added, is_computed=not names_memory)


def replace_debug_uses(editor: FunctionEditor, old: Instruction, new: Value) -> None:
    """Describe by `new` the variables that `old` describes, though the types of the two may differ.

    A wider integer serves as it is, and a narrower one is extended as the variable's type says. A record
    that `new` does not dominate, or cannot describe, is salvaged or killed: none uses `old` afterwards.
    """
    _sink_records(editor, old, new)
    remaining = []
    for record in editor.debug_users(old):
        added = _conversion(editor.module.layout, record, old.type, new.type)
        if added is None or not editor.dominates(new, record):
            remaining.append(record)
            continue
        if record.address is old:
            editor.set_address(record, new)
        _substitute(editor, record, old, new, added, is_computed=True)
    salvage_debug_users(editor, old, remaining)


def drop_debug_users(editor: FunctionEditor, value: Value) -> None:
    """Erase the records that use a value. Each variable then seems to keep its earlier value."""
    for record in editor.debug_users(value):
        editor.erase(record)


def _substitute(
    editor: FunctionEditor, record: DebugRecord, old: Value, new: Value, added: Elements, is_computed: bool
) -> None:
    """Put `new`, followed by some operations, wherever the record's location has `old`."""
    values, elements = list(location_values(record)), elements_of(record.expression)
    places = [index for index, value in enumerate(values) if value is old]
    for index in places:
        values[index] = new
        elements = apply_to_argument(elements, index, added)
    if places:
        editor.set_location(record, values, as_stack_value(elements) if added and is_computed else elements)


def _sink_records(editor: FunctionEditor, old: Instruction, new: Value) -> None:
    """If `new` is the instruction after `old`, move the records between them below it, in their order."""
    between: list[DebugRecord] = []
    for item in editor.following(old):
        if isinstance(item, Instruction):
            if item is not new or item.targets or not set(between) & set(editor.debug_users(old)):
                return
            for record in reversed(between):
                editor.erase(record)
                editor.insert_after(record, item)
            return
        between.append(item)


def _conversion(layout: DataLayout, record: DebugRecord, old: Type, new: Type) -> Elements | None:
    """The operations that get a value of the old type from one of the new; None if there are none."""
    if old is new:
        return ()
    if isinstance(old, IntType) and isinstance(new, IntType):
        if new.bits > old.bits:
            return ()
        signed = is_signed(record.variable)
        return None if signed is None else convert(new.bits, old.bits, signed)
    are_words = all(isinstance(type_, (IntType, PointerType)) for type_ in (old, new))
    return () if are_words and layout.size_in_bits(old) == layout.size_in_bits(new) else None
