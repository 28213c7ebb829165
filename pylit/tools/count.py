"""`count N`: succeed if stdin holds exactly N lines, as LLVM's does."""

from __future__ import annotations

import re

from pylit.tools.context import ToolContext
from pylit.tools.files import CHUNK_SIZE


def count(context: ToolContext) -> int:
    if len(context.argv) != 2:
        return context.fail(f"usage: {context.argv[0]} <expected line count>", 2)
    argument = context.argv[1]
    # As with C's `strtoul`, a word that does not start with a number is zero.
    number = re.match(r"\s*([-+]?)0*([0-9]{1,21})[0-9]*", argument)
    if number and number.end() < len(argument):
        return context.fail(f"{context.argv[0]}: invalid count argument '{argument}'", 2)
    value = int(number[1] + number[2]) if number else 0
    expected = value % 2**64 if abs(value) < 2**64 else 2**64 - 1
    lines = 0
    try:
        while chunk := context.stdin.read(CHUNK_SIZE):
            lines += chunk.count(b"\n")
    except IsADirectoryError:
        return context.fail(f"{context.argv[0]}: error reading stdin", 3)
    return 0 if lines == expected else context.fail(f"Expected {expected} lines, got {lines}.")
