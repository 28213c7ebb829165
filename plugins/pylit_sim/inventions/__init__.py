"""What in the tools' output is the simulator's own, and need not be what LLVM writes."""

from __future__ import annotations

from pylit import Invention
from pylit_sim.inventions import listings, objects, words

BITCODE = (Invention("the bytes of bitcode", rb"\A\x7fpylit IR(?s:.*)", words.ANY),)
MESSAGES = (Invention("warnings that only LLVM gives", rb"\Z", words.UNMODELLED, "likely"),)

_OPCODE = rb"\b(?!DBG_|DW_)[A-Z][A-Z0-9_]+\b"
_REGISTER = rb"[$%](?!noreg)[\w.]+"
_STACK_SLOT = rb"(?:offset|stackSize): +-?\d+"
_FUNCTIONS = rb"^(?:name:|# Machine code for)(?s:.*)"
MACHINE_IR = (
    Invention("machine IR", words.any_of(_OPCODE, _REGISTER, _STACK_SLOT), words.ANY, within=_FUNCTIONS),
    Invention("machine IR", rb"^.*", words.ANY, "likely"),
)


def of_output(kind: str, has_code: bool) -> tuple[Invention, ...]:
    """`kind` is `mir`, or a value of llc's -filetype."""
    if kind == "obj":
        return objects.WITH_CODE if has_code else objects.WITHOUT_CODE
    if kind == "asm":
        return listings.WITH_CODE if has_code else listings.WITHOUT_CODE
    return MACHINE_IR if kind == "mir" else ()
