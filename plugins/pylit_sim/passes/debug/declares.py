"""Turning a record of a variable's address into records of its values, as its stack slot goes away."""

from __future__ import annotations

from pylit_sim.ir.instructions import Alloca, DebugRecord, Instruction, Phi
from pylit_sim.ir.types import is_scalable
from pylit_sim.ir.values import ConstantInt, Poison, Value
from pylit_sim.passes.debug.dwarf_ops import DEREF, on_only_argument
from pylit_sim.passes.debug.locations import without_line
from pylit_sim.passes.debug.variables import described_bits
from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.records import elements_of


def describe_store(editor: FunctionEditor, declare: DebugRecord, store: Instruction) -> None:
    """Say before a store that the variable has the stored value, or is unknown if only a part is stored."""
    value = store.operands[0]
    elements = on_only_argument(elements_of(declare.expression))
    # With a lone deref the slot holds the variable's address, and so does the stored value.
    is_whole = elements == DEREF if elements[:1] == DEREF else _covers(editor, declare, value)
    editor.insert_before(value_record(editor, declare, value if is_whole else Poison(value.type)), store)


def describe_load(editor: FunctionEditor, declare: DebugRecord, load: Instruction) -> None:
    """Say after a load that the variable has the loaded value, if that is all of it."""
    if _covers(editor, declare, load):
        editor.insert_after(value_record(editor, declare, load), load)


def describe_phi(editor: FunctionEditor, declare: DebugRecord, phi: Phi) -> None:
    """Say after the PHIs of its block that the variable has this PHI's value, if that is all of it."""
    position = editor.end_of_phis(phi.parent)
    is_said = any(
        record.variable is declare.variable and record.expression is declare.expression
        for record in editor.debug_users(phi)
    )
    if position and not is_said and _covers(editor, declare, phi):
        editor.insert_after(value_record(editor, declare, phi), position)


def value_record(editor: FunctionEditor, declare: DebugRecord, value: Value) -> DebugRecord:
    """A `#dbg_value` of the same variable. It has line 0, since the declaration's line is not where it is."""
    location = declare.debug_loc and without_line(editor.module.nodes, declare.debug_loc)
    return DebugRecord("value", value, declare.variable, declare.expression, location)


def _covers(editor: FunctionEditor, declare: DebugRecord, value: Value) -> bool:
    layout = editor.module.layout
    needed = described_bits(declare)
    if needed is None:  # A variable-length array has no size in debug info, but its slot may have one.
        slot = declare.location
        if declare.kind != "declare" or not isinstance(slot, Alloca):
            return False
        count = slot.operands[0]
        is_scaled_alike = is_scalable(value.type) or not is_scalable(slot.allocated_type)
        if not isinstance(count, ConstantInt) or not is_scaled_alike:
            return False
        needed = 8 * layout.alloc_size(slot.allocated_type) * count.unsigned
    return 8 * layout.alloc_size(value.type) >= needed
