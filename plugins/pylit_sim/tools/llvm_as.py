"""`llvm-as`: parse and verify IR text, and write it as the simulator's bitcode."""

from __future__ import annotations

from pylit import ToolContext
from pylit_sim.ir.parser import parse_module
from pylit_sim.tools.flags import Flags
from pylit_sim.tools.loading import (
    Checker,
    ToolFailure,
    display_name,
    is_faulty,
    log,
    output_beside,
    parse_options,
    read_input,
    tool,
    write_module,
)

_SWITCHES = ("allow-incomplete-ir", "disable-output", "disable-verify", "f")
_OPTIONS = ("data-layout", "non-global-value-max-name-size", "o")


@tool
def main(context: ToolContext) -> int:
    flags = Flags(context.argv[1:], _SWITCHES, _OPTIONS)
    filename = flags.input()
    module = parse_module(read_input(context, filename), display_name(filename), parse_options(flags))
    if not flags.on("disable-verify"):
        checker = Checker(context)
        report = checker.settle_debug_info(module) or checker.verify(module)
        if is_faulty(report):
            raise ToolFailure(f"llvm-as: assembly parsed, but does not verify as correct!\n{report.text}")
        if report.unchecked:
            names = ", ".join(report.unchecked)
            log(context, f"warning: the simulator cannot check calls to target intrinsics: {names}\n")
    if not flags.on("disable-output"):
        write_module(context, module, flags.value("o", output_beside(filename, ".ll", ".bc")), as_text=False)
    return 0
