"""Instructions and debug records.

`operands` holds every value that an instruction uses, in the order of the text, and may be assigned to.
Blocks are not operands: a terminator's successors are its `targets`.

| Opcode | operands | targets |
|---|---|---|
| br | [] or [condition] | [next] or [if true, if false] |
| switch | [value, *cases] | [default, *one for each case] |
| indirectbr | [address] | every destination |
| invoke, callbr | as `Call` | [normal, unwind], [fallthrough, *indirect] |
| catchswitch | [parent pad] | [*handlers], then the unwind block if "unwinds" is in `flags` |
| catchret, cleanupret | [pad] | [next], which cleanupret lacks when it unwinds to the caller |
| catchpad, cleanuppad | [parent, *arguments] | |
| landingpad | the clauses (a filter is an array); "cleanup" may be in `flags` | |
| alloca | [count], which is `i32 1` if the text has none | |
| store | [value, pointer] | |
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pylit_sim.ir.attributes import EMPTY_ATTRIBUTE_LIST, AttributeList
from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.types import FunctionType, Type
from pylit_sim.ir.values import Value

if TYPE_CHECKING:
    from pylit_sim.ir.module import BasicBlock

FAST_MATH_FLAGS = ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
_WRAP_FLAGS = ("nuw", "nsw")

# Each opcode with the flags that it takes, in the order in which they print.
INTEGER_BINARY: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("add", "sub", "mul", "shl"), _WRAP_FLAGS),
    **dict.fromkeys(("udiv", "sdiv", "lshr", "ashr"), ("exact",)),
    **dict.fromkeys(("urem", "srem", "and", "xor"), ()),
    "or": ("disjoint",),
}
FLOAT_BINARY = dict.fromkeys(("fadd", "fsub", "fmul", "fdiv", "frem"), FAST_MATH_FLAGS)
BINARY = {**INTEGER_BINARY, **FLOAT_BINARY}
CASTS: dict[str, tuple[str, ...]] = {
    "trunc": _WRAP_FLAGS,
    **dict.fromkeys(("zext", "uitofp"), ("nneg",)),
    **dict.fromkeys(("fptrunc", "fpext"), FAST_MATH_FLAGS),
    **dict.fromkeys(("sext", "sitofp", "fptoui", "fptosi", "bitcast", "addrspacecast"), ()),
    **dict.fromkeys(("ptrtoint", "ptrtoaddr", "inttoptr"), ()),
}
TERMINATORS = frozenset(
    ("ret", "br", "switch", "indirectbr", "invoke", "callbr", "resume", "unreachable",
     "catchswitch", "catchret", "cleanupret")
)  # fmt: skip
EXCEPTION_PADS = frozenset(("landingpad", "catchswitch", "catchpad", "cleanuppad"))
INTEGER_PREDICATES = ("eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle")
FLOAT_PREDICATES = (
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une",
    "true",
)  # fmt: skip
ORDERINGS = ("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst")
FLOAT_ATOMIC_OPERATIONS = ("fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum")
ATOMIC_OPERATIONS = (
    "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "uinc_wrap", "udec_wrap",
    "usub_cond", "usub_sat", *FLOAT_ATOMIC_OPERATIONS,
)  # fmt: skip
_NO_ATTACHMENTS: Mapping[str, MDNode] = {}


class DebugRecord:
    """`#dbg_value`, `#dbg_declare`, `#dbg_declare_value`, `#dbg_assign` or `#dbg_label`.

    `kind` is the word after `#dbg_`. `location` is a value, a DIArgList or an empty tuple. A label record
    has its DILabel in `variable`, and no `location` or `expression`. Until a module is verified, a node may
    be of any kind.
    """

    __slots__ = (
        "address", "address_expression", "assign_id", "debug_loc", "expression", "kind", "location",
        "variable",
    )  # fmt: skip

    def __init__(
        self,
        kind: str,
        location: Metadata,
        variable: MDNode | None,
        expression: MDNode | None,
        debug_loc: MDNode | None,
    ) -> None:
        self.kind = kind
        self.location = location
        self.variable = variable
        self.expression = expression
        self.debug_loc = debug_loc
        self.assign_id: MDNode | None = None
        self.address: Metadata = None
        self.address_expression: MDNode | None = None

    @property
    def fields(self) -> tuple[str, ...]:
        """The names of the attributes that this kind of record uses, in the order of the text."""
        return RECORD_FIELDS[self.kind]


_VARIABLE_FIELDS = ("location", "variable", "expression")
RECORD_FIELDS = {
    **dict.fromkeys(("value", "declare", "declare_value"), (*_VARIABLE_FIELDS, "debug_loc")),
    "assign": (*_VARIABLE_FIELDS, "assign_id", "address", "address_expression", "debug_loc"),
    "label": ("variable", "debug_loc"),
}


class Instruction(Value):
    """An instruction. Those with more to say than opcode, flags and operands have a subclass.

    `flags` are keywords as they print (`nsw`, `inbounds`, `volatile`, `weak`, `inalloca`), with `fast`
    spelled out. `records` are the debug records just before the instruction. `metadata` holds the
    attachments other than `!dbg`. These three and `targets` may be shared: replace them to change them.
    """

    __slots__ = ("debug_loc", "flags", "metadata", "opcode", "operands", "parent", "records", "targets")
    parent: BasicBlock

    def __init__(self, opcode: str, type_: Type, operands: list[Value], flags: tuple[str, ...] = ()) -> None:
        self.opcode = opcode
        self.type = type_
        self.name = ""
        self.operands = operands
        self.flags = flags
        self.targets: Sequence[BasicBlock] = ()
        self.records: Sequence[DebugRecord] = ()
        self.debug_loc: MDNode | None = None
        self.metadata = _NO_ATTACHMENTS


class Alloca(Instruction):
    __slots__ = ("align", "allocated_type")
    allocated_type: Type
    align: int


class MemoryAccess(Instruction):
    """load, store, fence, cmpxchg or atomicrmw. The strings are empty where the text has nothing."""

    __slots__ = ("align", "failure_ordering", "operation", "ordering", "syncscope")

    def __init__(self, opcode: str, type_: Type, operands: list[Value], flags: tuple[str, ...] = ()) -> None:
        Instruction.__init__(self, opcode, type_, operands, flags)
        self.align = 0
        self.ordering = self.failure_ordering = self.syncscope = self.operation = ""


class GetElementPtr(Instruction):
    __slots__ = ("source_type",)
    source_type: Type


class Compare(Instruction):
    __slots__ = ("predicate",)
    predicate: str


class MemberAccess(Instruction):
    """extractvalue or insertvalue."""

    __slots__ = ("indices",)
    indices: Sequence[int]


class Phi(Instruction):
    """`operands[i]` comes from `blocks[i]`."""

    __slots__ = ("blocks",)

    def __init__(self, type_: Type, operands: list[Value], blocks: list[BasicBlock]) -> None:
        Instruction.__init__(self, "phi", type_, operands)
        self.blocks = blocks


class Bundle(NamedTuple):
    tag: str
    inputs: Sequence[Value]


class Call(Instruction):
    """call, invoke or callbr. `operands` are the arguments, the inputs of the bundles, and the callee."""

    __slots__ = ("attributes", "bundle_sizes", "calling_convention", "function_type", "tail")

    def __init__(self, opcode: str, function_type: FunctionType, operands: list[Value]) -> None:
        Instruction.__init__(self, opcode, function_type.result, operands)
        self.function_type = function_type
        self.attributes: AttributeList = EMPTY_ATTRIBUTE_LIST
        self.calling_convention = ""  # as it prints: "fastcc", "cc42"; empty for C
        self.tail = ""  # or tail, musttail, notail
        self.bundle_sizes: Sequence[tuple[str, int]] = ()

    @property
    def callee(self) -> Value:
        return self.operands[-1]

    @property
    def args(self) -> list[Value]:
        if not self.bundle_sizes:
            return self.operands[:-1]
        return self.operands[: -1 - sum(size for _, size in self.bundle_sizes)]

    @property
    def bundles(self) -> list[Bundle]:
        bundles, start = [], len(self.args)
        for tag, size in self.bundle_sizes:
            bundles.append(Bundle(tag, self.operands[start : start + size]))
            start += size
        return bundles
