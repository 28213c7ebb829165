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
    name_index: bool = False  # write .debug_names
    long_offsets: bool = False  # the 64-bit format
    range_lists: bool = True
    convert_operation: bool = True  # use DW_OP_convert in DWARF 5
    gnu_macros: bool = False  # write .debug_macro before DWARF 5
    darwin: bool = False
    describes_tls: bool = True

    @property
    def apple_attributes(self) -> bool:
        return self.debugger == "lldb"

    @property
    def gnu_call_sites(self) -> bool:
        """Whether calls and entry values take the GNU spellings that DWARF 5 replaced."""
        return self.version < 5 and self.debugger != "lldb"

    def allows(self, version: int) -> bool:
        return self.version >= version or not self.strict
