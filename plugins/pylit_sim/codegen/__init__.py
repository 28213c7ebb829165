"""The code generator. It models what debug info depends on, and its code does not run: see docs/codegen.md.

A plugin that adds a target needs only the names here.
"""

from pylit_sim.codegen.machine import DebugValue, MachineFunction, MachineInstruction
from pylit_sim.codegen.target import Bank, Encoding, MachinePass, MachoMachine, Register, Target, registers
from pylit_sim.codegen.targets import AARCH64, X86, X86_64
from pylit_sim.dwarf.elf import ElfMachine
from pylit_sim.dwarf.platform import Syntax

__all__ = [
    "AARCH64",
    "X86",
    "X86_64",
    "Bank",
    "DebugValue",
    "ElfMachine",
    "Encoding",
    "MachineFunction",
    "MachineInstruction",
    "MachinePass",
    "MachoMachine",
    "Register",
    "Syntax",
    "Target",
    "registers",
]
