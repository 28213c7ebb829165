"""The order in which the rules run, which is the order of LLVM's messages."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from pylit_sim.ir.module import Module
from pylit_sim.verifier import (
    blocks,
    constants,
    functions,
    global_values,
    intrinsics_runtime,
    metadata,
    named_metadata,
)
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.report import Report, Reporter

Rule = Callable[[Module, Reporter], None]


def verify_module(
    module: Module,
    extra_rules: Iterable[Rule] = (),
    *,
    odr_types: bool = False,
    scope_dominance: bool = False,
) -> Report:
    """Check every rule, then the extra ones. The module is not changed.

    `odr_types` says that composite types are merged by identifier, as `opt` does by default.
    `scope_dominance` forbids one declaration of a noalias scope to dominate another.
    """
    module.require_known_intrinsics()
    context = Context(module, odr_types, scope_dominance)
    for value in module.globals():
        for constant in value.constants():
            constants.check_constant(context, constant, value)
    for function in module.functions:
        if blocks.is_well_formed(context, function):
            functions.check_function(context, function)
            if function.blocks:
                blocks.check_body(context, function)
    context.run(intrinsics_runtime.check_recovered_slots, context)
    global_values.check_globals(context)
    named_metadata.check_named_metadata(context)
    metadata.check_loose_nodes(context)
    context.run(intrinsics_runtime.check_deoptimize_conventions, module)
    for rule in extra_rules:
        rule(module, context)
    return Report("".join(context.messages), context.broken, context.broken_debug_info)
