"""What a target and its system decide about an output file: its format, its numbers and its spelling."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pylit_sim.dwarf.macho_format import NAME_SIZE


class Syntax(NamedTuple):
    """How a target's assembler spells data, in ELF."""

    integers: Mapping[int, str] = {1: ".byte", 2: ".short", 4: ".long", 8: ".quad"}  # by size
    zeros: str = ".zero"
    type_mark: str = "@"
    tls_offset: str = "@DTPOFF"  # follows a symbol, to give its offset in the thread's storage


ObjectFormat = Literal["elf", "macho", "coff"]


class Platform(NamedTuple):
    format: ObjectFormat = "elf"  # A COFF file is made from the sections that an ELF file would have.
    address_size: int = 8
    byte_order: Literal["little", "big"] = "little"
    instruction_unit: int = 1  # line tables and call frame information count code in these many bytes
    comment_mark: str = "#"
    syntax: Syntax = Syntax()
    symbol_prefix: str = ""

    @property
    def is_macho(self) -> bool:
        return self.format == "macho"

    @property
    def label_prefix(self) -> str:
        """An assembler keeps a name that begins so out of the symbol table."""
        return "L" if self.is_macho else ".L"

    def encode(self, value: int, size: int) -> bytes:
        return (value & (1 << 8 * size) - 1).to_bytes(size, self.byte_order)


class Header(NamedTuple):
    """A section, in the words of its directive. In Mach-O, the name is `segment,section`."""

    name: str
    flags: str = ""  # ELF's letters, or Mach-O's attributes
    kind: str = ""  # empty for plain contents
    entry_size: int = 0
    group: str = ""
    unique: int = 0  # tells sections of one name apart

    @property
    def is_split(self) -> bool:
        """Whether it belongs in a .dwo file."""
        return self.name.endswith(".dwo")

    @property
    def is_stored(self) -> bool:
        """Otherwise it has a size and no bytes."""
        return not self.kind.endswith(("nobits", "zerofill"))


# The label that begins a debug section in Mach-O, where offsets are differences of labels.
_FIRST_LABELS = {
    "debug_abbrev": "section_abbrev",
    "debug_addr": "section_info0",
    "debug_info": "section_info",
    "debug_line": "section_line",
    "debug_line_str": "section_line_str",
    "debug_loc": "section_debug_loc",
    "debug_loclists": "section_debug_loc",
    "debug_macinfo": "debug_macinfo",
    "debug_macro": "debug_macro",
    "debug_names": "debug_names_begin",
    "debug_ranges": "debug_range",
    "debug_rnglists": "debug_range",
    "debug_str": "info_string",
    "debug_str_offsets": "section_str_off",
    "apple_names": "names_begin",
    "apple_namespaces": "namespac_begin",
    "apple_objc": "objc_begin",
    "apple_types": "types_begin",
}


def debug_header(platform: Platform, name: str, group: str = "") -> tuple[Header, str]:
    """The header of a section such as `debug_info` or `debug_str.dwo`, and the stem of its first label."""
    if platform.is_macho:
        return Header("__DWARF," + f"__{name}"[:NAME_SIZE], "debug"), _FIRST_LABELS.get(name, "")
    flags = "e" if name.endswith(".dwo") else ""
    if name.removesuffix(".dwo").endswith("_str"):
        return Header("." + name, flags + "MS", entry_size=1), ""
    return Header("." + name, flags, group=group), ""
