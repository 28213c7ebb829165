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


class _Forwarder:
    """Replaces loads by values.

    A value that is itself a load may be replaced next, and so on down a chain of copies. Such replacements
    wait for `finish`, so that each use moves only once.
    """

    def __init__(self, editor: FunctionEditor) -> None:
        self._editor = editor
        self._replaced: dict[Value, Value] = {}
        self._waiting: list[Instruction] = []

    def resolve(self, value: Value) -> Value:
        path = []
        while value in self._replaced:
            path.append(value)
            value = self._replaced[value]
        self._replaced.update(dict.fromkeys(path, value))
        return value

    def replace(self, load: Instruction, value: Value) -> None:
        value = self.resolve(value)
        if value is load:  # Only unreachable code can store what it loads later.
            value = Poison(load.type)
        keep_load_promises(self._editor, load, value)
        self._replaced[load] = value
        if isinstance(value, Instruction) and value.opcode == "load":
            self._editor.release_operands(load)
            self._waiting.append(load)
        else:
            self._erase(load)

    def finish(self) -> None:
        while self._waiting:
            self._erase(self._waiting.pop())

    def _erase(self, load: Instruction) -> None:
        self._editor.replace_uses(load, self.resolve(load))
        self._editor.erase(load)


class _Slot:
    """An alloca on its way out."""

    def __init__(self, editor: FunctionEditor, forwarder: _Forwarder, alloca: Alloca) -> None:
        self._editor = editor
        self._forwarder = forwarder
        self.alloca = alloca
        self.records = SlotRecords(editor, alloca)
        self.stores = [access for access in editor.users(alloca) if access.opcode == "store"]

    def promote_without_phis(self) -> bool:
        """Resolve the loads whose store is plain to see. If that is all of them, finish the slot."""
        if len(self.stores) == 1:
            self._forward_only_store(self.stores[0])
            if not self._loads():
                self.records.at_store(self.stores[0], is_only_store=True)
                return True
        if len({access.parent for access in self._editor.users(self.alloca)}) > 1:
            return False
        self._forward_within_block()
        if self._loads():
            return False
        for store in self.stores:
            self.records.at_store(store)
        return True

    def _loads(self) -> list[Instruction]:
        return [access for access in self._editor.users(self.alloca) if access.opcode == "load"]

    def _forward_only_store(self, store: Instruction) -> None:
        editor, value = self._editor, self._forwarder.resolve(store.operands[0])
        # A load that comes first reads undef, which may as well be the value, if that exists everywhere.
        serves_all = not isinstance(value, Instruction) and is_never_poison(editor, value)
        for load in reversed(self._loads()):
            in_order = editor.rank(store) < editor.rank(load)
            if serves_all or (in_order if load.parent is store.parent else editor.dominates(store, load)):
                self._forwarder.replace(load, value)

    def _forward_within_block(self) -> None:
        """A load before the first store stays: in a loop it reads the last one."""
        store = None
        for access in sorted(self._editor.users(self.alloca), key=self._editor.rank):
            if access.opcode == "store":
                store = access
            elif store or not self.stores:
                self._forwarder.replace(access, store.operands[0] if store else Undef(access.type))

    def erase(self, stores: Sequence[Instruction]) -> None:
        """Any access that is left is unreachable, and gets poison for an address."""
        self.records.erase()
        for instruction in (*stores, self.alloca):
            self._editor.erase(instruction)


def _promote(editor: FunctionEditor, allocas: list[Alloca]) -> None:
    forwarder = _Forwarder(editor)
    needing_phis: list[_Slot] = []
    # The last alloca takes the turn of one that needs no PHI. This gives the order of LLVM's PHIs.
    while len(needing_phis) < len(allocas):
        alloca = allocas[len(needing_phis)]
        _remove_hints(editor, alloca)
        slot = _Slot(editor, forwarder, alloca)
        if not editor.use_count(alloca):
            editor.erase(alloca)
        elif slot.promote_without_phis():
            slot.erase(slot.stores)
        else:
            needing_phis.append(slot)
            continue
        allocas[len(needing_phis)] = allocas[-1]
        allocas.pop()
    forwarder.finish()
    if needing_phis:
        _promote_with_phis(editor, forwarder, {slot.alloca: slot for slot in needing_phis})


def _promote_with_phis(editor: FunctionEditor, forwarder: _Forwarder, slots: dict[Alloca, _Slot]) -> None:
    reaching = find_definitions(editor, {alloca: editor.users(alloca) for alloca in slots})
    new = NewPhis(editor, list(slots), reaching.merges)
    for merge, phi in reversed(new.phis.items()):
        slots[merge.slot].records.at_phi(phi)
    for load, definition in reaching.loads.items():
        forwarder.replace(load, new.value_of(definition, load.type))
    forwarder.finish()
    for slot in slots.values():
        stores = [store for store in slot.stores if editor.dominators.is_reachable(store.parent)]
        for store in stores:
            slot.records.at_store(store)
        slot.erase(stores)
    new.simplify()
    new.add_unreachable_edges()
