"""Constant expressions, and the globals that constants refer to."""

from __future__ import annotations

from pylit_sim.ir.module import GlobalValue
from pylit_sim.ir.types import Type, primitive_bits
from pylit_sim.ir.values import CompoundConstant, Constant, ConstantExpr, Value
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.queries import address_space, is_intrinsic
from pylit_sim.verifier.report import require


def check_constant(context: Context, root: Constant, user: Value) -> None:
    pending: list[tuple[Constant, Value]] = [(root, user)]
    while pending:
        constant, user = pending.pop()
        if isinstance(constant, GlobalValue):
            check_reference(context, constant, user)
        elif isinstance(constant, CompoundConstant) and id(constant) not in context.visited_constants:
            context.visited_constants.add(id(constant))
            pending += [(operand, constant) for operand in constant.operands]
            if isinstance(constant, ConstantExpr) and constant.opcode == "ptrtoaddr":
                context.run(check_address_width, context, constant.operands[0].type, constant)


def check_reference(context: Context, value: GlobalValue, user: Value) -> None:
    """A use of a global's address, other than to call it."""
    if value not in context.globals:
        context.fail("Referencing global in another module!", user, value)
    elif value.name.startswith("llvm.") and value not in context.reserved_in_use:
        context.reserved_in_use.add(value)
        if is_intrinsic(value):
            context.fail("Invalid user of intrinsic instruction!", user)


def check_address_width(context: Context, source: Type, cast: Value) -> None:
    is_right = primitive_bits(cast.type.scalar) == context.layout.index_bits(address_space(source))
    require(is_right, "PtrToAddr result must be address width", cast)
