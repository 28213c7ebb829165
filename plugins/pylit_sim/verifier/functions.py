"""A function's signature, calling convention and metadata attachments."""

from __future__ import annotations

from pylit_sim.ir import types
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Function
from pylit_sim.ir.types import METADATA, VOID, X86_AMX
from pylit_sim.ir.values import Constant, ConstantInt
from pylit_sim.verifier import attributes, debug_code, global_values, metadata, profiles
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.queries import address_space, is_intrinsic, is_token_like
from pylit_sim.verifier.report import Fault, require, require_debug

_KERNELS = ("amdgpu_kernel", "spir_kernel", "amdgpu_cs_chain", "amdgpu_cs_chain_preserve")
_SHADERS = (*_KERNELS, "amdgpu_vs", "amdgpu_hs", "amdgpu_gs", "amdgpu_ps", "amdgpu_cs")
_NEVER_VARIADIC = (*_SHADERS, "fastcc", "coldcc", "intel_ocl_bicc", "ptx_kernel", "ptx_device")


def check_function(context: Context, function: Function) -> None:
    context.run(global_values.check_global_value, context, function)
    context.run(_check_function, context, function)


def _check_function(context: Context, function: Function) -> None:
    type_ = function.value_type
    require(function.linkage != "common", "Functions may not have common linkage", function)
    require(len(function.attributes.params) <= len(type_.params), "Attribute after last parameter!", function)
    context.run(attributes.check_attribute_list, context, type_, function)
    _check_call_site_attributes(function)
    _check_calling_convention(context, function)
    if not is_intrinsic(function):
        _check_plain_signature(function)
    context.run(_check_attachment_contents, function)
    if function.is_declaration:
        _check_declaration(context, function)
    else:
        _check_definition(context, function)


def _check_call_site_attributes(function: Function) -> None:
    own = function.attributes
    message = "Attribute '{}' can only be applied to a callsite."
    require("builtin" not in own.function, message.format("builtin"), function)
    require(not any("elementtype" in param for param in own.params), message.format("elementtype"), function)
    require('"aarch64_zt0_undef"' not in own.function, message.format("aarch64_zt0_undef"))


def _check_calling_convention(context: Context, function: Function) -> None:
    convention, type_, own = function.calling_convention, function.value_type, function.attributes
    if convention == "x86_intrcc" and type_.params:
        require("byval" in own.param(0), "Calling convention parameter requires byval", function)
    if convention in _KERNELS:
        require(type_.result is VOID, "Calling convention requires void return type", function)
    if convention in _SHADERS:
        require(
            "sret" not in {*own.param(0), *own.param(1)}, "Calling convention does not allow sret", function
        )
    if convention in _SHADERS and convention != "spir_kernel":
        for param, param_attributes in zip(type_.params, own.params, strict=False):
            for name in ("byval", "preallocated", "inalloca"):
                require(name not in param_attributes, f"Calling convention disallows {name}", function)
            if "byref" in param_attributes:
                is_on_stack = address_space(param) == context.layout.alloca_address_space
                require(not is_on_stack, "Calling convention disallows stack byref", function)
    if type_.vararg:
        message = "Calling convention does not support varargs or perfect forwarding!"
        require(convention not in (*_NEVER_VARIADIC, "amdgpu_gfx_whole_wave"), message, function)
    if convention == "amdgpu_gfx_whole_wave":
        message = "Calling convention requires first argument to"
        require(type_.params[:1] == (types.I1,), f"{message} be i1", function)
        require("inreg" not in own.param(0), f"{message} not be inreg", function)


def _check_plain_signature(function: Function) -> None:
    for argument in function.args:
        if argument.type in (METADATA, X86_AMX) or is_token_like(argument.type):
            noun = argument.type.keyword or "token"
            raise Fault(f"Function takes {noun} but isn't an intrinsic", argument, function)
    result = function.value_type.result
    if result is X86_AMX or is_token_like(result):
        noun = result.keyword or "token"
        raise Fault(f"Function returns a {noun} but isn't an intrinsic", function)


def _check_declaration(context: Context, function: Function) -> None:
    for kind, node in function.metadata:
        if kind == "dbg":
            message = "function declaration may only have a unique !dbg attachment"
            require_debug(not node.distinct, message, function)
            metadata.visit(context, node, locations_allowed=True)
        require(kind != "prof", "function declaration may not have a !prof attachment", function)
        context.loose_nodes.append(node)
    message = "Function declaration shouldn't have a personality routine"
    require(function.personality is None, message, function)


def _check_definition(context: Context, function: Function) -> None:
    require(not is_intrinsic(function), "llvm intrinsics cannot be defined!", function)
    entry = function.blocks[0]
    is_entered = any(entry in block.successors for block in function.blocks)
    require(not is_entered, "Entry block to function must not have predecessors!", entry)
    require(entry.address is None, "blockaddress may not be used with the entry block!", entry)
    seen = set()
    for kind, node in function.metadata:
        if kind == "dbg":
            require_debug(kind not in seen, "function must have a single !dbg attachment", function, node)
            _check_subprogram_attachment(context, function, node)
        elif kind in ("prof", "kcfi_type"):
            require(kind not in seen, f"function must have a single !{kind} attachment", function, node)
        seen.add(kind)
        metadata.visit(context, node, locations_allowed=kind == "dbg")
    if function.subprogram is not None:
        debug_code.check_locations_belong(context, function, function.subprogram)


def _check_subprogram_attachment(context: Context, function: Function, node: MDNode) -> None:
    require_debug(
        node.kind == "DISubprogram", "function !dbg attachment must be a subprogram", function, node
    )
    require_debug(node.distinct, "function definition may only have a distinct !dbg attachment", function)
    owner = context.subprogram_owners.setdefault(node, function)
    require_debug(owner is function, "DISubprogram attached to more than one function", node, function)


def _check_attachment_contents(function: Function) -> None:
    for kind, node in function.metadata:
        if kind == "prof":
            profiles.check_entry_count(node)
        elif kind == "kcfi_type":
            require(len(node.elements) == 1, "!kcfi_type must have exactly one operand", node)
            hash_ = node.elements[0]
            require(hash_ is not None, "!kcfi_type operand must not be null", node)
            require(isinstance(hash_, Constant), "expected a constant operand for !kcfi_type", node)
            require(
                isinstance(hash_, ConstantInt), "expected a constant integer operand for !kcfi_type", node
            )
            require(hash_.type.bits == 32, "expected a 32-bit integer constant operand for !kcfi_type", node)
