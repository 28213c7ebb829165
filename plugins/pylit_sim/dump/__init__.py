"""Reads the DWARF in an ELF, Mach-O or COFF file, and prints it as llvm-dwarfdump does.

Bytes become units, entries, line tables and lists; the `*_text` modules print those as pieces of text.
"""

from pylit_sim.dump.containers import NotAnObject, read_object
from pylit_sim.dump.cursor import DumpError
from pylit_sim.dump.debug_info import DebugInfo
from pylit_sim.dump.options import UNLIMITED, Options
from pylit_sim.dump.search import Lookup, indexed_entries, named_entries, source_files
from pylit_sim.dump.sections import SECTION_FLAGS, dump_sections
from pylit_sim.dump.verify import Verifier

__all__ = [
    "SECTION_FLAGS",
    "UNLIMITED",
    "DebugInfo",
    "DumpError",
    "Lookup",
    "NotAnObject",
    "Options",
    "Verifier",
    "dump_sections",
    "indexed_entries",
    "named_entries",
    "read_object",
    "source_files",
]
