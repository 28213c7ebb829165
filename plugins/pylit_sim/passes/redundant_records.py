"""`redundant-dbg-inst-elim`: remove the debug records that tell a debugger nothing."""

from __future__ import annotations

from collections.abc import Iterator

from pylit_sim.ir.expressions import fragment, operations
from pylit_sim.ir.instructions import DebugRecord
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.values import Undef
from pylit_sim.passes.assignments import TRACKING_FLAG
from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.kinds import PassContext
from pylit_sim.passes.records import elements_of, location_values, variable_of


def remove_redundant_records(editor: FunctionEditor, context: PassContext) -> None:
    # A `#dbg_assign` that belongs to an instruction stays: it says where the assignment is.
    ids = (instruction.metadata.get("DIAssignID") for instruction in editor.instructions())
    linked = {record for assign_id in ids if assign_id for record in editor.debug_users(assign_id)}
    for block in editor.function.blocks:
        scans = [_overwritten, _repeated]
        if block is editor.function.blocks[0] and context.module.integer_flag(TRACKING_FLAG):
            scans.insert(1, _unknown_from_the_start)
        for scan in scans:
            for record in set(scan(editor, block, linked)) - linked:
                editor.erase(record)


def _value_records(editor: FunctionEditor, block: BasicBlock) -> list[DebugRecord]:
    return [
        each
        for each in editor.following(block)
        if isinstance(each, DebugRecord) and each.kind in ("value", "assign")
    ]


def _overwritten(
    editor: FunctionEditor, block: BasicBlock, linked: set[DebugRecord]
) -> Iterator[DebugRecord]:
    """Those that another takes over from before any instruction runs."""
    later: set[object] = set()
    for item in reversed(list(editor.following(block))):
        if not isinstance(item, DebugRecord):
            later.clear()
        elif item.kind != "label":
            part = variable_of(item), fragment(elements_of(item.expression))
            if part in later:
                yield item
            later.add(part)


def _unknown_from_the_start(
    editor: FunctionEditor, block: BasicBlock, linked: set[DebugRecord]
) -> Iterator[DebugRecord]:
    defined = set()
    for record in _value_records(editor, block):
        if record in linked or not _is_kill(record):
            defined.add(variable_of(record))
        elif record.kind == "assign" and variable_of(record) not in defined:
            yield record


def _is_kill(record: DebugRecord) -> bool:
    values = location_values(record)
    computes = any(each.name != "LLVM_fragment" for each in operations(elements_of(record.expression)))
    return any(isinstance(value, Undef) for value in values) or not (values or computes)


def _repeated(editor: FunctionEditor, block: BasicBlock, linked: set[DebugRecord]) -> Iterator[DebugRecord]:
    """Those that say again what the last one of their variable said."""
    said: dict[object, object] = {}
    for record in _value_records(editor, block):
        statement = list(location_values(record)), record.expression
        if said.get(variable_of(record)) == statement:
            yield record
        else:
            said[variable_of(record)] = None if record in linked else statement
