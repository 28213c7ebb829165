"""The values that a debug record names."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_sim.ir.instructions import DebugRecord
from pylit_sim.ir.metadata import MDNode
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
