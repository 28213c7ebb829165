"""Instruction selection: from IR to machine IR in SSA form, with virtual registers."""

from __future__ import annotations

from collections.abc import Callable

from pylit import Refusal
from pylit_sim.codegen import calls
from pylit_sim.codegen.builder import Builder
from pylit_sim.codegen.describe import Describer
from pylit_sim.codegen.machine import (
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    SlotAddress,
    immediate,
)
from pylit_sim.codegen.records import Records
from pylit_sim.codegen.usage import Usage, intrinsic_name
from pylit_sim.codegen.values import FREE_CASTS, Shapes, displaced
from pylit_sim.ir.dominance import DominatorTree
from pylit_sim.ir.instructions import Alloca, Call, Compare, GetElementPtr, Instruction, MemberAccess, Phi
from pylit_sim.ir.intrinsics import lookup
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.types import VOID, VectorType
from pylit_sim.ir.values import ConstantInt, InlineAsm, Value

_LIBRARY_INTRINSICS = ("llvm.memcpy", "llvm.memmove", "llvm.memset")
_TRANSPARENT_INTRINSICS = ("llvm.expect", "llvm.launder.invariant.group", "llvm.strip.invariant.group")
_FUNCLETS = ("catchswitch", "catchpad", "cleanuppad", "catchret", "cleanupret")


def select_instructions(function: MachineFunction, shapes: Shapes) -> None:
    _Selector(function, shapes).run()


class _Selector(Builder):
    def __init__(self, function: MachineFunction, shapes: Shapes) -> None:
        super().__init__(function, shapes)
        source = function.source
        self._tree = DominatorTree(source.blocks[0], lambda block: block.successors)
        reachable = [block for block in source.blocks if self._tree.is_reachable(block)]
        self._blocks = {
            block: MachineBlock(number, block.name, block.address) for number, block in enumerate(reachable)
        }
        self._usage = Usage(reachable)
        self._folded: dict[Value, tuple[Operand, int]] = {}  # addresses that loads and stores compute
        self._phis: list[tuple[Phi, list[MachineInstruction]]] = []
        self._has_returned = False
        function.blocks = list(self._blocks.values())

    def run(self) -> None:
        self.block = self.function.blocks[0]
        self._reserve_slots()
        records = Records(self, Describer(self, self._folded, calls.receive_arguments(self)), self._tree)
        for source in self._tree.preorder:
            self.block, self._has_returned = self._blocks[source], False
            self.block.successors = [self._blocks[block] for block in dict.fromkeys(source.successors)]
            for index, instruction in enumerate(source.instructions):
                if self._has_returned:
                    break
                records.before(instruction)
                self.location = instruction.debug_loc
                self._select(instruction, index)
                records.after(instruction)
        self._complete_phis()

    def _reserve_slots(self) -> None:
        layout = self.shapes.layout
        for alloca in self.function.source.blocks[0].instructions:
            if isinstance(alloca, Alloca) and isinstance(count := alloca.operands[0], ConstantInt):
                self.shapes.require_fixed_size(alloca.allocated_type)
                size = max(layout.alloc_size(alloca.allocated_type) * count.unsigned, 1)
                preferred = min(
                    layout.preferred_align(alloca.allocated_type), self.function.target.stack_alignment
                )
                slot = self.function.new_slot(size, max(alloca.align, preferred), name=alloca.name)
                self.values.known[alloca] = [SlotAddress(slot)]

    def _select(self, instruction: Instruction, index: int) -> None:
        if instruction.opcode in _FUNCLETS:
            raise Refusal(f"the instruction '{instruction.opcode}' is not simulated")
        if (
            instruction in self.values.known
            or self._is_free(instruction)
            or instruction not in self._usage.needed
        ):
            return
        if isinstance(instruction, Call):
            self._call(instruction, index)
        elif isinstance(instruction, Phi):
            registers = self.values.define(instruction)
            self._phis.append((instruction, [self.emit("PHI", [register]) for register in registers]))
        elif isinstance(instruction, GetElementPtr) and not isinstance(instruction.type, VectorType):
            self._address(instruction)
        else:
            _HANDLERS.get(instruction.opcode, _Selector._generic)(self, instruction)

    def _is_free(self, instruction: Instruction) -> bool:
        """Give a value operands that exist already, if that is all it takes."""
        values, operands = self.values, instruction.operands
        if isinstance(instruction, MemberAccess):
            parts = list(values.of(operands[0]))
            member = self.shapes.member_parts(operands[0].type, instruction.indices)
            if instruction.opcode == "insertvalue":
                parts[member] = values.of(operands[1])
            values.known[instruction] = parts if instruction.opcode == "insertvalue" else parts[member]
            return True
        if isinstance(instruction, GetElementPtr):
            return self._fold_address(instruction)
        is_cast = instruction.opcode in FREE_CASTS and instruction.opcode not in ("trunc", "freeze")
        is_hint = instruction.opcode == "call" and intrinsic_name(instruction).startswith(
            _TRANSPARENT_INTRINSICS
        )
        if (is_cast or is_hint) and self.shapes.parts(instruction.type) == self.shapes.parts(
            operands[0].type
        ):
            values.known[instruction] = values.of(operands[0])
            return True
        return False

    def _fold_address(self, address: GetElementPtr) -> bool:
        offset, scaled = self.shapes.address_terms(address.source_type, address.operands[1:])
        if scaled or isinstance(address.type, VectorType):
            return False
        base, start = self._base(address.operands[0])
        offset += start
        is_computed = address in self._usage.needed and address not in self._usage.addresses_only
        if is_computed and (offset or address in self._usage.exported):
            return False
        if offset and displaced(base, offset) is None:
            self._folded[address] = (base, offset)
        else:
            self.values.known[address] = [displaced(base, offset) or base]
        return True

    def _base(self, pointer: Value) -> tuple[Operand, int]:
        return self._folded.get(pointer) or (self.values.first(pointer), 0)

    def _address(self, address: GetElementPtr) -> None:
        offset, scaled = self.shapes.address_terms(address.source_type, address.operands[1:])
        base, start = self._base(address.operands[0])
        for index, stride in scaled:
            base = self.temporary("ADD_SCALED", base, self.values.first(index), immediate(stride))
        if offset + start or not scaled:
            base = self.temporary("ADD", base, immediate(offset + start))
        self.values.known[address] = [base]

    def _generic(self, instruction: Instruction, opcode: str = "") -> None:
        opcode = opcode or instruction.opcode
        if isinstance(instruction, Compare):
            opcode += "_" + instruction.predicate
        arguments = instruction.args if isinstance(instruction, Call) else instruction.operands
        inputs = [self.values.of(argument) for argument in arguments]
        results = self.values.define(instruction)
        if len(results) > 1 and all(len(parts) == len(results) for parts in inputs):
            for result, *parts in zip(results, *inputs, strict=True):
                self.operation(opcode.upper(), [result], parts)
        else:
            self.operation(opcode.upper(), results, [part for parts in inputs for part in parts])

    def _load(self, load: Instruction) -> None:
        base, offset = self._base(load.operands[0])
        for register, part in zip(self.values.define(load), self.shapes.parts(load.type), strict=True):
            self.load(register, base, offset + part.offset)

    def _store(self, store: Instruction) -> None:
        value, (base, offset) = store.operands[0], self._base(store.operands[1])
        for operand, part in zip(self.values.of(value), self.shapes.parts(value.type), strict=True):
            self.store(operand, base, offset + part.offset)

    def _allocate(self, alloca: Instruction) -> None:
        assert isinstance(alloca, Alloca)
        self.shapes.require_fixed_size(alloca.allocated_type)
        self.function.has_variable_size = True
        size = immediate(self.shapes.layout.alloc_size(alloca.allocated_type))
        self.values.known[alloca] = [
            self.temporary("GROW_STACK", self.values.first(alloca.operands[0]), size)
        ]

    def _call(self, call: Call, index: int) -> None:
        name = intrinsic_name(call)
        intrinsic = lookup(name) if name else None
        if isinstance(call.callee, InlineAsm):
            self._generic(call, "INLINE_ASM")
        elif intrinsic and intrinsic.name in _LIBRARY_INTRINSICS:
            calls.call_library(self, intrinsic.name.removeprefix("llvm."), call.args[:3])
        elif name:
            self.function.has_frame_pointer |= name.startswith("llvm.frameaddress")
            self._generic(
                call, (intrinsic.name if intrinsic else name).removeprefix("llvm.").replace(".", "_")
            )
        else:
            self._has_returned = calls.call_function(self, call, self._is_tail_call(call, index))
        if call.targets:
            if call.opcode == "callbr":
                self.emit("JUMP_INDIRECT", (), [self._blocks[block] for block in call.targets[1:]])
            self._jump(call.targets[0], keep=not self.function.optimize)

    def _is_tail_call(self, call: Call, index: int) -> bool:
        if call.tail != "tail" or call.opcode != "call":
            return call.tail == "musttail"
        instructions, needed = call.parent.instructions, self._usage.needed
        following = next(
            instructions[i] for i in range(index + 1, len(instructions)) if instructions[i] in needed
        )
        is_forbidden = self.function.source.attributes.function.get('"disable-tail-calls"') == "true"
        is_last = following.opcode == "ret" and (following.operands == [call] or not following.operands)
        return is_last and not is_forbidden

    def _jump(self, target: BasicBlock, keep: bool = False) -> None:
        block = self._blocks[target]
        if keep or self.function.options.block_sections or block.number != self.block.number + 1:
            self.emit("JUMP", (), [block])

    def _branch(self, branch: Instruction) -> None:
        targets, options = list(branch.targets), self.function.options
        keep = not (options.optimize or options.fast_selection)
        if not branch.operands:
            # Unoptimized, a block that is nothing but a jump keeps it, so that its line can be stepped to.
            is_alone = len(branch.parent.instructions) == 1 and (
                options.fast_selection or not self.function.optimize
            )
            self._jump(targets[0], keep or is_alone)
            return
        falls_to_true = self._blocks[targets[0]].number == self.block.number + 1
        taken, other = reversed(targets) if falls_to_true else targets
        condition = self.values.first(branch.operands[0])
        self.emit("JUMP_UNLESS" if falls_to_true else "JUMP_IF", (), [condition, self._blocks[taken]])
        self._jump(other, keep)

    def _switch(self, switch: Instruction) -> None:
        value = self.values.first(switch.operands[0])
        for case, target in zip(switch.operands[1:], switch.targets[1:], strict=True):
            self.emit("JUMP_IF_EQUAL", (), [value, self.values.first(case), self._blocks[target]])
        self._jump(switch.targets[0], keep=not self.function.optimize)

    def _indirect_branch(self, branch: Instruction) -> None:
        self.emit("JUMP_INDIRECT", (), [self.values.first(branch.operands[0]), *self.block.successors])

    def _return(self, instruction: Instruction) -> None:
        calls.return_value(self, [value for value in instruction.operands if value.type is not VOID])

    def _land(self, pad: Instruction) -> None:
        self.block.is_landing_pad = True
        calls.receive_results(self, pad)

    def _resume(self, resume: Instruction) -> None:
        calls.call_library(self, "_Unwind_Resume", resume.operands)

    def _unreachable(self, _: Instruction) -> None:
        if self.function.options.trap_unreachable:
            self.emit("TRAP")

    def _complete_phis(self) -> None:
        """A PHI may name values that were not yet selected when it was."""
        for phi, instructions in self._phis:
            edges = {
                self._blocks[b]: v for v, b in zip(phi.operands, phi.blocks, strict=True) if b in self._blocks
            }
            incoming = [(self.values.of(value), block) for block, value in edges.items()]
            for index, instruction in enumerate(instructions):
                instruction.uses = [operand for parts, block in incoming for operand in (parts[index], block)]
                instruction.location = None


_HANDLERS: dict[str, Callable[[_Selector, Instruction], None]] = {
    "load": _Selector._load,
    "store": _Selector._store,
    "alloca": _Selector._allocate,
    "br": _Selector._branch,
    "switch": _Selector._switch,
    "indirectbr": _Selector._indirect_branch,
    "ret": _Selector._return,
    "landingpad": _Selector._land,
    "resume": _Selector._resume,
    "unreachable": _Selector._unreachable,
}
