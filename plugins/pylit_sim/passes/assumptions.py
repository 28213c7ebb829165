"""Keeping what a load's metadata promised, when the load itself goes away."""

from __future__ import annotations

from pylit_sim.ir.instructions import Compare, Instruction, MemoryAccess
from pylit_sim.ir.types import I1, PTR, VOID
from pylit_sim.ir.values import ConstantInt, Poison, Undef, Value, null_value
from pylit_sim.passes.calls import call_intrinsic
from pylit_sim.passes.editor import FunctionEditor
from pylit_sim.passes.facts import is_never_null


def keep_load_promises(editor: FunctionEditor, load: Instruction, value: Value) -> None:
    """Restate `!noundef` and `!nonnull` for the value that is about to replace the load."""
    if "noundef" not in load.metadata:
        return  # Alone, `!nonnull` only makes null poison, which is less than an assumption claims.
    if isinstance(value, Undef):
        # LLVM's way to say "unreachable" without ending the block.
        trap = MemoryAccess("store", VOID, [ConstantInt(I1, 1), Poison(PTR)])
        trap.align = 1
        editor.insert_before(trap, load)
    elif "nonnull" in load.metadata and not is_never_null(editor, value, load):
        test = Compare("icmp", I1, [value, null_value(value.type)])
        test.predicate = "ne"
        editor.insert_after(test, load)
        editor.insert_after(call_intrinsic(editor.module, "llvm.assume", VOID, [test]), test)
