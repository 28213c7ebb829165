"""Type-based alias analysis tags.

A tag names a base type, an access type and an offset. Stepping from the base type into the member at that
offset, again and again, must pass through the access type. In the old format a type is
`!{name, member, offset, ...}`, and in the new one `!{parent, size, name, member, offset, size, ...}`.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from pylit_sim.ir import uses
from pylit_sim.ir.instructions import Instruction
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Module
from pylit_sim.ir.values import ConstantInt
from pylit_sim.verifier.context import Context
from pylit_sim.verifier.queries import integer
from pylit_sim.verifier.report import Fault, require

_Members = list[tuple[MDNode, ConstantInt]]


def drop_invalid_tbaa(module: Module) -> None:
    """If one tag is invalid, remove them all, as LLVM does when it reads bitcode."""
    context = Context(module)
    tagged = [instruction for instruction in uses.instructions(module) if "tbaa" in instruction.metadata]
    for instruction in tagged:
        context.run(check_access, context, instruction, instruction.metadata["tbaa"])
    if context.broken:
        for instruction in tagged:
            instruction.metadata = {
                kind: node for kind, node in instruction.metadata.items() if kind != "tbaa"
            }


def check_access(context: Context, instruction: Instruction, tag: MDNode) -> None:
    require(tag.operands(), "TBAA metadata cannot have 0 operands", instruction, tag)
    is_access = instruction.opcode in ("load", "store", "call", "va_arg", "atomicrmw", "cmpxchg")
    require(is_access, "This instruction shall not have a TBAA access tag!", instruction)
    context.run_once(tag, check_tag, context, instruction, tag)


def check_tag(context: Context, user: Instruction | None, tag: MDNode) -> None:
    parts = tag.elements
    message = "Old-style TBAA is no longer allowed, use struct-path TBAA instead"
    require(len(parts) >= 3 and isinstance(parts[0], MDNode), message, user)
    base, access, offset = parts[:3]
    is_new = (
        isinstance(access, MDNode) and len(access.elements) >= 3 and isinstance(access.elements[0], MDNode)
    )
    _check_tag_extras(user, tag, is_new)
    message = (
        "Malformed struct tag metadata: base and access-type should be non-null and point to Metadata nodes"
    )
    require(isinstance(access, MDNode), message, user, tag, base)
    if not is_new:
        require(
            _is_scalar(context, access), "Access type node must be a valid scalar type", user, tag, access
        )
    require(isinstance(offset, ConstantInt), "Offset must be constant integer", user, tag)
    _check_path(context, user, tag, is_new)


def _check_tag_extras(user: Instruction | None, tag: MDNode, is_new: bool) -> None:
    parts = tag.elements
    if is_new:
        require(len(parts) in (4, 5), "Access tag metadata must have either 4 or 5 operands", user, tag)
        require(isinstance(parts[3], ConstantInt), "Access size field must be a constant", user, tag)
    else:
        require(len(parts) < 5, "Struct tag metadata must have either 3 or 4 operands", user, tag)
    for flag in parts[4:] if is_new else parts[3:]:
        message = "Immutability tag on struct tag metadata must be a constant"
        require(isinstance(flag, ConstantInt), message, user, tag)
        message = "Immutability part of the struct tag metadata must be either 0 or 1"
        require(integer(flag) in (0, 1), message, user, tag)


def _is_root(type_: MDNode) -> bool:
    return len(type_.elements) < 2 and not type_.fields


def _is_scalar(context: Context, type_: MDNode) -> bool:
    """Whether a type of the old format is a name and a parent, all the way up to a root."""
    chain = set()
    while ("scalar", type_) not in context.sound:
        parts = type_.elements
        if type_ in chain or len(parts) not in (2, 3) or not isinstance(parts[0], str):
            return False
        if not isinstance(parts[1], MDNode) or any(integer(offset) != 0 for offset in parts[2:]):
            return False
        chain.add(type_)
        type_ = parts[1]
        if _is_root(type_):
            break
    context.sound.update(("scalar", link) for link in chain)
    return True


def _check_path(context: Context, user: Instruction | None, tag: MDNode, is_new: bool) -> None:
    """A broken type ends the path, and is reported only where it is first met."""
    type_, access, start = tag.elements[:3]
    offset, bits = start.unsigned, start.type.bits
    path: set[MDNode] = set()
    steps = []
    while type_ is not None and not _is_root(type_):
        # The rest of the path depends only on this, so tags that share it share the work.
        steps.append(("tbaa", type_, offset, bits, is_new, None if access in path else access))
        if steps[-1] in context.sound:
            break
        require(type_ not in path, "Cycle detected in struct path", user, tag)
        path.add(type_)
        members = _members(context, user, type_, is_new)
        if members is None:
            return
        if type_ is access or _is_scalar(context, type_):
            require(offset == 0, "Offset not zero at the point of scalar access", user, tag, offset)
        width = members[0][1].type.bits if members else 0
        is_same_width = width == bits or (not members and (is_new or offset == 0))
        require(
            is_same_width, "Access bit-width not the same as description bit-width", user, tag, width, bits
        )
        if is_new and type_ is access:
            break
        inner, offset = _step_into(type_, members, offset, is_new)
        if members and inner is None:
            context.fail("Could not find TBAA parent in struct type node", user, type_, offset)
            steps.clear()
        type_ = inner
    else:
        require(access in path, "Did not see access type in access path!", user, tag)
    context.sound.update(steps)


def _step_into(type_: MDNode, members: _Members, offset: int, is_new: bool) -> tuple[MDNode | None, int]:
    """The member at an offset and the offset within it; or the parent of a type with no members."""
    if not members:
        parent = type_.elements[0 if is_new else 1]
        return parent if isinstance(parent, MDNode) else None, offset
    count = bisect_right(members, offset, key=lambda member: member[1].unsigned)
    member, start = members[count - 1]
    return (member, offset - start.unsigned) if count else (None, offset)


def _members(context: Context, user: Instruction | None, type_: MDNode, is_new: bool) -> _Members | None:
    """A type's members with their offsets; None if it is broken."""
    known = context.tbaa_members
    if type_ not in known:
        parts, before = type_.elements, len(context.messages)
        first, step = (3, 3) if is_new else (1, 2)
        rows = [parts[index : index + step] for index in range(first, len(parts) - 1, step)]
        if len(parts) == 2:
            known[type_] = [] if _is_scalar(context, type_) else None
        else:
            context.run(_check_type, context, user, type_, rows, is_new)
            known[type_] = [(row[0], row[1]) for row in rows] if len(context.messages) == before else None
    return known[type_]


def _check_type(
    context: Context, user: Instruction | None, type_: MDNode, rows: list[Sequence[Any]], is_new: bool
) -> None:
    parts = type_.elements
    if is_new:
        message = "Access tag nodes must have the number of operands that is a multiple of 3!"
        require(parts and len(parts) % 3 == 0, message, type_)
        require(isinstance(parts[1], ConstantInt), "Type size nodes must be constants!", user, type_)
    else:
        require(len(parts) % 2 == 1, "Struct tag nodes must have an odd number of operands!", type_)
        require(isinstance(parts[0], str), "Struct tag nodes have a string as their first operand", type_)
    offsets: list[ConstantInt] = []
    for row in rows:
        context.run(_check_member, row, offsets, user, type_)


def _check_member(
    row: Sequence[Any], offsets: list[ConstantInt], user: Instruction | None, type_: MDNode
) -> None:
    member, offset, *size = row
    require(isinstance(member, MDNode), "Incorrect field entry in struct type node!", user, type_)
    if not isinstance(offset, ConstantInt):
        raise Fault("Offset entries must be constants!", user, type_)
    previous = offsets[-1] if offsets else offset
    message = "Bitwidth between the offsets and struct type entries must match"
    require(offset.type is previous.type, message, user, type_)
    offsets.append(offset)
    require(previous.unsigned <= offset.unsigned, "Offsets must be increasing!", user, type_)
    is_constant = all(isinstance(each, ConstantInt) for each in size)
    require(is_constant, "Member size entries must be constants!", user, type_)
