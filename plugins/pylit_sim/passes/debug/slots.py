"""The debug records of a stack slot, while its contents move into SSA values."""

from __future__ import annotations

from pylit_sim.ir.expressions import fragment
from pylit_sim.ir.instructions import Alloca, DebugRecord, Instruction, Phi
from pylit_sim.passes.debug.declares import describe_phi, describe_store, value_record
from pylit_sim.passes.debug.dwarf_ops import on_only_argument, starts_with_deref
from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.records import elements_of, variable_of


class SlotRecords:
    """Variables are tied to a slot by `#dbg_declare`, by `#dbg_assign`, or by a `#dbg_value` that derefs."""

    def __init__(self, editor: FunctionEditor, slot: Alloca) -> None:
        self._editor = editor
        self._readers = [record for record in editor.debug_users(slot) if _reads_through(record)]
        self._declares = [record for record in self._readers if record.kind == "declare"]
        assigns = _linked_records(editor, slot)
        self._obsolete = [*self._readers, *assigns]
        parts: dict[object, DebugRecord] = {}
        for record in assigns:
            parts.setdefault((variable_of(record), fragment(elements_of(record.expression))), record)
        self._assigns = list(parts.values())

    def at_store(self, store: Instruction, is_only_store: bool = False) -> None:
        """A slot that is written once always holds that value, so even a `#dbg_value` can name it."""
        editor = self._editor
        if self._assigns:
            self._demote_assignments(store)
        for reader in self._readers:
            if reader.kind == "declare":
                describe_store(editor, reader, store)
            elif reader.kind == "value" and is_only_store:
                record = value_record(editor, reader, store.operands[0])
                after_deref = on_only_argument(elements_of(reader.expression))[1:]
                record.expression = editor.module.nodes.expression(after_deref)
                editor.insert_before(record, store)

    def at_phi(self, phi: Phi) -> None:
        for record in (*self._assigns, *self._declares):
            describe_phi(self._editor, record, phi)

    def erase(self) -> None:
        """Remove the records that speak of the slot, once every store and PHI is described."""
        for record in self._obsolete:
            if record in self._editor:
                self._editor.erase(record)

    def _demote_assignments(self, store: Instruction) -> None:
        """A store's own `#dbg_assign`s become values. For other variables, the slot's act as declares."""
        described = set()
        for assign in _linked_records(self._editor, store):
            described.add(variable_of(assign))
            record = DebugRecord(
                "value", assign.location, assign.variable, assign.expression, assign.debug_loc
            )
            self._editor.insert_before(record, assign)
            self._obsolete.append(assign)
        for assign in self._assigns:
            if variable_of(assign) not in described:
                describe_store(self._editor, assign, store)


def _reads_through(record: DebugRecord) -> bool:
    """Whether the record speaks of what its location points at, and not of the pointer."""
    if record.kind == "assign":
        return False
    return record.kind == "declare" or starts_with_deref(elements_of(record.expression))


def _linked_records(editor: FunctionEditor, instruction: Instruction) -> list[DebugRecord]:
    assign_id = instruction.metadata.get("DIAssignID")
    return editor.debug_users(assign_id) if assign_id else []
