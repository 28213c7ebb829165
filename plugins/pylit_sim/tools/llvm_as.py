"""`llvm-as`: parse and verify IR text, and write it as the simulator's bitcode."""

from __future__ import annotations

from pylit import ToolContext
from pylit_sim.tools.flags import Flags
from pylit_sim.tools.loading import (
    READER_NUMBERS,
    READER_OPTIONS,
    READER_SWITCHES,
    Checker,
    ToolFailure,
    destination,
    is_faulty,
    parse_options,
    read_input,
    read_text,
    tool,
    write_module,
)


@tool
def main(context: ToolContext) -> int:
    flags = Flags(context.argv[1:], READER_SWITCHES, READER_OPTIONS, numbers=READER_NUMBERS)
    filename = flags.input()
    module = read_text(context, read_input(context, filename), filename, parse_options(flags))
    if not flags.on("disable-verify"):
        checker = Checker(context, scope_dominance=flags.on("verify-noalias-scope-decl-dom"))
        report = checker.settle_debug_info(module) or checker.verify(module)
        if is_faulty(report):
            raise ToolFailure(f"llvm-as: assembly parsed, but does not verify as correct!\n{report.text}")
    if not flags.on("disable-output"):
        write_module(context, module, destination(flags, filename, ".ll", ".bc"), as_text=False)
    return 0
