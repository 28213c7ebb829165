"""The simulated toolchain, which `--toolchain=sim` selects."""

from pylit import ToolSpec, hookimpl

_TOOLS = {
    "llc": "llc",
    "llvm-as": "llvm_as",
    "llvm-dis": "llvm_dis",
    "llvm-dwarfdump": "dwarfdump",
    "opt": "opt",
}


@hookimpl
def pylit_tools() -> list[ToolSpec]:
    return [
        ToolSpec(name, f"pylit_sim.tools.{module}:main", toolchain="sim", reads_all_input=True)
        for name, module in _TOOLS.items()
    ]
