"""`llvm-dis`: print the simulator's bitcode as IR text."""

from __future__ import annotations

from pylit import ToolContext
from pylit_sim.ir.parser import Options
from pylit_sim.tools.flags import Flags
from pylit_sim.tools.loading import (
    Checker,
    ToolFailure,
    destination,
    read_container,
    read_input,
    tool,
    write_module,
)


@tool
def main(context: ToolContext) -> int:
    flags = Flags(context.argv[1:], ("disable-output", "f"), ("o",))
    if len(flags.inputs) > 1 and flags.value("o"):
        raise ToolFailure("error: output file name cannot be set for multiple input files\n")
    for filename in flags.inputs or ["-"]:
        module = read_container(context, read_input(context, filename), filename, Options())
        if module is None:
            raise ToolFailure("llvm-dis: error: Invalid bitcode signature\n")
        Checker(context).settle_debug_info(module)
        if not flags.on("disable-output"):
            write_module(context, module, destination(flags, filename, ".bc", ".ll"), as_text=True)
    return 0
