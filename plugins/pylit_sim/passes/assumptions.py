"""Keeping what a load's metadata promised, when the load itself goes away."""

from __future__ import annotations

from pylit_sim.ir.instructions import Call, Compare, Instruction, MemoryAccess
from pylit_sim.ir.module import Function, Module
from pylit_sim.ir.parser import parse_module
from pylit_sim.ir.types import I1, PTR, VOID
from pylit_sim.ir.values import ConstantInt, Poison, Undef, Value, null_value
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
        assume = _declare_assume(editor.module)
        editor.insert_after(test, load)
        editor.insert_after(Call("call", assume.value_type, [test, assume]), test)


def _declare_assume(module: Module) -> Function:
    for function in reversed(module.functions):
        if function.name == "llvm.assume":
            return function
    module.functions += parse_module(b"declare void @llvm.assume(i1)").functions
    return module.functions[-1]
