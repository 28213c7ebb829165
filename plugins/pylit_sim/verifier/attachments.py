"""Metadata attached to instructions, other than `!dbg`."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from pylit_sim.ir.floats import to_float
from pylit_sim.ir.instructions import Call, Instruction, MemoryAccess
from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.types import FLOAT, PointerType
from pylit_sim.ir.values import ConstantFloat, ConstantInt
from pylit_sim.verifier import debug_code, metadata, profiles, ranges, tbaa
from pylit_sim.verifier.context import Body, Context
from pylit_sim.verifier.queries import (
    MAXIMUM_ALIGNMENT,
    called_function,
    integer,
    is_float,
    is_power_of_two,
    is_tuple,
)
from pylit_sim.verifier.report import Fault, require

_USE_ATTRIBUTES = "instructions, use attributes for calls or invokes"
_CAPTURED = ("address", "address_is_null", "provenance", "read_provenance")


def check_attachments(body: Body, instruction: Instruction) -> None:
    for kind, node in instruction.metadata.items():
        rule = _RULES.get(kind)
        if rule is not None:
            body.context.run(rule, body, instruction, node)


def visit_attachments(context: Context, instruction: Instruction) -> None:
    for kind, node in instruction.metadata.items():
        metadata.visit(context, node, locations_allowed=kind == "llvm.loop")


def _check_fpmath(body: Body, instruction: Instruction, node: MDNode) -> None:
    require(is_float(instruction.type), "fpmath requires a floating point result!", instruction)
    require(len(node.elements) == 1, "fpmath takes one operand!", instruction)
    accuracy = node.elements[0]
    require(isinstance(accuracy, ConstantFloat), "invalid fpmath accuracy!", instruction)
    require(accuracy.type is FLOAT, "fpmath accuracy must have float type", instruction)
    require(0 < to_float(accuracy) < math.inf, "fpmath accuracy not a positive number!", instruction)


def _check_range(body: Body, instruction: Instruction, node: MDNode) -> None:
    message = "Ranges are only for loads, calls and invokes!"
    require(instruction.opcode in ("load", "call", "invoke"), message, instruction)
    ranges.check_ranges(instruction, node, instruction.type, "range")


def _check_address_spaces(body: Body, instruction: Instruction, node: MDNode) -> None:
    is_access = instruction.opcode in ("load", "store", "atomicrmw", "cmpxchg", "call")
    require(is_access, "noalias.addrspace are only for memory operations!", instruction)
    ranges.check_ranges(instruction, node, instruction.type, "noalias.addrspace")


def _check_invariant_group(body: Body, instruction: Instruction, node: MDNode) -> None:
    message = "invariant.group metadata is only for loads and stores"
    require(instruction.opcode in ("load", "store"), message, instruction)


def _check_loaded_pointer(instruction: Instruction, kind: str) -> None:
    require(isinstance(instruction.type, PointerType), f"{kind} applies only to pointer types", instruction)
    require(instruction.opcode == "load", f"{kind} applies only to load {_USE_ATTRIBUTES}", instruction)


def _check_nonnull(body: Body, instruction: Instruction, node: MDNode) -> None:
    _check_loaded_pointer(instruction, "nonnull")
    require(not node.operands(), "nonnull metadata must be empty", instruction)


def _check_align(body: Body, instruction: Instruction, node: MDNode) -> None:
    _check_loaded_pointer(instruction, "align")
    require(len(node.elements) == 1, "align takes one operand!", instruction)
    align = integer(node.elements[0], 64)
    if align is None:
        raise Fault("align metadata value must be an i64!", instruction)
    require(is_power_of_two(align), "align metadata value must be a power of 2!", instruction)
    require(align <= MAXIMUM_ALIGNMENT, "alignment is larger that implementation defined limit", instruction)


def _check_dereferenceable(body: Body, instruction: Instruction, node: MDNode) -> None:
    both = "dereferenceable, dereferenceable_or_null"
    require(isinstance(instruction.type, PointerType), f"{both} apply only to pointer types", instruction)
    message = f"{both} apply only to load and inttoptr {_USE_ATTRIBUTES}"
    require(instruction.opcode in ("load", "inttoptr"), message, instruction)
    require(len(node.elements) == 1, f"{both} take one operand!", instruction)
    require(integer(node.elements[0], 64) is not None, f"{both} metadata value must be an i64!", instruction)


def _check_nofree(body: Body, instruction: Instruction, node: MDNode) -> None:
    require(isinstance(instruction.type, PointerType), "nofree applies only to pointer types", instruction)
    require(instruction.opcode == "inttoptr", "nofree applies only to inttoptr instruction", instruction)
    require(not node.operands(), "nofree metadata must be empty", instruction)


def _check_captures(body: Body, store: Instruction, node: MDNode) -> None:
    message = "!captures metadata can only be applied to store"
    require(store.opcode == "store", f"{message} instructions", store)
    is_pointer = isinstance(store.operands[0].type, PointerType)
    require(is_pointer, f"{message} with value operand of pointer type", store)
    require(node.elements, "!captures metadata cannot be empty", store)
    for entry in node.elements:
        require(isinstance(entry, str), "!captures metadata must be a list of strings", store)
        require(entry in _CAPTURED, "invalid entry in !captures metadata", store, entry)


def _check_alloc_token(body: Body, instruction: Instruction, node: MDNode) -> None:
    require(isinstance(instruction, Call), "!alloc_token should only exist on calls", instruction)
    require(len(node.elements) == 2, "!alloc_token must have 2 operands", node)
    require(isinstance(node.elements[0], str), "expected string", node)
    require(isinstance(node.elements[1], ConstantInt), "expected integer constant", node)


def _check_tbaa(body: Body, instruction: Instruction, node: MDNode) -> None:
    tbaa.check_access(body.context, instruction, node)


def _check_alias_scopes(body: Body, instruction: Instruction, scopes: MDNode) -> None:
    check_scope_list(body.context, scopes)


def check_scope_list(context: Context, scopes: MDNode) -> None:
    context.run_once(scopes, _check_scope_list, context, scopes)


def _check_scope_list(context: Context, scopes: MDNode) -> None:
    for scope in scopes.operands():
        if not isinstance(scope, MDNode):
            raise Fault("scope list must consist of MDNodes", scopes)
        context.run(_check_scope, scope)


def _check_scope(scope: MDNode) -> None:
    require(len(scope.elements) in (2, 3), "scope must have two or three operands", scope)
    _check_identity(scope, "scope")
    _, domain, *names = scope.elements
    require(_are_strings(names), "third scope operand must be string (if used)", scope)
    require(isinstance(domain, MDNode), "second scope operand must be MDNode", scope)
    require(len(domain.elements) in (1, 2), "domain must have one or two operands", domain)
    _check_identity(domain, "domain")
    require(_are_strings(domain.elements[1:]), "second domain operand must be string (if used)", domain)


def _check_identity(node: MDNode, noun: str) -> None:
    first = node.elements[0]
    message = f"first {noun} operand must be self-referential or string"
    require(first is node or isinstance(first, str), message, node)


def _are_strings(entries: Sequence[Metadata]) -> bool:
    return all(isinstance(entry, str) for entry in entries)


def _check_access_groups(body: Body, instruction: Instruction, node: MDNode) -> None:
    for group in node.operands():
        if not isinstance(group, MDNode):
            raise Fault("Access scope list must consist of MDNodes", node)
        require(
            group.distinct and not group.operands(), "Access scope list contains invalid access scope", node
        )


def _check_annotation(body: Body, instruction: Instruction, node: MDNode) -> None:
    require(is_tuple(node), "annotation must be a tuple")
    require(node.elements, "annotation must have at least one operand")
    for entry in node.elements:
        is_text = isinstance(entry, str) or (is_tuple(entry) and _are_strings(entry.elements))
        require(is_text, "operands must be a string or a tuple of strings")


def _check_mmra(body: Body, instruction: Instruction, node: MDNode) -> None:
    is_access = isinstance(instruction, MemoryAccess) or (
        isinstance(instruction, Call) and _may_access_memory(instruction)
    )
    require(is_access, "!mmra metadata attached to unexpected instruction kind", instruction, node)
    if not _is_mmra_tag(node):
        require(is_tuple(node), "!mmra expected to be a metadata tuple", instruction, node)
        for tag in node.elements:
            require(_is_mmra_tag(tag), "!mmra metadata tuple operand is not an MMRA tag", instruction, tag)


def _may_access_memory(call: Call) -> bool:
    callee = called_function(call)
    sets = [call.attributes.function, *([callee.attributes.function] if callee else [])]
    return all(any(own["memory"]) for own in sets if "memory" in own)


def _is_mmra_tag(node: Metadata) -> bool:
    return is_tuple(node) and len(node.elements) == 2 and _are_strings(node.elements)


def _check_callee_types(body: Body, instruction: Instruction, node: MDNode) -> None:
    require(isinstance(instruction, Call), "!callee_type metadata should only exist on calls", instruction)
    for entry in node.operands():
        if not isinstance(entry, MDNode):
            raise Fault("The callee_type metadata must be a list of type metadata nodes", entry)
        message = "Well-formed generalized type metadata must contain exactly two operands"
        require(len(entry.elements) == 2, message, entry)
        offset, name = entry.elements
        require(integer(offset) == 0, "The first operand of type metadata for functions must be zero", entry)
        message = "Only generalized type metadata can be part of the callee_type metadata list"
        require(isinstance(name, str) and name.endswith(".generalized"), message, entry)


_RULES: dict[str, Callable[[Body, Instruction, MDNode], None]] = {
    "fpmath": _check_fpmath,
    "range": _check_range,
    "noalias.addrspace": _check_address_spaces,
    "invariant.group": _check_invariant_group,
    "nonnull": _check_nonnull,
    "align": _check_align,
    "dereferenceable": _check_dereferenceable,
    "dereferenceable_or_null": _check_dereferenceable,
    "nofree": _check_nofree,
    "captures": _check_captures,
    "alloc_token": _check_alloc_token,
    "tbaa": _check_tbaa,
    "noalias": _check_alias_scopes,
    "alias.scope": _check_alias_scopes,
    "llvm.access.group": _check_access_groups,
    "annotation": _check_annotation,
    "mmra": _check_mmra,
    "callee_type": _check_callee_types,
    "prof": profiles.check_profile,
    "memprof": profiles.check_memory_profile,
    "callsite": profiles.check_call_site,
    "DIAssignID": debug_code.check_assign_id,
}
