"""`mem2reg`: turn stack slots that are only loaded and stored into SSA values."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.ir.instructions import Alloca, Call, Instruction
from pylit_sim.ir.values import Poison, Undef, Value
from pylit_sim.passes.assumptions import keep_load_promises
from pylit_sim.passes.calls import LIFETIME_MARKERS, intrinsic_name
from pylit_sim.passes.debug.slots import SlotRecords
from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.facts import is_never_poison, is_same_address
from pylit_sim.passes.kinds import PassContext
from pylit_sim.passes.phis import NewPhis
from pylit_sim.passes.reaching import find_definitions

_HINTS = (*LIFETIME_MARKERS, "llvm.assume")


def promote_allocas(editor: FunctionEditor, context: PassContext) -> None:
    entry = editor.function.blocks[0]
    candidates: Sequence[Value] = editor.instructions(entry)
    while candidates:
        allocas = {each for each in candidates if isinstance(each, Alloca) and each.parent is entry}
        promotable = sorted((each for each in allocas if _is_promotable(editor, each)), key=editor.rank)
        # A slot whose address was kept in a promoted one may be promotable in turn.
        candidates = [
            use.operands[0] for each in promotable for use in editor.users(each) if use.opcode == "store"
        ]
        _promote(editor, promotable)


def _is_promotable(editor: FunctionEditor, alloca: Alloca) -> bool:
    for user, index in editor.uses(alloca):
        if user.opcode in ("load", "store"):
            moved = user if user.opcode == "load" else user.operands[0]
            is_address = index == len(user.operands) - 1
            is_harmless = is_address and moved.type is alloca.allocated_type and "volatile" not in user.flags
        elif is_same_address(user):
            allowed = LIFETIME_MARKERS if user.opcode == "addrspacecast" else _HINTS
            is_harmless = all(intrinsic_name(each) in allowed for each in editor.users(user))
        else:
            is_harmless = intrinsic_name(user) in (*_HINTS, "llvm.fake.use")
        if not is_harmless:
            return False
    return True


def _remove_hints(editor: FunctionEditor, address: Instruction) -> None:
    """Leave an address with no users but loads and stores."""
    for user in editor.users(address):
        if isinstance(user, Call) and intrinsic_name(user) == "llvm.assume":
            user.bundle_sizes = [
                ("ignore" if address in inputs else tag, len(inputs)) for tag, inputs in user.bundles
            ]
            for index, operand in enumerate(user.operands):
                if operand is address:
                    editor.set_operand(user, index, Poison(address.type))
        elif user.opcode not in ("load", "store"):
            _remove_hints(editor, user)  # A promotable slot's casts are only one deep.
            editor.erase(user)


class _Slot:
    """An alloca on its way out."""

    def __init__(self, editor: FunctionEditor, alloca: Alloca) -> None:
        self._editor = editor
        self.alloca = alloca
        self.records = SlotRecords(editor, alloca)
        self._accesses = sorted(editor.users(alloca), key=editor.rank)
        self.stores = [access for access in self._accesses if access.opcode == "store"]

    def promote_without_phis(self) -> bool:
        """Resolve the loads whose store is plain to see. If that is all of them, finish the slot."""
        if len(self.stores) == 1:
            self._forward_only_store(self.stores[0])
            if not self._has_loads():
                self.records.at_only_store(self.stores[0])
                return True
        if len({access.parent for access in self._editor.users(self.alloca)}) > 1:
            return False
        self._forward_within_block()
        if self._has_loads():
            return False
        for store in self.stores:
            self.records.at_store(store)
        return True

    def _has_loads(self) -> bool:
        return any(user.opcode == "load" for user, _ in self._editor.uses(self.alloca))

    def _forward_only_store(self, store: Instruction) -> None:
        editor, value = self._editor, store.operands[0]
        # A load that comes first reads undef, which may as well be the value, if that exists everywhere.
        serves_all = not isinstance(value, Instruction) and is_never_poison(editor, value)
        for load in reversed(self._accesses):
            if load is store:
                continue
            in_order = editor.rank(store) < editor.rank(load)
            if serves_all or (in_order if load.parent is store.parent else editor.dominates(store, load)):
                _replace_load(editor, load, store.operands[0])

    def _forward_within_block(self) -> None:
        """A load before the first store stays: in a loop it reads the last one."""
        store = None
        for access in self._accesses:
            if access.opcode == "store":
                store = access
            elif access in self._editor and (store or not self.stores):
                _replace_load(self._editor, access, store.operands[0] if store else Undef(access.type))

    def erase(self, stores: Sequence[Instruction]) -> None:
        """Any access that is left is unreachable, and gets poison for an address."""
        self.records.erase()
        for instruction in (*stores, self.alloca):
            self._editor.erase(instruction)


def _replace_load(editor: FunctionEditor, load: Instruction, value: Value) -> None:
    if value is load:  # Only unreachable code can store what it loads later.
        value = Poison(load.type)
    keep_load_promises(editor, load, value)
    editor.replace_uses(load, value)
    editor.erase(load)


def _promote(editor: FunctionEditor, allocas: list[Alloca]) -> None:
    needing_phis: list[_Slot] = []
    # The last alloca takes the turn of one that needs no PHI. This gives the order of LLVM's PHIs.
    while len(needing_phis) < len(allocas):
        alloca = allocas[len(needing_phis)]
        _remove_hints(editor, alloca)
        slot = _Slot(editor, alloca)
        if not editor.is_used(alloca):
            editor.erase(alloca)
        elif slot.promote_without_phis():
            slot.erase(slot.stores)
        else:
            needing_phis.append(slot)
            continue
        allocas[len(needing_phis)] = allocas[-1]
        allocas.pop()
    if needing_phis:
        _promote_with_phis(editor, {slot.alloca: slot for slot in needing_phis})


def _promote_with_phis(editor: FunctionEditor, slots: dict[Alloca, _Slot]) -> None:
    reaching = find_definitions(editor, {alloca: editor.users(alloca) for alloca in slots})
    new = NewPhis(editor, list(slots), reaching.merges)
    for merge, phi in reversed(new.phis.items()):
        slots[merge.slot].records.at_phi(phi)
    for load, definition in reaching.loads.items():
        _replace_load(editor, load, new.value_of(definition, load.type))
    for slot in slots.values():
        stores = [store for store in slot.stores if editor.dominators.is_reachable(store.parent)]
        for store in stores:
            slot.records.at_store(store)
        slot.erase(stores)
    new.simplify()
    new.add_unreachable_edges()
