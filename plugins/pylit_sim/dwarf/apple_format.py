"""The layout of Apple's accelerator tables, such as .apple_names. Shared with the dump."""

from pylit_sim.ir.spelling import numbered_names

MAGIC = 0x48415348  # HASH
EMPTY_BUCKET = 0xFFFFFFFF
ATOMS = numbered_names("", "null die_offset cu_offset die_tag type_type_flags type_flags qual_name_hash")
"""The columns that a row may have."""


def name_hash(name: bytes) -> int:
    """Bernstein's hash. .debug_names uses it too, on the name in lower case."""
    value = 5381
    for byte in name:
        value = (value * 33 + byte) & 0xFFFFFFFF
    return value
