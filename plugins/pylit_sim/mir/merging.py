"""The si-load-store-opt pass: merges neighbouring memory accesses into wider ones."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, groupby

from pylit import Refusal
from pylit_sim.mir.formats import buffer_formats
from pylit_sim.mir.hazards import address_key, can_move, is_fence
from pylit_sim.mir.model import Block, Definitions, Function, Instruction, Operand, Register, VirtualRegister
from pylit_sim.mir.pairing import offset, plan_merge, width
from pylit_sim.mir.rewriting import PairRewriter
from pylit_sim.mir.subtargets import Subtarget


class _Layout:
    """A block with a slot for each original instruction, so that replacing one shifts no other."""

    def __init__(self, block: Block) -> None:
        self._slots = [[instruction] for instruction in block.instructions]
        self.slot_of = {instruction: slot for slot, instruction in enumerate(block.instructions)}

    def between(self, earlier: Instruction, later: Instruction) -> list[Instruction]:
        code = list(chain.from_iterable(self._slots[self.slot_of[earlier] : self.slot_of[later] + 1]))
        return code[code.index(earlier) + 1 : code.index(later)]

    def replace(self, old: Instruction, new: list[Instruction]) -> None:
        slot = self.slot_of.pop(old)
        index = self._slots[slot].index(old)
        self._slots[slot][index : index + 1] = new
        self.slot_of.update(dict.fromkeys(new, slot))

    def instructions(self) -> list[Instruction]:
        return list(chain.from_iterable(self._slots))


def merge_accesses(function: Function) -> None:
    definitions = function.definitions()
    for register, sites in definitions.items():
        if isinstance(register, VirtualRegister) and len(sites) > 1:
            raise sites[1].position.error(
                f"si-load-store-opt needs SSA form, but {register} is defined twice"
            )
    for block in function.blocks:
        _refuse_offset_folding(block, definitions)
        runs = list(_runs(block, function.subtarget))
        layout = _Layout(block)
        while runs:
            runs = [run for run in runs if _merge_run(function, layout, run)]
        block.instructions = layout.instructions()


def _refuse_offset_folding(block: Block, definitions: Definitions) -> None:
    """LLVM's pass also rebases 64-bit addresses that are sums, so that accesses can share one sum."""

    def sources(operands: Iterable[Operand], name: str) -> list[Instruction]:
        registers = (operand.register for operand in operands if isinstance(operand, Register))
        return [
            site
            for register in registers
            for site in definitions.get(register, ())
            if site.opcode.name == name
        ]

    def is_sum(address: list[Operand]) -> bool:
        return any(sources(pair.operands, "V_ADD_CO_U32_e64") for pair in sources(address, "REG_SEQUENCE"))

    sums: dict[str, tuple[Operand, ...]] = {}
    for access in block.instructions:
        if (
            access.opcode.unit not in ("flat", "global")
            or offset(access)
            or not is_sum(access.all("address"))
        ):
            continue
        if sums.setdefault(access.opcode.name, address_key(access)) != address_key(access):
            raise Refusal("folding constants from 64-bit addresses into offsets is not simulated")


def _runs(block: Block, subtarget: Subtarget) -> Iterator[list[Instruction]]:
    """The sets of accesses that share a kind and an address with no fence between, sorted by offset."""
    for fenced, stretch in groupby(block.instructions, is_fence):
        runs: dict[Hashable, list[Instruction]] = {}
        for instruction in stretch:
            if not fenced and _is_candidate(instruction, subtarget):
                runs.setdefault(
                    (
                        instruction.opcode.unit.replace("global", "flat"),
                        instruction.opcode.effect,
                        address_key(instruction),
                    ),
                    [],
                ).append(instruction)
        yield from (sorted(run, key=offset) for run in runs.values() if len(run) > 1)


def _is_candidate(instruction: Instruction, subtarget: Subtarget) -> bool:
    if not instruction.opcode.family or instruction.number("swizzle"):
        return False
    if instruction.all("format") and instruction.number("format") not in buffer_formats(subtarget.generation):
        return False
    registers = (operand.register for operand in instruction.all("address") if isinstance(operand, Register))
    return all(isinstance(register, VirtualRegister) or register == "$sgpr_null" for register in registers)


def _merge_run(function: Function, layout: _Layout, run: list[Instruction]) -> bool:
    """Sweep once up the run, merging in place. True if a result is narrow enough to grow in another sweep."""
    can_grow = False
    index = 0
    while index + 1 < len(run):
        merged = _merge_pair(function, layout, run[index : index + 2])
        if merged is None:
            index += 1
        elif merged.opcode.family:
            run[index : index + 2] = [merged]
            can_grow |= width(merged) < (8 if merged.opcode.unit == "scalar" else 4)
        else:
            del run[index : index + 2]
    return can_grow


def _merge_pair(function: Function, layout: _Layout, pair: list[Instruction]) -> Instruction | None:
    earlier, later = sorted(pair, key=layout.slot_of.__getitem__)
    plan = plan_merge(earlier, later, function.subtarget)
    if plan is None:
        return None
    # The later load moves up to the earlier; the earlier store moves down to the later.
    moved, fixed = (later, earlier) if plan.opcode.effect == "load" else (earlier, later)
    if not can_move(moved, layout.between(earlier, later)):
        return None
    rewriter = PairRewriter(function, earlier, later)
    merged = rewriter.rewrite(plan)
    layout.replace(moved, [])
    layout.replace(fixed, rewriter.code)
    return merged
