"""Instructions that touch memory. Each of `READERS` starts just after the opcode."""

from __future__ import annotations

from collections.abc import Callable

from pylit_sim.ir.instructions import (
    ATOMIC_OPERATIONS,
    FLOAT_ATOMIC_OPERATIONS,
    ORDERINGS,
    Alloca,
    Instruction,
    MemoryAccess,
)
from pylit_sim.ir.parser.attributes import read_alignment
from pylit_sim.ir.parser.operations import accept_operand_comma, read_operands
from pylit_sim.ir.parser.state import Parser
from pylit_sim.ir.parser.types import read_address_space, read_type
from pylit_sim.ir.parser.values import (
    read_flags,
    read_typed_value,
)
from pylit_sim.ir.types import (
    I1,
    I32,
    LABEL,
    METADATA,
    TOKEN,
    VOID,
    X86_AMX,
    FloatType,
    FunctionType,
    IntType,
    PointerType,
    Type,
    is_first_class,
    is_scalable,
    is_sized,
    pointer_type,
    struct_type,
)
from pylit_sim.ir.values import ConstantInt, Value

_ONE = ConstantInt(I32, 1)
_VOLATILE = ("volatile",)


def read_alloca(parser: Parser, opcode: str) -> Instruction:
    flags = read_flags(parser, ("inalloca", "swifterror"))
    start = parser.at
    type_ = read_type(parser)
    if isinstance(type_, FunctionType) or type_ in (LABEL, METADATA, TOKEN, X86_AMX):
        raise parser.error("invalid type for alloca", start)
    count: Value = _ONE
    count_at = parser.at + 1
    if parser.peek(1) not in ("align", "addrspace") and accept_operand_comma(parser):
        count = read_typed_value(parser)
    align = address_space = 0
    if parser.peek(1) == "align" and parser.accept(","):
        parser.at += 1
        align = read_alignment(parser)
    if accept_operand_comma(parser):
        if parser.peek() != "addrspace":
            raise parser.error("expected metadata or 'addrspace'")
        address_space = read_address_space(parser)
    if not isinstance(count.type, IntType):
        raise parser.error("element count must have integer type", count_at)
    if not align and not is_sized(type_):
        raise parser.error("Cannot allocate unsized type", start)
    alloca = Alloca(opcode, pointer_type(address_space), [count], flags)
    alloca.allocated_type = type_
    alloca.align = align or parser.module.layout.preferred_align(type_)
    return alloca


def _ordering(parser: Parser) -> str:
    return parser.expect_any(ORDERINGS, "Expected ordering on atomic instruction")


def _scope_and_ordering(parser: Parser, access: MemoryAccess) -> None:
    if parser.accept("syncscope"):
        parser.expect("(", message="Expected '(' in syncscope")
        if not parser.at_string():
            raise parser.error("Expected synchronization scope name")
        access.syncscope = parser.string()
        parser.expect(")", message="Expected ')' in syncscope")
    access.ordering = _ordering(parser)


def _trailing_alignment(parser: Parser) -> int:
    align = 0
    while accept_operand_comma(parser):
        parser.expect("align", message="expected metadata or 'align'")
        align = read_alignment(parser)
    return align


def read_load(parser: Parser, opcode: str) -> Instruction:
    atomic = parser.accept("atomic")
    flags = _VOLATILE if parser.accept("volatile") else ()
    type_at = parser.at
    type_ = read_type(parser)
    parser.expect(",", message="expected comma after load's type")
    start = parser.at
    load = MemoryAccess(opcode, type_, [read_typed_value(parser)], flags)
    if atomic:
        _scope_and_ordering(parser, load)
    load.align = _trailing_alignment(parser)
    if not isinstance(load.operands[0].type, PointerType) or not is_first_class(type_):
        raise parser.error("load operand must be a pointer to a first class type", start)
    if atomic or not load.align:
        _finish_access(parser, load, type_, start, type_at)
    return load


def read_store(parser: Parser, opcode: str) -> Instruction:
    atomic = parser.accept("atomic")
    flags = _VOLATILE if parser.accept("volatile") else ()
    start = parser.at
    value = read_typed_value(parser)
    parser.comma("after store operand")
    pointer_at = parser.at
    store = MemoryAccess(opcode, VOID, [value, read_typed_value(parser)], flags)
    if atomic:
        _scope_and_ordering(parser, store)
    store.align = _trailing_alignment(parser)
    if not isinstance(store.operands[1].type, PointerType):
        raise parser.error("store operand must be a pointer", pointer_at)
    if atomic or not store.align:
        _finish_access(parser, store, value.type, start, start)
    return store


def _finish_access(parser: Parser, access: MemoryAccess, type_: Type, at: int, type_at: int) -> None:
    """Check a load or a store that is atomic, or give an alignment to one that has none."""
    opcode = access.opcode
    forbidden, verb = ("release", "loading") if opcode == "load" else ("acquire", "storing")
    if access.ordering and not access.align:
        raise parser.error(f"atomic {opcode} must have explicit non-zero alignment", at)
    if access.ordering in (forbidden, "acq_rel"):
        raise parser.error(f"atomic {opcode} cannot use {forbidden.title()} ordering", at)
    if not access.align:
        if not is_sized(type_):
            raise parser.error(f"{verb} unsized types is not allowed", type_at)
        access.align = parser.module.layout.abi_align(type_)


def read_fence(parser: Parser, opcode: str) -> Instruction:
    fence = MemoryAccess(opcode, VOID, [])
    _scope_and_ordering(parser, fence)
    if fence.ordering in ("unordered", "monotonic"):
        raise parser.error(f"fence cannot be {fence.ordering}")
    return fence


def _atomic_operands(parser: Parser, access: MemoryAccess, *after: str) -> int:
    """Read the operands and the ordering, and return where the last operand starts."""
    access.operands = read_operands(parser, *after[:-1])
    parser.comma(f"after {after[-1]}")
    last_at = parser.at
    access.operands.append(read_typed_value(parser))
    _scope_and_ordering(parser, access)
    return last_at


def _natural_alignment(parser: Parser, type_: Type) -> int:
    return 1 << max(parser.module.layout.store_size(type_) - 1, 0).bit_length()


def read_cmpxchg(parser: Parser, opcode: str) -> Instruction:
    exchange = MemoryAccess(opcode, VOID, [], read_flags(parser, ("weak", "volatile")))
    start = parser.at
    new_at = _atomic_operands(parser, exchange, "cmpxchg address", "cmpxchg cmp operand")
    exchange.failure_ordering = _ordering(parser)
    align = _trailing_alignment(parser)
    pointer, expected, new = exchange.operands
    if exchange.ordering == "unordered":
        raise parser.error("invalid cmpxchg success ordering")
    if exchange.failure_ordering in ("unordered", "release", "acq_rel"):
        raise parser.error("invalid cmpxchg failure ordering")
    if not isinstance(pointer.type, PointerType):
        raise parser.error("cmpxchg operand must be a pointer", start)
    if expected.type is not new.type:
        raise parser.error("compare value and new value type do not match", new_at)
    exchange.align = align or _natural_alignment(parser, new.type)
    exchange.type = struct_type((new.type, I1))
    return exchange


def read_atomicrmw(parser: Parser, opcode: str) -> Instruction:
    update = MemoryAccess(opcode, VOID, [], read_flags(parser, _VOLATILE))
    update.operation = parser.expect_any(ATOMIC_OPERATIONS, "expected binary operation in atomicrmw")
    start = parser.at
    value_at = _atomic_operands(parser, update, "atomicrmw address")
    align = _trailing_alignment(parser)
    update.type = update.operands[1].type
    if update.ordering == "unordered":
        raise parser.error("atomicrmw cannot be unordered")
    if not isinstance(update.operands[0].type, PointerType):
        raise parser.error("atomicrmw operand must be a pointer", start)
    if fault := _atomic_operand_fault(update.operation, update.type):
        raise parser.error(f"atomicrmw {fault}", value_at)
    if parser.module.layout.store_size(update.type).bit_count() != 1:
        raise parser.error("atomicrmw operand must be power-of-two byte-sized integer", value_at)
    update.align = align or _natural_alignment(parser, update.type)
    return update


def _atomic_operand_fault(operation: str, type_: Type) -> str:
    if is_scalable(type_):
        return "operand may not be scalable"
    if operation == "xchg":
        fits, kind = (
            isinstance(type_, (IntType, FloatType, PointerType)),
            "an integer, floating point, or pointer type",
        )
    elif operation in FLOAT_ATOMIC_OPERATIONS:
        fits, kind = isinstance(type_.scalar, FloatType), "a floating point type"
    else:
        fits, kind = isinstance(type_, IntType), "an integer"
    return "" if fits else f"{operation} operand must be {kind}"


READERS: dict[str, Callable[[Parser, str], Instruction]] = {
    "alloca": read_alloca,
    "load": read_load,
    "store": read_store,
    "fence": read_fence,
    "cmpxchg": read_cmpxchg,
    "atomicrmw": read_atomicrmw,
}
