"""The values that a debug record names."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pylit_sim.ir.instructions import DebugRecord
from pylit_sim.ir.metadata import MDNode, NodeTable
from pylit_sim.ir.values import Value


def is_list(record: DebugRecord) -> bool:
    """Whether the location is a DIArgList."""
    return isinstance(record.location, MDNode) and record.location.kind == "DIArgList"


def location_values(record: DebugRecord) -> Sequence[Value]:
    """The arguments of the record's expression."""
    if isinstance(record.location, MDNode):
        return record.location.elements if is_list(record) else ()
    return [record.location] if isinstance(record.location, Value) else ()


def elements_of(expression: MDNode | None) -> tuple[int, ...]:
    """The integers of a record's DIExpression."""
    return tuple(expression.elements) if expression and expression.kind == "DIExpression" else ()


def replace_values(nodes: NodeTable, record: DebugRecord, replace: Callable[[Value], Value]) -> None:
    """Pass each value of the record's location, and its address, through `replace`."""
    if is_list(record):
        record.location = nodes.arg_list(map(replace, location_values(record)))
    elif isinstance(record.location, Value):
        record.location = replace(record.location)
    if isinstance(record.address, Value):
        record.address = replace(record.address)


def variable_of(record: DebugRecord) -> object:
    """Each inlined copy of a variable is a variable of its own."""
    return record.variable, record.debug_loc and record.debug_loc.get("inlinedAt")
