"""The passes in their order, and the run of a module through them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pylit import Refusal
from pylit_sim.codegen.allocate import allocate_registers
from pylit_sim.codegen.frame import build_frame
from pylit_sim.codegen.machine import BrokenMachineCode, MachineFunction
from pylit_sim.codegen.options import Options
from pylit_sim.codegen.phis import eliminate_phis
from pylit_sim.codegen.printer import MachinePrinter
from pylit_sim.codegen.refusals import check_function, check_module
from pylit_sim.codegen.select import select_instructions
from pylit_sim.codegen.symbols import is_emitted
from pylit_sim.codegen.target import MachinePass, Target
from pylit_sim.codegen.tracking import propagate_debug_values
from pylit_sim.codegen.values import Shapes
from pylit_sim.codegen.verify import verify_function
from pylit_sim.ir.module import Module

EVERY_PASS = "*"
# LLVM's names for the passes that end where one of ours does.
_OTHER_NAMES = {"regallocfast": "regalloc", "virtregrewriter": "regalloc"}


class Pipeline:
    def __init__(self, module: Module, target: Target, options: Options, log: Callable[[str], None]) -> None:
        self.printer = MachinePrinter(module)
        self.passes = list(_passes(target, Shapes(module.layout, target)))
        self._module = module
        self._target = target
        self._options = options
        self._log = log
        self._print_before, self._print_after = map(self._chosen, (options.print_before, options.print_after))

    def index(self, name: str) -> int:
        names = [each.name for each in self.passes]
        if _OTHER_NAMES.get(name, name) not in names:
            raise Refusal(f"the machine pass '{name}' is not simulated; the passes are {', '.join(names)}")
        return names.index(_OTHER_NAMES.get(name, name))

    def _chosen(self, names: frozenset[str]) -> Sequence[MachinePass]:
        return (
            self.passes if EVERY_PASS in names else [self.passes[self.index(name)] for name in sorted(names)]
        )

    def functions(self, pass_count: int | None = None) -> Iterator[MachineFunction]:
        """Each function after all passes, or after the first `pass_count`."""
        check_module(self._module)
        for number, source in enumerate(filter(is_emitted, self._module.functions)):
            check_function(source, self._target)
            function = MachineFunction(source, number, self._module, self._target, self._options)
            for each in self.passes[:pass_count]:
                self._run(each, function)
            yield function

    def _run(self, each: MachinePass, function: MachineFunction) -> None:
        if each in self._print_before:
            self._log(self.printer.dump(function, f"*** IR Dump Before {each.name} ***"))
        try:
            each.run(function)
            if each in self._print_after:
                self._log(self.printer.dump(function, f"*** IR Dump After {each.name} ***"))
            if self._options.verify:
                verify_function(function)
        except BrokenMachineCode as fault:
            fault.stage = each.name
            raise

    def report(self, fault: BrokenMachineCode) -> str:
        return (
            self.printer.dump(
                fault.function, f"After {fault.stage}" if fault.stage else "In the value history"
            )
            + f"*** Bad machine code: {fault} ***\n"
            + f"- function:    {fault.function.source.name}\n"
            + f"- instruction: {self.printer.instruction(fault.culprit)}\n"
            + "LLVM ERROR: Found 1 machine code errors.\n"
        )


def _passes(target: Target, shapes: Shapes) -> Iterator[MachinePass]:
    for each in (
        MachinePass("finalize-isel", partial(select_instructions, shapes=shapes)),
        MachinePass("phi-node-elimination", eliminate_phis),
        MachinePass("regalloc", allocate_registers),
        MachinePass("prologepilog", build_frame),
        MachinePass("livedebugvalues", propagate_debug_values),
    ):
        yield each
        if each.name in target.extra_passes:
            yield target.extra_passes[each.name]
