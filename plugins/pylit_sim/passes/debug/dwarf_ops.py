"""Building and simplifying the elements of a DIExpression."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pylit_sim.ir.dwarf_names import ENCODINGS, OPERATIONS
from pylit_sim.ir.expressions import operations

Elements = tuple[int, ...]
_WORD = 1 << 64


def ops(*parts: str | int) -> Elements:
    """As in `ops("constu", 4, "mul")`. Negative numbers wrap to 64 bits."""
    return tuple(OPERATIONS[f"DW_OP_{part}"] if isinstance(part, str) else part % _WORD for part in parts)


DEREF = ops("deref")


def add_offset(offset: int) -> Elements:
    offset = (offset + _WORD // 2) % _WORD - _WORD // 2
    if offset < 0:
        return ops("constu", -offset, "minus")
    return ops("plus_uconst", offset) if offset else ()


def convert(from_bits: int, to_bits: int, signed: bool) -> Elements:
    encoding = ENCODINGS["DW_ATE_signed" if signed else "DW_ATE_unsigned"]
    return ops("LLVM_convert", from_bits, encoding, "LLVM_convert", to_bits, encoding)


def argument_count(elements: Elements) -> int:
    """How many arguments an expression names. With 0, its one value is on the stack from the start."""
    if OPERATIONS["DW_OP_LLVM_arg"] not in elements:
        return 0
    return max((op.arguments[0] + 1 for op in operations(elements) if op.name == "LLVM_arg"), default=0)


def on_only_argument(elements: Elements) -> Elements:
    """The expression without its `DW_OP_LLVM_arg, 0`, if that comes first and is the only argument."""
    return (
        elements[2:] if elements[:2] == ops("LLVM_arg", 0) and not argument_count(elements[2:]) else elements
    )


def starts_with_deref(elements: Elements) -> bool:
    return on_only_argument(elements)[:1] == DEREF


def apply_to_argument(elements: Elements, index: int, added: Elements) -> Elements:
    """The expression, with operations applied to one argument before anything else uses it."""
    if not argument_count(elements):
        return added + elements
    result: list[int] = []
    for name, code, arguments in operations(elements):
        result += (code, *arguments)
        if name == "LLVM_arg" and arguments[0] == index:
            result += added
    return tuple(result)


def as_stack_value(elements: Elements) -> Elements:
    """The expression, marked as giving a computed value, and not the place of one."""
    last = {op.name: op for op in operations(elements)}
    if "stack_value" in last:
        return elements
    end = len(elements) - 3 if "LLVM_fragment" in last else len(elements)
    return elements[:end] + ops("stack_value") + elements[end:]


class _Other(tuple[int, ...]):
    """The elements of an operation that folding does not look into."""


class _Argument(_Other):
    """A `DW_OP_LLVM_arg`."""


# A term pushes a number, or is the name of an arithmetic operation, or is something else.
_Term = int | str | _Other

_IDENTITIES = {"plus": 0, "minus": 0, "shl": 0, "shr": 0, "mul": 1, "div": 1}
_ARITHMETIC: dict[str, Callable[[int, int], int | None]] = {
    "plus": lambda a, b: a + b,
    "minus": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a // b if b else None,
    "shl": lambda a, b: a << b if b < 64 else None,
    "shr": lambda a, b: a >> b if b < 64 and a >> b << b == a else None,
}


def fold_constants(elements: Elements) -> Elements:
    """Do the arithmetic that needs no argument, as long as no bit is lost."""
    terms: list[_Term] = []
    for name, code, arguments in operations(elements):
        if name in ("constu", "lit0", "plus_uconst"):
            terms.append(arguments[0] if arguments else 0)
            if name == "plus_uconst":
                terms.append("plus")
        elif name in _ARITHMETIC:
            terms.append(name)
        else:
            terms.append((_Argument if name == "LLVM_arg" else _Other)((code, *arguments)))
        while terms and isinstance(terms[-1], str) and _fold_end(terms):
            pass
    return _encode(terms)


def _fold_end(terms: list[_Term]) -> bool:
    """Shorten the last few terms, if a rule fits."""
    match terms[-6:]:
        case [*_, int(b), str(name)] if b == _IDENTITIES[name]:
            del terms[-2:]
        case [*_, int(a), int(b), str(name)] if (result := _exactly(name, a, b)) is not None:
            terms[-3:] = [result]
        case [*_, int(a), "plus" | "mul" as name, int(b), again] if (
            again == name and (result := _exactly(name, a, b)) is not None
        ):
            terms[-4:] = [result, name]
        case [int(a), "plus" | "mul" as name, _Argument() as argument, again, int(b), last] if (
            again == last == name and (result := _exactly(name, a, b)) is not None
        ):
            terms[-6:] = [result, name, argument, name]
        case _:
            return False
    return True


def _exactly(name: str, a: int, b: int) -> int | None:
    result = _ARITHMETIC[name](a, b)
    return result if result is not None and 0 <= result < _WORD else None


def _encode(terms: Sequence[_Term]) -> Elements:
    elements: list[int] = []
    for before, term, after in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        if isinstance(term, _Other):
            elements += term
        elif isinstance(term, str):
            elements += () if term == "plus" and before and isinstance(before, int) else ops(term)
        else:
            elements += ops("plus_uconst" if after == "plus" else "constu", term) if term else ops("lit0")
    return tuple(elements)
