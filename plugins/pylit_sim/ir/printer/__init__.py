"""A module, or any part of one, as LLVM prints it."""

from pylit_sim.ir.module import Module
from pylit_sim.ir.printer.module import Printer

__all__ = ["Printer", "print_module"]


def print_module(module: Module) -> str:
    return Printer(module).whole_module()
