"""Convergence control tokens: who makes them, who uses them, and how their regions nest."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pylit_sim.ir.instructions import Call, Instruction
from pylit_sim.ir.module import BasicBlock
from pylit_sim.verifier.context import Body
from pylit_sim.verifier.cycles import Cycle, innermost_cycles
from pylit_sim.verifier.queries import bundle_inputs, has_function_attribute, intrinsic_name
from pylit_sim.verifier.report import Fault, Line, require

_PREFIX = "experimental.convergence."
_MIXED = "Cannot mix controlled and uncontrolled convergence in the same function."


class _OpenRegion(NamedTuple):
    """A stack of the tokens that are live, whose lower part blocks can share."""

    token: Instruction
    outer: _OpenRegion | None
    depth: int


def _role(value: object) -> str:
    """For a call that makes a token: "entry", "anchor" or "loop". Else empty."""
    name = intrinsic_name(value) if isinstance(value, Call) else ""
    return name[len(_PREFIX) :] if name.startswith(_PREFIX) else ""


def check_convergence(body: Body) -> None:
    tokens: dict[Instruction, Instruction] = {}
    modes: set[bool] = set()
    last_convergent: BasicBlock | None = None
    for call in body.position:
        if not isinstance(call, Call):
            continue
        body.context.run(_find_token, call, tokens)
        body.context.run(_check_call, body, call, call in tokens, call.parent is last_convergent, modes)
        if call in tokens or has_function_attribute(call, "convergent"):
            last_convergent = call.parent
    if True in modes:
        _check_regions(body, tokens)


def _find_token(call: Call, tokens: dict[Instruction, Instruction]) -> None:
    bundles = bundle_inputs(call, "convergencectrl")
    require(len(bundles) <= 1, "The 'convergencectrl' bundle can occur at most once on a call", call)
    for inputs in bundles:
        is_one_token = [value.type.keyword for value in inputs] == ["token"]
        require(is_one_token, "The 'convergencectrl' bundle requires exactly one token use.", call)
        if not isinstance(inputs[0], Call) or not _role(inputs[0]):
            raise Fault(
                "Convergence control tokens can only be produced by calls to the convergence control "
                "intrinsics.",
                inputs[0],
                call,
            )
        tokens[call] = inputs[0]


def _check_call(body: Body, call: Call, has_token: bool, is_preceded: bool, modes: set[bool]) -> None:
    """`modes` has True once a controlled operation is seen, and False once an uncontrolled one is."""
    role = _role(call)
    if role == "entry":
        message = "Entry intrinsic can occur only in"
        require("convergent" in body.function.attributes.function, f"{message} a convergent function.", call)
        require(call.parent is body.function.blocks[0], f"{message} the entry block.", call)
    if role == "loop":
        require(has_token, "Loop intrinsic must have a convergencectrl token operand.", call)
    if role in ("entry", "loop"):
        message = "intrinsic cannot be preceded by a convergent operation in the same basic block."
        require(not is_preceded, f"{role.title()} {message}", call)
    if role in ("entry", "anchor"):
        require(not has_token, "Entry or anchor intrinsic cannot have a convergencectrl token operand.", call)
    is_controlled = has_token or bool(role)
    if is_controlled or has_function_attribute(call, "convergent"):
        require((not is_controlled) not in modes, _MIXED, call)
        modes.add(is_controlled)


def _check_regions(body: Body, tokens: dict[Instruction, Instruction]) -> None:
    order = _reverse_postorder(body.function.blocks[0])
    cycles = innermost_cycles(order, body.predecessors)
    hearts: dict[Cycle, Instruction] = {}
    entering: dict[BasicBlock, _OpenRegion | None] = {}
    for block in order:
        live = entering.get(block)
        for instruction in block.instructions:
            token = tokens.get(instruction)
            if token is not None and body.tree.dominates(token.parent, block):
                # Using a token ends the regions that were opened inside its own.
                region = next((each for each in _regions(live) if each.token is token), None)
                if region is None:
                    body.context.fail("Convergence region is not well-nested.", token, instruction)
                else:
                    live = region
                    body.context.run(_check_cycle, body, token, instruction, cycles.get(block), hearts)
            if _role(instruction):
                live = _OpenRegion(instruction, live, live.depth + 1 if live else 1)
        for target in block.successors:
            if target in entering:
                entering[target] = _shared(entering[target], live)
            else:
                kept = (each for each in _regions(live) if body.tree.dominates(each.token.parent, target))
                entering[target] = next(kept, None)


def _shared(one: _OpenRegion | None, other: _OpenRegion | None) -> _OpenRegion | None:
    """The regions that are open on both ways into a block."""
    while one and other and one is not other:
        one, other = (one.outer, other) if one.depth > other.depth else (one, other.outer)
    return one and other


def _regions(innermost: _OpenRegion | None) -> Iterator[_OpenRegion]:
    while innermost is not None:
        yield innermost
        innermost = innermost.outer


def _reverse_postorder(entry: BasicBlock) -> list[BasicBlock]:
    order, seen = [], {entry}
    path = [(entry, reversed(entry.successors))]
    while path:
        target = next((block for block in path[-1][1] if block not in seen), None)
        if target is None:
            order.append(path.pop()[0])
        else:
            seen.add(target)
            path.append((target, reversed(target.successors)))
    return order[::-1]


def _check_cycle(
    body: Body, token: Instruction, user: Instruction, cycle: Cycle | None, hearts: dict[Cycle, Instruction]
) -> None:
    """A token from outside a cycle may be used in it only once: by a loop intrinsic in its header."""
    if cycle is None or token.parent in cycle.blocks:
        return
    if _role(user) != "loop":
        raise Fault(
            "Convergence token used by an instruction other than llvm.experimental.convergence.loop in a "
            "cycle that does not contain the token's definition.",
            user,
            _describe(body, cycle),
        )
    while cycle.parent is not None and token.parent not in cycle.parent.blocks:
        cycle = cycle.parent
    if cycle.entries != [user.parent]:
        raise Fault(
            "Cycle heart must dominate all blocks in the cycle.", user, user.parent, _describe(body, cycle)
        )
    if hearts.setdefault(cycle, user) is not user:
        message = (
            "Two static convergence token uses in a cycle that does not contain either token's definition."
        )
        raise Fault(message, user, hearts[cycle], _describe(body, cycle))


def _describe(body: Body, cycle: Cycle) -> Line:
    def name(block: BasicBlock) -> str:
        return block.name or body.context.printer.operand(block)

    others = "".join(f" {name(block)}" for block in cycle.blocks if block not in cycle.entries)
    return Line(f"depth={cycle.depth}: entries({' '.join(map(name, cycle.entries))}){others}")
