"""What the command line can change about how things are printed."""

from __future__ import annotations

from typing import NamedTuple

from pylit_sim.dump.cursor import Address, Cursor, Section, hexadecimal
from pylit_sim.dump.debug_info import DebugInfo

UNLIMITED = 1 << 32


class Options(NamedTuple):
    verbose: bool = False
    show_form: bool = False
    show_addresses: bool = True
    show_children: bool = False
    show_parents: bool = False
    child_depth: int = UNLIMITED
    parent_depth: int = UNLIMITED
    summarize_types: bool = False
    name_registers: bool = True
    llvm5: bool = False

    def label(self, address: Address) -> str:
        return address.section if self.verbose else ""

    def interval(self, start: Address, end: int, size: int) -> str:
        return f"[{hexadecimal(start.value, size)}, {hexadecimal(end, size)}){self.label(start)}"


class Request(NamedTuple):
    """What the printer of one section is given."""

    info: DebugInfo
    section: Section
    options: Options
    only: int | None
    """The offset of the one item to print, as in --debug-line=0x32."""

    def cursor(self) -> Cursor:
        """Tables before DWARF 5 do not state the size of an address, so the first unit's is taken."""
        units = self.info.units(".debug_info") or self.info.units(".debug_info.dwo")
        return Cursor(self.section, address_size=(units[0] if units else self.info.file).address_size)
