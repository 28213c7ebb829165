"""call, invoke and callbr: their arguments, attributes and inline assembly."""

from __future__ import annotations

from pylit_sim.ir import inline_asm, types
from pylit_sim.ir.instructions import EXCEPTION_PADS, Alloca, Call
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Function
from pylit_sim.ir.types import METADATA, X86_AMX, IntType, PointerType, Type
from pylit_sim.ir.values import Argument, ConstantFloat, ConstantInt, InlineAsm, MetadataValue
from pylit_sim.verifier import attributes, bundles, debug_code, intrinsic_calls, ranges, tail_calls
from pylit_sim.verifier.context import Body, Context
from pylit_sim.verifier.instructions import InstructionRule
from pylit_sim.verifier.queries import (
    MAXIMUM_ALIGNMENT,
    bundle_inputs,
    called_function,
    has_parameter_attribute,
    intrinsic_name,
    is_intrinsic,
    is_token_like,
    strip_casts,
)
from pylit_sim.verifier.report import Fault, require

_ENTRY_POINTS = frozenset(
    ("amdgpu_cs", "amdgpu_cs_chain", "amdgpu_cs_chain_preserve", "amdgpu_es", "amdgpu_gs", "amdgpu_hs",
     "amdgpu_kernel", "amdgpu_ls", "amdgpu_ps", "amdgpu_vs", "amdgpu_gfx_whole_wave", "spir_kernel")
)  # fmt: skip
_SPECIAL_PARAMETERS = frozenset(("swifterror", "immarg", "preallocated", "inalloca"))


def _check_call(body: Body, call: Call) -> None:
    body.context.run(_check_call_site, body, call)
    if call.tail == "musttail":
        body.context.run(tail_calls.check_musttail, body, call)


def _check_invoke(body: Body, invoke: Call) -> None:
    body.context.run(_check_call_site, body, invoke)
    message = "The unwind destination does not have an exception handling instruction!"
    require(body.first_non_phi(invoke.targets[1]).opcode in EXCEPTION_PADS, message, invoke)


def _check_callbr(body: Body, call: Call) -> None:
    callee = call.callee
    if isinstance(callee, InlineAsm):
        require("unwind" not in callee.flags, "Unwinding from Callbr is not allowed")
        body.context.run(_check_constraints, call, callee)
        return
    require(called_function(call), "Callbr: indirect function / invalid signature")
    require(not call.bundle_sizes, "Callbr for intrinsics currently doesn't support operand bundles")
    require(
        callee.name == "llvm.amdgcn.kill", "Callbr currently only supports asm-goto and selected intrinsics"
    )
    require(len(call.targets) == 2, "Callbr amdgcn_kill only supports one indirect dest")
    first = call.targets[1].instructions[0]
    is_end = isinstance(first, Call) and first.callee.name == "llvm.amdgcn.unreachable"
    require(
        is_end or first.opcode == "unreachable", "Callbr amdgcn_kill indirect dest needs to be unreachable"
    )


def _check_call_site(body: Body, call: Call) -> None:
    context, callee = body.context, call.callee
    _check_signature(context, call)
    if call.calling_convention in _ENTRY_POINTS:
        raise Fault("calling convention does not permit calls", call)
    _check_attributes(context, call)
    if is_intrinsic(callee):
        context.run(intrinsic_calls.check_intrinsic_call, body, call)
    else:
        context.run_once(
            (call.function_type, called_function(call) is None), _check_plain_types, context, call
        )
    if call.bundle_sizes:
        body.has_convergence_tokens |= bool(bundle_inputs(call, "convergencectrl"))
        bundles.check_bundles(call)
    if call.debug_loc is None and body.subprogram is not None:
        debug_code.check_call_has_location(body, call)
    if isinstance(callee, InlineAsm):
        context.run(_check_constraints, call, callee)
    for argument in call.operands:
        if isinstance(argument, MetadataValue) and isinstance(argument.metadata, MDNode):
            context.loose_nodes.append(argument.metadata)


def _check_signature(context: Context, call: Call) -> None:
    callee, type_, arguments = call.callee, call.function_type, call.args
    require(isinstance(callee.type, PointerType), "Called function must be a pointer!", call)
    if type_.vararg:
        message = "Called function requires more parameters than were provided!"
        require(len(arguments) >= len(type_.params), message, call)
    elif len(arguments) != len(type_.params):
        raise Fault("Incorrect number of arguments passed to called function!", call)
    for argument, param in zip(arguments, type_.params, strict=False):
        if argument.type is not param:
            raise Fault("Call parameter type does not match function signature!", argument, param, call)
    if is_intrinsic(callee) and called_function(call) is None:
        context.fail("Invalid user of intrinsic instruction!", call)
        raise Fault("Intrinsic called with incompatible signature", call)


def _check_plain_types(context: Context, call: Call) -> None:
    """Only intrinsics take and return what no calling convention can pass."""
    type_ = call.function_type
    _check_alignment(context, type_.result, "return type", call)
    for param in type_.params:
        _check_alignment(context, param, "argument passed", call)
    for param in type_.params:
        require(param is not METADATA, "Function has metadata parameter but isn't an intrinsic", call)
        require(not is_token_like(param), "Function has token parameter but isn't an intrinsic", call)
    if (type_.result is X86_AMX or is_token_like(type_.result)) and called_function(call) is None:
        raise Fault(f"Return type cannot be {type_.result.keyword or 'token'} for indirect call!")


def _check_alignment(context: Context, type_: Type, noun: str, call: Call) -> None:
    if context.holds(types.is_sized, type_) and context.layout.abi_align(type_) > MAXIMUM_ALIGNMENT:
        context.fail(f"Incorrect alignment of {noun} to called function!", call)


def _check_attributes(context: Context, call: Call) -> None:
    own, callee = call.attributes, call.callee
    if "speculatable" in own.function:
        is_inherited = isinstance(callee, Function) and "speculatable" in callee.attributes.function
        require(is_inherited, "speculatable attribute may not apply to call sites", call)
    if "preallocated" in own.function:
        message = "preallocated as a call site attribute can only be on llvm.call.preallocated.arg"
        require(intrinsic_name(call) == "call.preallocated.arg", message)
    if own.function or own.result or own.params:
        require(len(own.params) <= len(call.args), "Attribute after last parameter!", call)
        context.run(attributes.check_attribute_list, context, call.function_type, call)
    inherited = callee.attributes.params if isinstance(callee, Function) else ()
    if not all(map(_SPECIAL_PARAMETERS.isdisjoint, (*own.params, *inherited))):
        for index in range(len(call.function_type.params)):
            _check_special_argument(call, index)
    if len(own.params) > len(call.function_type.params):
        _check_variadic_attributes(context, call)


def _check_special_argument(call: Call, index: int) -> None:
    argument, callee = call.operands[index], called_function(call)
    if has_parameter_attribute(call, index, "inalloca"):
        slot = strip_casts(argument, offsets=True)
        if isinstance(slot, Alloca):
            require("inalloca" in slot.flags, "inalloca argument for call has mismatched alloca", slot, call)
    if has_parameter_attribute(call, index, "swifterror"):
        _check_swifterror_argument(call, index)
    if "immarg" in call.attributes.param(index):
        is_inherited = callee is not None and "immarg" in callee.attributes.param(index)
        require(is_inherited, "immarg may not apply only to call sites", argument, call)
    if callee is not None and "immarg" in callee.attributes.param(index):
        message = "immarg operand has non-immediate parameter"
        is_scalar = isinstance(argument, (ConstantInt, ConstantFloat))
        require(is_scalar, message, argument, call)
        bounds = call.attributes.param(index).get("range") or callee.attributes.param(index).get("range")
        if bounds and isinstance(argument, ConstantInt):
            _check_immediate_range(call, argument, *bounds)
    if has_parameter_attribute(call, index, "preallocated"):
        require(
            bool(bundle_inputs(call, "preallocated")) != (call.tail == "musttail"),
            "preallocated operand either requires a preallocated bundle or the call to be musttail "
            "(but not both)",
            argument,
            call,
        )


def _check_immediate_range(call: Call, argument: ConstantInt, type_: IntType, lower: int, upper: int) -> None:
    message = f"immarg value {argument.value} out of range [{lower}, {upper})"
    require(ranges.Interval(type_.bits, lower, upper).contains(argument.value), message, call)


def _check_swifterror_argument(call: Call, index: int) -> None:
    argument = call.operands[index]
    slot = strip_casts(argument, offsets=True)
    if isinstance(slot, Alloca):
        require("swifterror" in slot.flags, "swifterror argument for call has mismatched alloca", slot, call)
    elif isinstance(argument, Argument):
        message = "swifterror argument for call has mismatched parameter"
        require("swifterror" in argument.parent.attributes.param(argument.index), message, argument, call)
    else:
        raise Fault("swifterror argument should come from an alloca or parameter", argument, call)


def _check_variadic_attributes(context: Context, call: Call) -> None:
    fixed, arguments = len(call.function_type.params), call.args
    seen = {name for own in call.attributes.params[:fixed] for name in own if name in ("nest", "returned")}
    for index, own in enumerate(call.attributes.params[fixed:], fixed):
        type_ = arguments[index].type
        attributes.check_parameter(context, own, type_, call)
        attributes.check_among_parameters(own, type_, call.type, seen, call)
        seen &= {"nest", "returned"}
        if "sret" in own:
            message = "Attribute 'sret' cannot be used for vararg call arguments!"
            require(intrinsic_name(call) == "experimental.gc.statepoint", message, call)
        if "inalloca" in own:
            require(index == len(arguments) - 1, "inalloca isn't on the last argument!", call)


def _check_constraints(call: Call, assembly: InlineAsm) -> None:
    constraints = inline_asm.constraints(assembly.constraints) or []
    passed = [constraint for constraint in constraints if constraint.has_argument]
    for index, (constraint, argument) in enumerate(zip(passed, call.args, strict=False)):
        has_type = "elementtype" in call.attributes.param(index)
        if constraint.is_indirect:
            message = "Operand for indirect constraint must have"
            require(isinstance(argument.type, PointerType), f"{message} pointer type", call)
            require(has_type, f"{message} elementtype attribute", call)
        else:
            require(not has_type, "Elementtype attribute can only be applied for indirect constraints", call)
    labels = sum(constraint.kind == "label" for constraint in constraints)
    if call.opcode == "callbr":
        message = "Number of label constraints does not match number of callbr dests"
        require(labels == len(call.targets) - 1, message, call)
    else:
        require(not labels, "Label constraints can only be used with callbr", call)


RULES: dict[str, InstructionRule] = {"call": _check_call, "invoke": _check_invoke, "callbr": _check_callbr}
