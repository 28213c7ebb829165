"""`llvm-dis`: print the simulator's bitcode as IR text."""

from __future__ import annotations

from pylit import ToolContext
from pylit_sim.ir.parser import parse_module
from pylit_sim.tools.flags import Flags
from pylit_sim.tools.loading import (
    Checker,
    ToolFailure,
    display_name,
    output_beside,
    read_input,
    tool,
    unpacked,
    write_module,
)


@tool
def main(context: ToolContext) -> int:
    flags = Flags(context.argv[1:], ("disable-output", "f"), ("o",))
    if len(flags.inputs) > 1 and "o" in flags:
        raise ToolFailure("error: output file name cannot be set for multiple input files\n")
    for filename in flags.inputs or ["-"]:
        text = unpacked(context, read_input(context, filename))
        if text is None:
            raise ToolFailure("llvm-dis: error: Invalid bitcode signature\n")
        module = parse_module(text, display_name(filename))
        Checker(context).settle_debug_info(module)
        if not flags.on("disable-output"):
            write_module(
                context, module, flags.value("o", output_beside(filename, ".bc", ".ll")), as_text=True
            )
    return 0
