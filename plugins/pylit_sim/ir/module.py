"""Blocks, globals and the module."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pylit_sim.ir import intrinsics
from pylit_sim.ir.attributes import EMPTY_ATTRIBUTE_LIST, NO_ATTRIBUTES, AttributeList, Attributes
from pylit_sim.ir.instructions import Instruction
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.metadata import MDNode, Metadata, NodeTable
from pylit_sim.ir.types import LABEL, FunctionType, PointerType, StructType, Type, pointer_type
from pylit_sim.ir.values import Argument, BlockAddress, Constant, ConstantInt, Value

LONGEST_LOCAL_NAME = 1024
LINKAGES = (
    "private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "common",
    "appending", "extern_weak", "external",
)  # fmt: skip


def implies_dso_local(linkage: str, visibility: str) -> bool:
    return linkage in ("private", "internal") or (bool(visibility) and linkage != "extern_weak")


class BasicBlock(Value):
    """The parser sees to it that a block ends with its only terminator."""

    __slots__ = ("address", "instructions", "parent")

    def __init__(self, name: str, parent: Function) -> None:
        self.type = LABEL
        self.name = name
        self.parent = parent
        self.instructions: list[Instruction] = []
        self.address: BlockAddress | None = None

    @property
    def successors(self) -> Sequence[BasicBlock]:
        return self.instructions[-1].targets


class Comdat:
    def __init__(self, name: str, selection: str = "any") -> None:
        self.name = name
        self.selection = selection


class GlobalValue(Constant):
    """Properties that are keywords are spelled as they print, and are empty where the text has nothing."""

    type: PointerType
    linkage = "external"
    visibility = ""  # hidden, protected
    dll_storage = ""  # dllimport, dllexport
    thread_local = ""  # generaldynamic, localdynamic, initialexec, localexec
    unnamed_addr = ""  # unnamed_addr, local_unnamed_addr
    dso_local = False
    section = ""
    partition = ""
    comdat: Comdat | None = None
    align = 0

    def __init__(self, name: str, value_type: Type, address_space: int = 0) -> None:
        super().__init__(pointer_type(address_space), name)
        self.metadata: list[tuple[str, MDNode]] = []  # a kind may come twice
        self.set_value_type(value_type)

    def set_value_type(self, value_type: Type) -> None:
        self.value_type = value_type

    @property
    def is_declaration(self) -> bool:
        return False

    @property
    def has_local_linkage(self) -> bool:
        return self.linkage in ("private", "internal")

    def attachments(self, kind: str) -> list[MDNode]:
        return [node for name, node in self.metadata if name == kind]

    def constants(self) -> list[Constant]:
        """The constants that the definition uses, outside a function's body."""
        return []


class GlobalVariable(GlobalValue):
    initializer: Constant | None = None
    is_constant = False
    externally_initialized = False
    code_model = ""
    sanitizer_flags: Sequence[str] = ()
    attributes: Attributes = NO_ATTRIBUTES

    @property
    def is_declaration(self) -> bool:
        return self.initializer is None

    def constants(self) -> list[Constant]:
        return [] if self.initializer is None else [self.initializer]


class GlobalAlias(GlobalValue):
    """An alias, or an ifunc, whose `target` is its resolver."""

    keyword = "alias"
    target: Constant

    def constants(self) -> list[Constant]:
        return [self.target]


class Function(GlobalValue):
    value_type: FunctionType
    attributes: AttributeList = EMPTY_ATTRIBUTE_LIST
    calling_convention = ""  # as it prints: "fastcc", "cc42"; empty for C
    gc = ""
    last_name_number = 0  # the last that was appended to a local's name to tell it from another
    personality: Constant | None = None
    prefix: Constant | None = None
    prologue: Constant | None = None

    def __init__(self, name: str, type_: FunctionType, address_space: int = 0) -> None:
        super().__init__(name, type_, address_space)
        self.blocks: list[BasicBlock] = []

    def set_value_type(self, value_type: Type) -> None:
        """Makes new arguments."""
        assert isinstance(value_type, FunctionType)
        self.value_type = value_type
        self.args = [Argument(param, "", self, index) for index, param in enumerate(value_type.params)]

    @property
    def is_declaration(self) -> bool:
        return not self.blocks

    @property
    def subprogram(self) -> MDNode | None:
        """The first `!dbg` attachment, if that is a DISubprogram."""
        nodes = self.attachments("dbg")
        return nodes[0] if nodes and nodes[0].kind == "DISubprogram" else None

    def constants(self) -> list[Constant]:
        return [value for value in (self.personality, self.prefix, self.prologue) if value is not None]

    def instructions(self) -> Iterator[Instruction]:
        for block in self.blocks:
            yield from block.instructions

    def predecessors(self) -> dict[BasicBlock, list[BasicBlock]]:
        """Each block's predecessors, one for each edge. Computed on every call."""
        edges: dict[BasicBlock, list[BasicBlock]] = {block: [] for block in self.blocks}
        for block in self.blocks:
            for successor in block.successors:
                edges[successor].append(block)
        return edges


class Module:
    def __init__(self, identifier: str = "") -> None:
        self.identifier = identifier
        self.source_filename = identifier
        self.triple = ""
        self.layout = DataLayout("")
        self.inline_assembly: list[str] = []  # its lines
        self.identified_structs: list[StructType] = []
        self.comdats: dict[str, Comdat] = {}
        self.variables: list[GlobalVariable] = []
        self.aliases: list[GlobalAlias] = []
        self.ifuncs: list[GlobalAlias] = []
        self.functions: list[Function] = []
        self.named_metadata: dict[str, list[MDNode]] = {}
        self.nodes = NodeTable()
        self.attachment_kinds: dict[str, None] = {}  # in the order first seen, which is how they print

    def globals(self) -> list[GlobalValue]:
        return [*self.variables, *self.aliases, *self.ifuncs, *self.functions]

    def require_known_intrinsics(self) -> None:
        """Refuse a module that could be neither verified nor printed as LLVM would."""
        for function in self.functions:
            intrinsics.require_known(function.name, function.value_type)

    def flag(self, key: str) -> Metadata:
        """The value of a module flag."""
        for node in self.named_metadata.get("llvm.module.flags", ()):
            if len(node.elements) >= 3 and node.elements[1] == key:
                value: Metadata = node.elements[2]
                return value
        return None

    def integer_flag(self, key: str) -> int:
        """The value of a module flag such as "Dwarf Version"; 0 if absent."""
        value = self.flag(key)
        return value.unsigned if isinstance(value, ConstantInt) else 0
