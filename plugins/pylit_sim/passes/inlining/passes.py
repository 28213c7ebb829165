"""`always-inline` and `inline`: which calls are inlined, in what order, and which functions then go."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from pylit import Refusal
from pylit_sim.ir.instructions import Call
from pylit_sim.ir.module import Function, Module
from pylit_sim.ir.uses import values_in_metadata
from pylit_sim.ir.values import BlockAddress, CompoundConstant, Value
from pylit_sim.passes.calls import attributes_of, called_function, intrinsic_name
from pylit_sim.passes.flow_editor import FlowEditor
from pylit_sim.passes.inlining.costs import is_worth_inlining
from pylit_sim.passes.inlining.splicing import inline_call
from pylit_sim.passes.kinds import PassContext

_DISCARDABLE = ("private", "internal", "linkonce", "linkonce_odr", "available_externally")
_TIED_TO_THE_FRAME = ("llvm.va_start", "llvm.localescape", "llvm.icall.branch.funnel")
_MOST_INSTRUCTIONS = 1_000_000


def always_inline(context: PassContext) -> None:
    inliner = _Inliner(context.module)
    waiting = []
    for callee in list(context.module.functions):
        if not _can_be_inlined(callee):
            continue
        for call in list(inliner.calls_of(callee)):
            if "alwaysinline" in attributes_of(call).function and "noinline" not in call.attributes.function:
                inliner.inline(call, callee)
        if "alwaysinline" in callee.attributes.function and inliner.is_dead(callee):
            waiting += inliner.erase_unless_shared(callee)
    inliner.finish(waiting)


def inline(context: PassContext) -> None:
    inliner = _Inliner(context.module)
    waiting = []
    for caller in _callees_first(context.module):
        calls = [call for call in caller.instructions() if isinstance(call, Call)]
        for call in calls:  # The list grows.
            callee = called_function(call)
            if callee and _can_be_inlined(callee) and is_worth_inlining(call, callee):
                calls += inliner.inline(call, callee)
                if inliner.is_dead(callee):
                    waiting += inliner.erase_unless_shared(callee)
    inliner.finish(waiting)


def _callees_first(module: Module) -> list[Function]:
    """The definitions that code outside the module can reach. LLVM leaves the others as they are."""
    graph: dict[Function, list[Function]] = {}
    pending = [*_held_by_globals(module), *(each for each in module.functions if not each.has_local_linkage)]
    while pending:
        function = pending.pop()
        if function.blocks and function not in graph:
            graph[function] = list(_functions_used_by(function))
            pending += graph[function]
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        raise Refusal(
            f"`inline` is not simulated where functions recur, as '@{error.args[1][0].name}' does"
        ) from None


def _functions_in(values: list[Value]) -> Iterator[Function]:
    pending = list(values)
    while pending:
        value = pending.pop()
        if isinstance(value, Function):
            yield value
        elif isinstance(value, CompoundConstant):
            pending += value.operands
        elif isinstance(value, BlockAddress):
            pending.append(value.function)


def _held_by_globals(module: Module) -> Iterator[Function]:
    others = (*module.variables, *module.aliases, *module.ifuncs)
    return _functions_in([constant for value in others for constant in value.constants()])


def _functions_used_by(function: Function, calls_count: bool = True) -> Iterator[Function]:
    operands: list[Value] = [*function.constants()]
    for instruction in function.instructions():
        is_skipped = not calls_count and called_function(instruction)
        operands += instruction.operands[:-1] if is_skipped else instruction.operands
    return _functions_in(operands)


def _can_be_inlined(function: Function) -> bool:
    if function.is_declaration or "presplitcoroutine" in function.attributes.function:
        return False
    for instruction in function.instructions():
        if instruction.opcode == "indirectbr" or instruction.parent.address:
            return False
        if isinstance(instruction, Call):
            returns_twice = (
                "returns_twice"
                in attributes_of(instruction).function.keys() - function.attributes.function.keys()
            )
            if (
                returns_twice
                or instruction.callee is function
                or intrinsic_name(instruction) in _TIED_TO_THE_FRAME
            ):
                return False
    return True


class _Inliner:
    """Keeps the calls and the other uses of each function up to date."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._editors: dict[Function, FlowEditor] = {}
        self._erased: set[Function] = set()
        self._size = 0
        self._calls: defaultdict[Value, list[Call]] = defaultdict(list)  # the oldest first
        # The functions that take each one's address, or once did.
        self._users: defaultdict[Function, set[Function]] = defaultdict(set)
        self._held = set(_held_by_globals(module))
        for function in module.functions:
            # LLVM turns the list of uses round when it reads the definition that they came before.
            self._calls[function].reverse()
            self._note_uses(function, function)
            self._note_calls([call for call in function.instructions() if isinstance(call, Call)])

    def _note_uses(self, user: Function, code: Function) -> None:
        for function in _functions_used_by(code, calls_count=False):
            self._users[function].add(user)

    def _note_calls(self, calls: list[Call]) -> None:
        for call in calls:
            if callee := called_function(call):
                self._calls[callee].append(call)

    def calls_of(self, callee: Function) -> Iterator[Call]:
        """In LLVM's order, on which the numbers in the new names depend."""
        calls = reversed(self._calls[callee])
        return (call for call in calls if call.operands and call.parent.parent not in self._erased)

    def inline(self, call: Call, callee: Function) -> list[Call]:
        caller = call.parent.parent
        self._size += sum(len(block.instructions) for block in callee.blocks)
        if self._size > _MOST_INSTRUCTIONS:
            raise Refusal(f"inlining more than {_MOST_INSTRUCTIONS} instructions is not simulated")
        if caller not in self._editors:
            self._editors[caller] = FlowEditor(self._module, caller)
        calls = inline_call(self._editors[caller], call, callee) or []
        self._note_uses(caller, callee)
        self._note_calls(calls)
        return calls

    def is_dead(self, function: Function) -> bool:
        if function.linkage not in _DISCARDABLE or function in self._held or any(self.calls_of(function)):
            return False
        return not any(function in _functions_used_by(user) for user in self._users[function] - self._erased)

    def erase_unless_shared(self, function: Function) -> list[Function]:
        """Returns the function if it must wait to see whether the rest of its comdat goes too."""
        if function.comdat:
            return [function]
        self._erased.add(function)
        return []

    def finish(self, waiting: list[Function]) -> None:
        module = self._module
        members = Counter(value.comdat for value in module.globals())
        dead_members = Counter(function.comdat for function in set(waiting))
        self._erased.update(each for each in waiting if dead_members[each.comdat] == members[each.comdat])
        module.functions = [function for function in module.functions if function not in self._erased]
        if self._erased and (named := self._erased.intersection(_functions_in(values_in_metadata(module)))):
            raise Refusal(
                f"erasing '@{min(each.name for each in named)}', which metadata names, is not simulated"
            )
