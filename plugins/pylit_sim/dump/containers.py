"""Tells a file's container by its first bytes."""

from __future__ import annotations

import struct

from pylit import Refusal
from pylit_sim.dump import coff, macho
from pylit_sim.dump.cursor import DumpError
from pylit_sim.dump.elf import read_elf
from pylit_sim.dump.objects import ObjectFile

_READERS = (
    ("ELF", (b"\x7fELF",), read_elf),
    ("Mach-O", macho.MAGICS, macho.read_macho),
    ("COFF", coff.MAGICS, coff.read_coff),
)
_OTHER_FORMATS = {
    (b"\xfe\xed\xfa\xce", b"\xfe\xed\xfa\xcf"): "big-endian Mach-O files",
    (b"\xca\xfe\xba\xbe", b"\xca\xfe\xba\xbf"): "universal binaries",
    (b"MZ",): "Windows executables",
    (b"\0\0\xff\xff",): "big COFF objects",
    (b"\x01\xdf", b"\x01\xf7"): "XCOFF files",
    (b"\0asm",): "WebAssembly files",
    (b"!<arch>\n", b"!<thin>\n"): "archives",
}


class NotAnObject(DumpError):
    pass


def read_object(data: bytes) -> ObjectFile:
    for kind, magics, read in _READERS:
        if data.startswith(magics):
            try:
                return read(data)
            except (DumpError, struct.error) as error:
                raise DumpError(f"truncated or malformed {kind} file: {error}") from None
    for other_magics, kind in _OTHER_FORMATS.items():
        if data.startswith(other_magics):
            raise Refusal(f"llvm-dwarfdump does not read {kind}")
    raise NotAnObject("The file was not recognized as a valid object file")
