"""What the rules share while one module, and one function of it, is verified."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from operator import attrgetter
from typing import ParamSpec

from pylit_sim.ir import uses
from pylit_sim.ir.dominance import DominatorTree
from pylit_sim.ir.instructions import Call, DebugRecord, Instruction
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import BasicBlock, Function, GlobalValue, Module
from pylit_sim.ir.types import Type
from pylit_sim.ir.values import Argument, ConstantInt, Value
from pylit_sim.verifier.debug_scopes import Scopes
from pylit_sim.verifier.report import Reporter

_Parameters = ParamSpec("_Parameters")


class Context(Reporter):
    def __init__(self, module: Module, odr_types: bool = False, scope_dominance: bool = False) -> None:
        super().__init__(module)
        self.layout = module.layout
        self.odr_types = odr_types
        self.scope_dominance = scope_dominance
        self.globals = set(module.globals())
        self.scopes = Scopes()
        self.visited_nodes: set[MDNode] = set()
        self.visited_constants: set[int] = set()  # by identity, since hashing a constant walks all of it
        self.sound: set[Hashable] = set()  # keys of checks that passed, and need not be repeated
        self.loose_nodes: list[MDNode] = []  # only to be searched for misplaced locations
        self.units: list[MDNode] = []
        self.subprogram_owners: dict[MDNode, Function] = {}
        self.reserved_in_use: set[GlobalValue] = set()  # the `llvm.*` globals whose address is taken
        self.escaped_slots: dict[Function, int] = {}
        self.recovered_slots: dict[Function, int] = {}
        self.type_sizes: dict[MDNode, int | None] = {}
        self.tbaa_members: dict[MDNode, list[tuple[MDNode, ConstantInt]] | None] = {}
        self._type_facts: dict[tuple[object, Type], bool] = {}

    def run_once(
        self,
        key: Hashable,
        rule: Callable[_Parameters, object],
        *args: _Parameters.args,
        **kwargs: _Parameters.kwargs,
    ) -> None:
        """Apply a rule, unless it has already found nothing wrong with the things that `key` stands for."""
        if (rule, key) not in self.sound:
            before = len(self.messages)
            self.run(rule, *args, **kwargs)
            if len(self.messages) == before:
                self.sound.add((rule, key))

    def holds(self, predicate: Callable[[Type], bool], type_: Type) -> bool:
        """`predicate(type_)`, remembered, since such a question walks all of a type."""
        answer = self._type_facts.get((predicate, type_))
        if answer is None:
            answer = self._type_facts[predicate, type_] = predicate(type_)
        return answer

    @cached_property
    def functions_by_name(self) -> dict[str, Function]:
        return {function.name: function for function in self.module.functions}

    @cached_property
    def assignments(self) -> dict[MDNode, list[Instruction]]:
        """The instructions that carry each DIAssignID."""
        found: dict[MDNode, list[Instruction]] = {}
        for instruction in uses.instructions(self.module):
            if "DIAssignID" in instruction.metadata:
                found.setdefault(instruction.metadata["DIAssignID"], []).append(instruction)
        return found

    @cached_property
    def assignment_records(self) -> dict[MDNode, list[tuple[DebugRecord, Function]]]:
        """The records that name each DIAssignID."""
        found: dict[MDNode, list[tuple[DebugRecord, Function]]] = {}
        for instruction in uses.instructions(self.module):
            for record in instruction.records:
                for node in (record.assign_id, record.location):
                    if isinstance(node, MDNode):
                        found.setdefault(node, []).append((record, instruction.parent.parent))
        return found


class Body:
    """A function with a body, in which every block ends with a terminator."""

    def __init__(self, context: Context, function: Function) -> None:
        self.context = context
        self.function = function
        self.subprogram = function.subprogram
        self.predecessors = function.predecessors()
        self.position = {instruction: index for index, instruction in enumerate(function.instructions())}
        self.exception_type: Type | None = None
        self.sibling_unwinds: dict[Instruction, Instruction] = {}  # a pad, and what leaves it for a sibling
        self.debug_arguments: dict[int, MDNode] = {}
        self.scope_declarations: list[Call] = []
        self.has_convergence_tokens = False
        self.only_entries: dict[Instruction, bool] = {}  # whether an invoke's edge dominates its target

    @cached_property
    def tree(self) -> DominatorTree[BasicBlock]:
        return DominatorTree(self.function.blocks[0], attrgetter("successors"))

    def users(self, value: Value) -> list[Instruction]:
        """The users of an instruction or an argument, the last one first, as LLVM lists them."""
        return self._users.get(value, [])

    @cached_property
    def _users(self) -> dict[Value, list[Instruction]]:
        users: dict[Value, list[Instruction]] = {}
        for instruction in reversed(self.position):
            for operand in instruction.operands:
                if isinstance(operand, (Instruction, Argument)):
                    users.setdefault(operand, []).append(instruction)
        return users

    def first_non_phi(self, block: BasicBlock) -> Instruction:
        return self._first_non_phis[block]

    @cached_property
    def _first_non_phis(self) -> dict[BasicBlock, Instruction]:
        return {
            block: next(instruction for instruction in block.instructions if instruction.opcode != "phi")
            for block in self.function.blocks
        }

    def following(self, instruction: Instruction) -> Instruction:
        """The instruction after one that is no terminator."""
        instructions = instruction.parent.instructions
        return instructions[self.position[instruction] - self.position[instructions[0]] + 1]

    @cached_property
    def funclets(self) -> dict[BasicBlock, Instruction]:
        """The catchpad or cleanuppad that each block runs in, for the blocks that run in one."""
        pads: dict[BasicBlock, Instruction] = {}
        seen: set[BasicBlock] = set()
        pending: list[tuple[BasicBlock, Value | None]] = [(self.function.blocks[0], None)]
        while pending:
            block, pad = pending.pop()
            if block in seen:
                continue
            seen.add(block)
            first, last = self.first_non_phi(block), block.instructions[-1]
            if first.opcode in ("catchpad", "cleanuppad"):
                pad = first
            if isinstance(pad, Instruction):
                pads[block] = pad
            if last.opcode == "catchret":
                pad = parent_pad(parent_pad(last.operands[0]))
            pending += [(target, pad) for target in last.targets]
        return pads


def parent_pad(pad: Value | None) -> Value | None:
    """What a catchswitch, catchpad or cleanuppad is `within`; None for `none`."""
    parent = pad.operands[0] if isinstance(pad, Instruction) and pad.operands else None
    return parent if isinstance(parent, (Instruction, Argument)) else None


# The last argument is the intrinsic's name, without `llvm.` and type suffixes.
IntrinsicRule = Callable[[Body, Call, str], None]
