"""The simulated toolchain, which `--toolchain=sim` selects."""

import errno
from functools import partial
from importlib import import_module

from pylit import Refusal, ToolContext, ToolSpec, UsageError, hookimpl

_TOOLS = {
    "llc": "llc",
    "llvm-as": "llvm_as",
    "llvm-dis": "llvm_dis",
    "llvm-dwarfdump": "dwarfdump",
    "opt": "opt",
}


def _call(module: str, context: ToolContext) -> int:
    """An exception is the simulator's own fault. It says nothing of what LLVM would do, so it is no crash."""
    try:
        status: int = import_module(f"pylit_sim.tools.{module}").main(context)
    except (Refusal, UsageError, BrokenPipeError):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            raise
        import traceback

        raise Refusal(f"the simulator has a fault of its own:\n{traceback.format_exc().rstrip()}") from None
    return status


@hookimpl
def pylit_tools() -> list[ToolSpec]:
    return [
        ToolSpec(name, partial(_call, module), toolchain="sim", reads_all_input=True)
        for name, module in _TOOLS.items()
    ]


@hookimpl
def pylit_own_hooks() -> list[str]:
    return ["pylit_sim_passes", "pylit_sim_targets", "pylit_sim_verifier_rules"]


@hookimpl
def pylit_describe_toolchain(toolchain: str) -> str | None:
    return "simulated" if toolchain == "sim" else None
