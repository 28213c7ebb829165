"""Old spellings that the parser reads as today's.

A typed pointer needs no entry: the grammar of types reads `T*` as `ptr`.
"""

from __future__ import annotations

from typing import Any

from pylit_sim.ir.attributes import Memory
from pylit_sim.ir.dwarf_names import SUBPROGRAM_FLAGS
from pylit_sim.ir.metadata import NodeTable
from pylit_sim.ir.node_kinds import NodeKind

OLD_VALUE_ATTRIBUTES = {"nocapture": {"captures": ((), ())}}
_NO_MEMORY = Memory.everywhere(0)
OLD_MEMORY_ATTRIBUTES = {
    "readnone": _NO_MEMORY,
    "readonly": Memory.everywhere(1),
    "writeonly": Memory.everywhere(2),
    "argmemonly": _NO_MEMORY._replace(argmem=3),
    "inaccessiblememonly": _NO_MEMORY._replace(inaccessiblemem=3),
    "inaccessiblemem_or_argmemonly": _NO_MEMORY._replace(argmem=3, inaccessiblemem=3),
}
OLD_FIELDS = {
    "DISubprogram": NodeKind(
        "isLocal:bool isDefinition:bool isOptimized:bool virtuality:virtuality variables:md"
    ).fields
}
# Fields that are errors in LLVM 22, as is a DIGlobalVariableExpression without `expr:`.
RETIRED_FIELDS = {"DISubprogram": "variables", "DILocalVariable": "inlinedAt"}
_SUBPROGRAM_BITS = (
    ("isLocal", False, SUBPROGRAM_FLAGS["DISPFlagLocalToUnit"]),
    ("isDefinition", True, SUBPROGRAM_FLAGS["DISPFlagDefinition"]),
    ("isOptimized", False, SUBPROGRAM_FLAGS["DISPFlagOptimized"]),
    ("virtuality", 0, 1),
)


def upgrade_fields(kind: str, fields: dict[str, Any], nodes: NodeTable, retired: bool) -> None:
    """Turn the fields that a node was written with into today's."""
    if kind == "DISubprogram":
        flags = sum(fields.pop(name, default) * bit for name, default, bit in _SUBPROGRAM_BITS)
        fields.setdefault("spFlags", flags)
        if "variables" in fields:
            fields.setdefault("retainedNodes", fields.pop("variables"))
    elif kind == "DIGlobalVariableExpression" and retired:
        fields.setdefault("expr", nodes.expression())
