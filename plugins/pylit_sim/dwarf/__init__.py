"""Writes DWARF 2 to 5, into an ELF file, a Mach-O file or an assembly listing.

The code generator says what it did with each function in the terms of `facts`; `writer` takes it from there.
"""
