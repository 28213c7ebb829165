"""Which instructions a debugger stops at, beyond those that begin a new line."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from pylit_sim.codegen.machine import MachineBlock, MachineInstruction

Body = Sequence[tuple[int, MachineInstruction]]
"""A block's instructions, each with its position, without the prologue and the debug instructions."""


def line_of(instruction: MachineInstruction) -> int:
    return instruction.location.fields["line"] if instruction.location else 0


def jump_targets(bodies: Mapping[MachineBlock, Body]) -> set[int]:
    """A block's first line is a new statement if some way into the block comes from another line."""
    located = {block: [pair for pair in body if pair[1].location] for block, body in bodies.items()}
    starts: set[int] = set()
    for block, pairs in located.items():
        last_line = line_of(pairs[-1][1]) if pairs else 0
        for successor in block.successors:
            starts.update(
                position for position, first in located[successor][:1] if line_of(first) != last_line
            )
    return starts


def key_instructions(bodies: Mapping[MachineBlock, Body]) -> set[int]:
    """For a function whose locations have atoms: each call, and each atom's best instruction in a block."""
    calls = set()
    best_ranks: dict[object, int] = {}
    starts: dict[object, dict[MachineBlock, int]] = {}
    for block, body in bodies.items():
        for start, instruction, atom, rank in _runs(body):
            if _is_call(instruction):
                calls.add(start)
            if atom and (atom not in best_ranks or rank < best_ranks[atom]):
                best_ranks[atom], starts[atom] = rank, {}
            if atom and rank == best_ranks[atom]:
                starts[atom][block] = start
    return calls.union(*(by_block.values() for by_block in starts.values()))


def _is_call(instruction: MachineInstruction) -> bool:
    return instruction.opcode in ("CALL", "TAIL_CALL")


def _runs(body: Body) -> Iterator[tuple[int, MachineInstruction, object, int]]:
    """Each instruction with its atom and rank, after the position where its line began that atom."""
    start, line, current = 0, 0, None
    for position, instruction in body:
        if not instruction.location or not line_of(instruction):
            continue
        fields = instruction.location.fields
        has_atom = fields["atomGroup"] and fields["atomRank"]
        atom = (fields["inlinedAt"], fields["atomGroup"]) if has_atom else None
        if fields["line"] != line or (atom and current and atom != current):
            start, current = position, None
        line, current = 0 if _is_call(instruction) else fields["line"], atom or current
        yield start, instruction, atom, fields["atomRank"]
