"""The variables that `-D` defines."""

from __future__ import annotations

from .blocks import read_name
from .errors import BAD_CHECK_FILE, NOWHERE, OVER_LIMIT, LimitExceeded, PatternError, Rejection
from .source import Source, decode, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .blocks import Declarations
    from .variables import Variables


def define_all(defines: Sequence[str], declared: Declarations, variables: Variables) -> None:
    """Declare and set each definition. Faults are shown in a listing of them all."""
    listing = b""
    faults: list[tuple[int, str]] = []
    cause = BAD_CHECK_FILE
    for number, define in enumerate(map(encode, defines), 1):
        listing += b"Global define #%d: " % number
        if is_numeric := define.startswith(b"#"):
            listing += define + b" (parsed as: "
            define = b"[[%s]]" % define.replace(b"=", b":", 1)
        try:
            if is_numeric:
                faults += _define_number(define, declared, variables)
            else:
                _define_string(define, declared, variables)
        except PatternError as error:
            faults += error.shift(len(listing)).faults
            cause = OVER_LIMIT if error.cause is OVER_LIMIT else cause
        except LimitExceeded as error:
            faults.append((len(listing), f"limit exceeded: {error}"))
            cause = OVER_LIMIT
        listing += define + (b")\n" if is_numeric else b"\n")
    if faults:
        raise Rejection(Source("Global defines", listing), PatternError(*faults, spaced=True, cause=cause))


def _define_string(define: bytes, declared: Declarations, variables: Variables) -> None:
    written, _, value = define.partition(b"=")
    name, end = read_name(written, 0, len(written))
    if name.startswith("@") or end < len(written):
        raise PatternError((0, f"invalid name in string variable definition '{decode(written)}'"))
    if name in declared.numbers:
        raise PatternError((0, f"numeric variable with name '{name}' already exists"))
    declared.strings.add(name)
    variables.strings.setdefault(name, value)


def _define_number(source: bytes, declared: Declarations, variables: Variables) -> list[tuple[int, str]]:
    """Raises PatternError for bad syntax, and returns the faults in working out the value."""
    from .numeric_syntax import parse_numeric_block

    block = parse_numeric_block(source, declared, None)
    if not (block.defines and block.expression):
        raise PatternError((len(source) - 2, "missing operand in expression"))
    try:
        value = block.expression.evaluate(variables.numbers, (NOWHERE, "overflow error"))
    except PatternError as error:
        return [(NOWHERE, message) for _, message in error.faults]
    variables.numbers[block.defines] = value
    return []
