"""The choices that shape a module's DWARF."""

from __future__ import annotations

from typing import NamedTuple


class Settings(NamedTuple):
    version: int = 4
    debugger: str = "gdb"  # or lldb, sce, dbx
    strict: bool = False  # leave out the attributes of later versions
    all_linkage_names: bool = True  # otherwise only those of abstract subprograms
    inline_strings: bool = False
    address_ranges: bool = False  # write .debug_aranges
    accelerator: str = "Disable"  # or Dwarf for .debug_names, or Apple
    long_offsets: bool = False  # the 64-bit format
    range_lists: bool = True
    ranges_select_base: bool = False  # before DWARF 5, have range lists count from a base address
    few_addresses: bool = False  # prefer a list of one range to one more address that needs a relocation
    convert_operation: bool = True  # use DW_OP_convert in DWARF 5
    gnu_macros: bool = False  # write .debug_macro before DWARF 5
    describes_tls: bool = True
    entry_values: bool = True
    call_parameters: bool = False
    split_file: str = ""  # the name of the .dwo file, if most of the DWARF is to go there
    type_units: bool = False
    sections_as_references: bool = False  # for assemblers that allow no labels in debug sections
    apple_isa: int = 0  # which of ARM's instruction sets the code is in

    @property
    def apple_attributes(self) -> bool:
        return self.debugger == "lldb"

    @property
    def gnu_call_sites(self) -> bool:
        """Whether calls and entry values take the GNU spellings that DWARF 5 replaced."""
        return self.version < 5 and self.debugger != "lldb"

    def allows(self, version: int) -> bool:
        return self.version >= version or not self.strict

    def spelling(self, attribute: str) -> str:
        """An attribute of split DWARF, which was GNU's before it was DWARF 5's."""
        return attribute if self.version >= 5 else "GNU_" + attribute
