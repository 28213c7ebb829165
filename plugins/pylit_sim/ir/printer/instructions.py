"""Instructions as text."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from pylit_sim.ir.attributes import Attributes
from pylit_sim.ir.constants import vector_elements
from pylit_sim.ir.instructions import (
    BINARY,
    CASTS,
    FAST_MATH_FLAGS,
    Alloca,
    Call,
    Compare,
    GetElementPtr,
    Instruction,
    MemberAccess,
    MemoryAccess,
    Phi,
)
from pylit_sim.ir.module import Module
from pylit_sim.ir.printer.metadata import MetadataPrinter
from pylit_sim.ir.spelling import quoted
from pylit_sim.ir.types import I32, VOID, ArrayType, PointerType
from pylit_sim.ir.uses import instructions
from pylit_sim.ir.values import ConstantInt, ConstantSplat, Undef, Value

_NEXT_LINE = "\n          "
_SINGLE = ConstantInt(I32, 1)


class InstructionPrinter(MetadataPrinter):
    def __init__(self, module: Module) -> None:
        super().__init__(module)
        self._group_texts: dict[int, tuple[str, Attributes]] = {}  # The set is kept so that its id is.

    @cached_property
    def attribute_groups(self) -> dict[str, int]:
        """The text of each set of function attributes, with its number."""
        sets = [variable.attributes for variable in self.module.variables]
        sets += [function.attributes.function for function in self.module.functions]
        sets += [call.attributes.function for call in instructions(self.module) if isinstance(call, Call)]
        texts = dict.fromkeys(self._group_text(attributes) for attributes in sets if attributes)
        return {text: number for number, text in enumerate(texts)}

    def _group_text(self, attributes: Attributes) -> str:
        if id(attributes) not in self._group_texts:
            self._group_texts[id(attributes)] = self.attributes(attributes, in_group=True), attributes
        return self._group_texts[id(attributes)][0]

    def group(self, attributes: Attributes) -> str:
        """` #0`, or nothing."""
        return f" #{self.attribute_groups.get(self._group_text(attributes), -1)}" if attributes else ""

    def attributed(self, value: Value, attributes: Attributes) -> str:
        if not attributes:
            return self.typed(value)
        return f"{self.type(value.type)} {self.attributes(attributes)} {self.operand(value)}"

    def instruction(self, instruction: Instruction) -> str:
        """With its indentation, and without the debug records before it."""
        text = _FORMS.get(instruction.opcode, InstructionPrinter._typed_operands)(self, instruction)
        if instruction.type is not VOID:
            text = f"{self.operand(instruction)} = {text}"
        text = f"  {text}{self.attachments(instruction, ', ')}"
        if isinstance(instruction, Call) and instruction.callee.name.startswith(
            "llvm.experimental.gc.relocate"
        ):
            return f"{text} ; ({', '.join(map(self.operand, _relocated(instruction)))})"
        return text

    def _typed_operands(self, instruction: Instruction) -> str:
        return (
            f"{_head(instruction)} {self.typed_list((*instruction.operands, *instruction.targets))}".rstrip()
        )

    def _ret(self, ret: Instruction) -> str:
        return f"ret {self.typed(ret.operands[0])}" if ret.operands else "ret void"

    def _binary(self, instruction: Instruction) -> str:
        left, right = instruction.operands
        predicate = f" {instruction.predicate}" if isinstance(instruction, Compare) else ""
        second = self.operand(right) if right.type is left.type else self.typed(right)
        return f"{_head(instruction)}{predicate} {self.typed(left)}, {second}"

    def _cast(self, cast: Instruction) -> str:
        return f"{_head(cast)} {self.typed(cast.operands[0])} to {self.type(cast.type)}"

    def _shufflevector(self, shuffle: Instruction) -> str:
        *vectors, mask = shuffle.operands
        lanes = vector_elements(mask) if isinstance(mask, ConstantSplat) else None
        if lanes is None:
            return self._typed_operands(shuffle)
        # A mask is never written as a splat.
        return f"shufflevector {self.typed_list(vectors)}, {self.type(mask.type)} <{self.typed_list(lanes)}>"

    def _va_arg(self, instruction: Instruction) -> str:
        return f"{self._typed_operands(instruction)}, {self.type(instruction.type)}"

    def _member_access(self, access: MemberAccess) -> str:
        return ", ".join((self._typed_operands(access), *map(str, access.indices)))

    def _getelementptr(self, gep: GetElementPtr) -> str:
        return f"{_head(gep)} {self.type(gep.source_type)}, {self.typed_list(gep.operands)}"

    def _phi(self, phi: Phi) -> str:
        pairs = zip(phi.operands, phi.blocks, strict=True)
        edges = ", ".join([f"[ {self.operand(value)}, {self.operand(block)} ]" for value, block in pairs])
        return f"{_head(phi)} {self.type(phi.type)} {edges}"

    def _alloca(self, alloca: Alloca) -> str:
        text = f"{_head(alloca)} {self.type(alloca.allocated_type)}"
        if alloca.operands[0] != _SINGLE:
            text += f", {self.typed(alloca.operands[0])}"
        address_space = _address_space(alloca)
        return f"{text}, align {alloca.align}" + (f", addrspace({address_space})" if address_space else "")

    def _memory_access(self, access: MemoryAccess) -> str:
        words = [access.opcode]
        if access.ordering and access.opcode in ("load", "store"):
            words.append("atomic")
        words += (*access.flags, access.operation)
        if access.opcode == "load":
            words.append(self.type(access.type) + ",")
        words.append(self.typed_list(access.operands))
        if access.syncscope:
            words.append(f"syncscope({quoted(access.syncscope)})")
        text = " ".join(filter(None, (*words, access.ordering, access.failure_ordering)))
        return f"{text}, align {access.align}" if access.align else text

    def _switch(self, switch: Instruction) -> str:
        lines = [self.typed_list(pair) for pair in zip(switch.operands, switch.targets, strict=True)]
        return "\n    ".join((f"switch {lines[0]} [", *lines[1:])) + "\n  ]"

    def _indirectbr(self, branch: Instruction) -> str:
        return f"indirectbr {self.typed(branch.operands[0])}, [{self.typed_list(branch.targets)}]"

    def _landingpad(self, pad: Instruction) -> str:
        clauses = [
            ("filter " if isinstance(clause.type, ArrayType) else "catch ") + self.typed(clause)
            for clause in pad.operands
        ]
        return _NEXT_LINE.join((f"landingpad {self.type(pad.type)}", *pad.flags, *clauses))

    def _catchswitch(self, switch: Instruction) -> str:
        count = len(switch.targets) - len(switch.flags)
        handlers, unwind = self.typed_list(switch.targets[:count]), self.typed_list(switch.targets[count:])
        parent = self.operand(switch.operands[0])
        return f"catchswitch within {parent} [{handlers}] unwind {unwind or 'to caller'}"

    def _pad(self, pad: Instruction) -> str:
        return f"{pad.opcode} within {self.operand(pad.operands[0])} [{self.typed_list(pad.operands[1:])}]"

    def _pad_return(self, leave: Instruction) -> str:
        way = "to" if leave.opcode == "catchret" else "unwind"
        target = self.typed_list(leave.targets) or "to caller"
        return f"{leave.opcode} from {self.operand(leave.operands[0])} {way} {target}"

    def _call(self, call: Call) -> str:
        attributes, type_ = call.attributes, call.function_type
        words = [call.tail, _head(call), call.calling_convention]
        if attributes.result:
            words.append(self.attributes(attributes.result))
        address_space = _address_space(call.callee)
        if address_space or self.module.layout.program_address_space:
            words.append(f"addrspace({address_space})")
        words += (self.type(type_ if type_.vararg else type_.result), self.operand(call.callee))
        arguments = [self.attributed(value, attributes.param(index)) for index, value in enumerate(call.args)]
        if call.tail == "musttail" and call.parent.parent.value_type.vararg:
            arguments.append("...")
        text = f"{' '.join(filter(None, words))}({', '.join(arguments)}){self.group(attributes.function)}"
        if call.bundle_sizes:
            bundles = (f"{quoted(tag)}({self.typed_list(inputs)})" for tag, inputs in call.bundles)
            text += f" [ {', '.join(bundles)} ]"
        if call.opcode == "call":
            return text
        others = self.typed_list(call.targets[1:])
        rest = f"unwind {others}" if call.opcode == "invoke" else f"[{others}]"
        return f"{text}{_NEXT_LINE}to {self.typed(call.targets[0])} {rest}"


_FORMS: dict[str, Callable[[InstructionPrinter, Any], str]] = {
    **dict.fromkeys((*BINARY, "icmp", "fcmp"), InstructionPrinter._binary),
    **dict.fromkeys(CASTS, InstructionPrinter._cast),
    **dict.fromkeys(("load", "store", "fence", "cmpxchg", "atomicrmw"), InstructionPrinter._memory_access),
    **dict.fromkeys(("extractvalue", "insertvalue"), InstructionPrinter._member_access),
    **dict.fromkeys(("call", "invoke", "callbr"), InstructionPrinter._call),
    **dict.fromkeys(("catchpad", "cleanuppad"), InstructionPrinter._pad),
    **dict.fromkeys(("catchret", "cleanupret"), InstructionPrinter._pad_return),
    "alloca": InstructionPrinter._alloca,
    "catchswitch": InstructionPrinter._catchswitch,
    "getelementptr": InstructionPrinter._getelementptr,
    "indirectbr": InstructionPrinter._indirectbr,
    "landingpad": InstructionPrinter._landingpad,
    "phi": InstructionPrinter._phi,
    "ret": InstructionPrinter._ret,
    "shufflevector": InstructionPrinter._shufflevector,
    "switch": InstructionPrinter._switch,
    "va_arg": InstructionPrinter._va_arg,
}


def _head(instruction: Instruction) -> str:
    """The opcode and its flags."""
    flags = instruction.flags
    if not flags:
        return instruction.opcode
    return " ".join((instruction.opcode, *(("fast",) if flags == FAST_MATH_FLAGS else flags)))


def _relocated(relocate: Call) -> Iterator[Value]:
    """The base and the derived pointer that a gc.relocate picks from its statepoint."""
    statepoint, *indices = relocate.args or [relocate]
    if isinstance(statepoint, Instruction) and statepoint.opcode == "landingpad":
        block = statepoint.parent
        invokes = (other.instructions[-1] for other in block.parent.blocks if block in other.successors)
        statepoint = next(invokes, statepoint)
    live: Sequence[Value] = ()
    if isinstance(statepoint, Call):
        live = dict(statepoint.bundles).get("gc-live", statepoint.args)
    for index in indices:
        position = index.unsigned if isinstance(index, ConstantInt) else len(live)
        yield live[position] if position < len(live) else Undef(relocate.type)


def _address_space(pointer: Value) -> int:
    return pointer.type.address_space if isinstance(pointer.type, PointerType) else 0
