"""The constraint string of inline assembly."""

from __future__ import annotations

import re
from typing import NamedTuple

from pylit_sim.ir.types import VOID, FunctionType, StructType

_CODE = re.compile(r"\{[^}]*\}|[0-9]+|\^..|[^{]", re.DOTALL)
_CONSTRAINT = re.compile(r"(~(?=\{)|=|!|(?!~))(\*?)([&%]*)(.*)", re.DOTALL)
_KINDS = {"": "input", "=": "output", "~": "clobber", "!": "label"}


class Constraint(NamedTuple):
    kind: str  # input, output, clobber or label
    is_indirect: bool

    @property
    def has_argument(self) -> bool:
        return self.kind == "input" or (self.kind == "output" and self.is_indirect)


def constraints(text: str) -> list[Constraint] | None:
    """None if the string is malformed."""
    found: list[Constraint] = []
    tied: set[int] = set()
    for part in text.split(",") if text else ():
        match = _CONSTRAINT.fullmatch(part)
        if match is None:
            return None
        prefix, star, modifiers, rest = match.groups()
        codes = _CODE.findall(rest)
        misplaced = ("&" in modifiers and prefix != "=") or len(set(modifiers)) < len(modifiers)
        if misplaced or not rest or rest[0] in "#*" or "".join(codes) != rest:
            return None
        for output in {int(code[:9]) for code in codes if code.isdecimal()} if "@" not in rest else ():
            is_taken = output in tied and "|" not in rest
            if prefix or is_taken or output >= len(found) or found[output].kind != "output":
                return None
            tied.add(output)
        found.append(Constraint(_KINDS[prefix], bool(star)))
    return found


def signature_fault(text: str, type_: FunctionType) -> str:
    """Why inline assembly with these constraints may not have this type; empty if it may."""
    if type_.vararg:
        return "inline asm cannot be variadic"
    parsed = constraints(text)
    if parsed is None:
        return "failed to parse constraints"
    seen: set[str] = set()
    for kind, _ in parsed:
        if kind == "output" and seen - {"output"}:
            return "output constraint occurs after input, clobber or label constraint"
        if kind in ("input", "label") and "clobber" in seen:
            return f"{kind} constraint occurs after clobber constraint"
        seen.add(kind)
    outputs, result = parsed.count(Constraint("output", False)), type_.result
    if outputs == 0 and result is not VOID:
        return "inline asm without outputs must return void"
    if outputs == 1 and isinstance(result, StructType):
        return "inline asm with one output cannot return struct"
    if outputs > 1 and not (isinstance(result, StructType) and len(result.elements) == outputs):
        return "number of output constraints does not match number of return struct elements"
    if sum(constraint.has_argument for constraint in parsed) != len(type_.params):
        return "number of input constraints does not match number of parameters"
    return ""
