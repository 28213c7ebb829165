"""The instructions of call frame information, and its pointer encodings. Shared with the dump."""

# Operands: `delta` of code in so many bytes, `low` is the opcode's low six bits, and a `factored` number
# is multiplied by the data alignment.
PACKED = {  # by the top two bits
    1: ("advance_loc", "low_delta"),
    2: ("offset", "low_register factored"),
    3: ("restore", "low_register"),
}
INSTRUCTIONS = {
    0x00: ("nop", ""),
    0x02: ("advance_loc1", "delta1"),
    0x03: ("advance_loc2", "delta2"),
    0x04: ("advance_loc4", "delta4"),
    0x05: ("offset_extended", "register factored"),
    0x06: ("restore_extended", "register"),
    0x07: ("undefined", "register"),
    0x08: ("same_value", "register"),
    0x09: ("register", "register register"),
    0x0A: ("remember_state", ""),
    0x0B: ("restore_state", ""),
    0x0C: ("def_cfa", "register plain"),
    0x0D: ("def_cfa_register", "register"),
    0x0E: ("def_cfa_offset", "plain"),
    0x0F: ("def_cfa_expression", "expression"),
    0x10: ("expression", "register expression"),
    0x11: ("offset_extended_sf", "register signed_factored"),
    0x12: ("def_cfa_sf", "register signed_factored"),
    0x13: ("def_cfa_offset_sf", "signed_factored"),
    0x14: ("val_offset", "register factored"),
    0x15: ("val_offset_sf", "register signed_factored"),
    0x16: ("val_expression", "register expression"),
    0x2D: ("GNU_window_save", ""),
    0x2E: ("GNU_args_size", "plain"),
}

POINTER_SIZES = {2: 2, 3: 4, 4: 8}  # by the low three bits of an encoding; 0 is the size of an address
OMITTED, SIGNED, PC_RELATIVE, INDIRECT = 0xFF, 0x08, 0x10, 0x80
