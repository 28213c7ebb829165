"""All that the parser remembers. The grammar itself is the functions of the other modules.

Most names may be used before they are defined. Each `undefined` holds those that still are, with the index
of the token that first named each, where the error will point if no definition comes.
"""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

from pylit_sim.ir.attributes import Attributes
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import LONGEST_LOCAL_NAME, BasicBlock, Function, GlobalValue, Module
from pylit_sim.ir.parser.tokens import Cursor
from pylit_sim.ir.types import KEYWORD_TYPES, Type
from pylit_sim.ir.values import BlockAddress, Value

Key = str | int  # a name or a number


class Options(NamedTuple):
    """What a tool's flags change about parsing."""

    triple: str = ""
    data_layout: str = ""
    infer_layout: bool = False  # from the triple, when the module has none
    merge_types: bool = False  # composite types with one identifier become one distinct node
    allow_incomplete: bool = False
    skip_summaries: bool = False
    stands_in: bool = False  # reject the old spellings that LLVM 22 does, and refuse what it reads otherwise
    longest_local_name: int = LONGEST_LOCAL_NAME


class Parser(Cursor):
    """The place in the text, the module so far, and a table for each kind of name."""

    def __init__(self, text: str, filename: str, options: Options) -> None:
        super().__init__(text, filename)
        self.options = options
        self.module = Module(filename)
        self.types = TypeNames()
        self.groups = AttributeGroups()
        self.globals = GlobalNames()
        self.nodes = NodeNames()
        self.scope: Scope | None = None  # set wherever a local may be named
        self.literals: dict[tuple[str, Type], Value] = {}  # the constants that are one token
        self.use_orders: list[UseOrder] = []
        self.debug_info_form = ""  # "records" or "intrinsics", whichever the module has used so far


class TypeNames:
    """`%name` and `%0`, as types."""

    def __init__(self) -> None:
        self.named: dict[Key, Type] = {}
        self.by_token = dict(KEYWORD_TYPES)  # every type of one token that was seen, for speed
        self.undefined: dict[Key, int] = {}


class AttributeGroups:
    """`#0`. Groups are defined last, so the sets that name them are completed last."""

    def __init__(self) -> None:
        self.defined: dict[Key, dict[str, Any]] = {}
        self.users: list[tuple[dict[str, Any], list[Key]]] = []  # each set, with the groups that it names
        self.single: dict[str, Attributes] = {}  # the sets that are just one group, by its token


class GlobalNames:
    """`@name`, `@0` and `$comdat`."""

    def __init__(self) -> None:
        self.by_key: dict[Key, GlobalValue] = {}
        self.undefined: dict[Key, int] = {}
        self.undefined_comdats: dict[Key, int] = {}
        self.next_number = 0
        self.kinds: dict[Key, type[GlobalValue]] | None = None  # found at the first use before a definition
        self.not_only_called: set[Key] = set()
        self.blocks: dict[GlobalValue, dict[Key, BasicBlock]] = {}  # of each function read so far
        # By function and block, with the token that names the function.
        self.block_addresses: dict[tuple[Key, Key], tuple[BlockAddress, int]] = {}
        self.local_equivalents: list[tuple[GlobalValue, int]] = []  # operands of dso_local_equivalent


class NodeNames:
    """`!0`."""

    def __init__(self) -> None:
        self.numbered: dict[Key, MDNode] = {}
        self.by_token: dict[str, MDNode] = {}  # the same, for speed
        self.undefined: dict[Key, int] = {}
        # A node that was used before its definition, and then turned out to equal another.
        self.duplicates: dict[MDNode, MDNode] = {}
        self.distinct: list[MDNode] = []
        self.stated_sizes: dict[Hashable, set[str]] = {}  # by content, which of size and offset were written
        self.types_by_identifier: dict[str, MDNode] = {}


class Scope:
    """`%name` and `%0`, as the locals of the function being read."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.values: dict[Key, Value] = {}
        self.by_token: dict[str, Value] = {}  # the defined ones, for speed
        self.undefined: dict[Key, int] = {}
        self.next_number = 0
        self.used_placeholder = False


class Placeholder(Value):
    """Stands for a local until the end of the function, when `definition` takes its place."""

    __slots__ = ("definition",)
    definition: Value


class UseOrder(NamedTuple):
    """A `uselistorder` directive."""

    value: Value
    size: int
    at: int
