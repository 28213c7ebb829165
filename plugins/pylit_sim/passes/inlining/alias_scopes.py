"""Alias scopes in inlined code. What held within one call of the callee must not be claimed across calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pylit_sim.ir.instructions import Call, Instruction, MemoryAccess
from pylit_sim.ir.metadata import TUPLE, MDNode, Metadata, NodeTable
from pylit_sim.ir.module import BasicBlock, Function
from pylit_sim.ir.types import VOID, PointerType
from pylit_sim.ir.values import Argument, ConstantExpr, ConstantZero, MetadataValue, Undef, Value
from pylit_sim.passes.calls import attributes_of, call_intrinsic, intrinsic_name, memory_effects
from pylit_sim.passes.flow_editor import FlowEditor
from pylit_sim.passes.pointers import derived_from, is_identified_object, underlying_objects

_DECLARATION = "llvm.experimental.noalias.scope.decl"
_SCOPE_LISTS = ("alias.scope", "noalias")


def _new_node(*parts: Metadata) -> MDNode:
    node = MDNode(TUPLE, distinct=True)
    node.elements = (node, *parts)
    return node


def _append(nodes: NodeTable, instruction: Instruction, kind: str, added: Sequence[Metadata]) -> None:
    if added:
        present = instruction.metadata[kind].elements if kind in instruction.metadata else ()
        instruction.metadata = {**instruction.metadata, kind: nodes.tuple(dict.fromkeys((*present, *added)))}


def renew_scopes(nodes: NodeTable, code: Iterable[Instruction]) -> None:
    """Give the code copies of the scopes and domains that it names."""
    copies: dict[MDNode, MDNode] = {}

    def renewed(node: MDNode) -> MDNode:
        if node not in copies:
            is_anonymous = node in node.elements[:1]
            parts = node.elements[1:] if is_anonymous else node.elements
            parts = [renewed(part) if isinstance(part, MDNode) else part for part in parts]
            copies[node] = _new_node(*parts) if is_anonymous else nodes.tuple(parts)
        return copies[node]

    for instruction in code:
        for kind in _SCOPE_LISTS:
            if kind in instruction.metadata:
                instruction.metadata = {**instruction.metadata, kind: renewed(instruction.metadata[kind])}
        if intrinsic_name(instruction) == _DECLARATION:
            scopes = instruction.operands[0]
            assert isinstance(scopes, MetadataValue) and isinstance(scopes.metadata, MDNode)
            scopes.metadata = renewed(scopes.metadata)


def pass_on_scopes(nodes: NodeTable, call: Call, code: Iterable[Instruction]) -> None:
    """What the call's own scopes said of it holds for each access in it."""
    for instruction in code:
        is_access = (
            any(memory_effects(instruction)) if isinstance(instruction, Call) else _is_access(instruction)
        )
        for kind in _SCOPE_LISTS:
            if is_access and kind in call.metadata:
                _append(nodes, instruction, kind, call.metadata[kind].elements)


def _is_access(instruction: Instruction) -> bool:
    return isinstance(instruction, MemoryAccess) or instruction.opcode == "va_arg"


def add_argument_scopes(
    editor: FlowEditor, call: Call, callee: Function, copies: Mapping[Instruction, Instruction]
) -> None:
    """Restate each `noalias` parameter as a scope."""
    attributes, nodes = attributes_of(call), editor.module.nodes
    unaliased = [argument for argument in callee.args if "noalias" in attributes.param(argument.index)]
    if not unaliased:
        return
    captures = _Captures(callee)
    domain = _new_node(callee.name)
    scopes: dict[Value, MDNode] = {}
    for number, argument in enumerate(filter(captures.is_used, unaliased)):
        label = f"%{argument.name}" if argument.name else f"argument {number}"
        scopes[argument] = _new_node(domain, f"{callee.name}: {label}")
        declaration = call_intrinsic(
            editor.module, _DECLARATION, VOID, [MetadataValue(nodes.tuple([scopes[argument]]))]
        )
        declaration.debug_loc = call.debug_loc
        editor.insert_before(declaration, call)
    for original, new in copies.items():
        access = _accessed_pointers(original)
        if access is None:
            continue
        pointers, reaches_further = access
        objects = {each for pointer in pointers for each in underlying_objects(pointer)}
        objects = {each for each in objects if not isinstance(each, (ConstantZero, Undef))}
        escaped = set(filter(_may_be_escaped_pointer, objects))
        if not all(isinstance(each, Argument) or is_identified_object(each) for each in objects - escaped):
            continue
        needs_privacy = reaches_further or bool(escaped)
        apart = [
            scope
            for argument, scope in scopes.items()
            if argument not in objects and not (needs_privacy and captures.may_precede(argument, original))
        ]
        _append(nodes, new, "noalias", apart)
        if not reaches_further and objects <= set(unaliased):
            _append(nodes, new, "alias.scope", [scope for each, scope in scopes.items() if each in objects])


def _accessed_pointers(instruction: Instruction) -> tuple[list[Value], bool] | None:
    """The pointers that it goes through, and whether it may reach other memory; None if it reaches none."""
    if isinstance(instruction, Call):
        effects = memory_effects(instruction)
        if not any(effects._replace(inaccessiblemem=0, target_mem0=0, target_mem1=0)):
            return None
        pointers = [argument for argument in instruction.args if isinstance(argument.type, PointerType)]
        return pointers, any(effects._replace(argmem=0))
    if not _is_access(instruction) or not instruction.operands:
        return None
    return [instruction.operands[1 if instruction.opcode == "store" else 0]], False


def _may_be_escaped_pointer(value: Value) -> bool:
    sources = ("call", "invoke", "load", "inttoptr", "extractvalue", "extractelement")
    return isinstance(value, (Instruction, ConstantExpr)) and value.opcode in sources


class _Captures:
    """Where a function lets a pointer out of its hands."""

    def __init__(self, function: Function) -> None:
        self._uses: dict[Value, list[tuple[Instruction, int]]] = {}
        for user in function.instructions():
            for index, operand in enumerate(user.operands):
                if isinstance(operand, (Argument, Instruction)):
                    self._uses.setdefault(operand, []).append((user, index))
        self._later: dict[Value, set[Instruction]] = {}

    def is_used(self, argument: Argument) -> bool:
        return argument in self._uses

    def may_precede(self, argument: Value, position: Instruction) -> bool:
        """Whether the argument may have been captured before the instruction runs."""
        if argument not in self._later:
            self._later[argument] = _instructions_after(self._capturers(argument))
        return position in self._later[argument]

    def _capturers(self, argument: Value) -> Iterator[Instruction]:
        pending, seen = [argument], {argument}
        while pending:
            pointer = pending.pop()
            for user, index in self._uses.get(pointer, ()):
                is_copy = user.opcode in ("phi", "select") or derived_from(user) is pointer
                if is_copy and user not in seen:
                    seen.add(user)
                    pending.append(user)
                if _captures(user, index):
                    yield user


def _captures(user: Instruction, index: int) -> bool:
    """Whether the user may give away the right to access what its operand points at."""
    if isinstance(user, Call):
        if index >= len(user.args):
            return False
        ways, _ = attributes_of(user).param(index).get("captures", (("provenance",), ()))
        is_passed_through = bool(intrinsic_name(user)) and derived_from(user) is not None
        return not is_passed_through and any(way.endswith("provenance") for way in ways)
    if isinstance(user, MemoryAccess):
        is_address = index == (1 if user.opcode == "store" else 0)
        return not is_address or "volatile" in user.flags
    harmless = (
        "getelementptr",
        "bitcast",
        "addrspacecast",
        "phi",
        "select",
        "icmp",
        "va_arg",
        "ret",
        "ptrtoaddr",
    )
    return user.opcode not in harmless


def _instructions_after(starts: Iterable[Instruction]) -> set[Instruction]:
    later: set[Instruction] = set()
    pending: list[BasicBlock] = []
    for start in starts:
        instructions = start.parent.instructions
        later.update(instructions[instructions.index(start) + 1 :])
        pending += start.parent.successors
    seen = set()
    while pending:
        block = pending.pop()
        if block not in seen:
            seen.add(block)
            later.update(block.instructions)
            pending += block.successors
    return later
