"""The numbers that a module's unnamed things print with. Each table is built when it is first needed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from pylit_sim.ir.attributes import AttributeList
from pylit_sim.ir.instructions import Alloca, Call, GetElementPtr, Instruction
from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.module import Function, GlobalValue, Module
from pylit_sim.ir.types import VOID, StructType, Type
from pylit_sim.ir.values import CompoundConstant, Constant, ConstantExpr, MetadataValue, Value

INLINE_KINDS = ("DIExpression", "DIArgList")
# Attachments print in this order, and then those of other kinds.
_KNOWN_ATTACHMENTS = """
    dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal
    llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null make.implicit unpredictable
    invariant.group align llvm.loop type section_prefix absolute_symbol associated callees irr_loop
    llvm.access.group callback llvm.preserve.access.index vcall_visibility noundef annotation nosanitize
    func_sanitize exclude memprof callsite kcfi_type pcsections DIAssignID coro.outside.frame mmra
    noalias.addrspace callee_type nofree captures alloc_token implicit.ref
"""


class Numbering:
    def __init__(self, module: Module) -> None:
        self.module = module
        self._locals: dict[Function, dict[Value, int]] = {}

    @cached_property
    def globals(self) -> dict[Value, int]:
        return _numbered(self.module.globals())

    def locals(self, function: Function) -> dict[Value, int]:
        if function not in self._locals:
            body = (value for block in function.blocks for value in (block, *block.instructions))
            self._locals[function] = _numbered((*function.args, *body))
        return self._locals[function]

    @cached_property
    def _attachment_ranks(self) -> dict[str, int]:
        kinds = dict.fromkeys((*_KNOWN_ATTACHMENTS.split(), *self.module.attachment_kinds))
        return {kind: rank for rank, kind in enumerate(kinds)}

    def attachments(self, holder: GlobalValue | Instruction) -> list[tuple[str, MDNode]]:
        """In the order in which they print."""
        if isinstance(holder, GlobalValue):
            pairs = holder.metadata
        else:
            pairs = [("dbg", holder.debug_loc)] if holder.debug_loc else []
            if not holder.metadata:
                return pairs
            pairs += holder.metadata.items()
        ranks = self._attachment_ranks
        return sorted(pairs, key=lambda pair: ranks.get(pair[0], len(ranks)))

    @cached_property
    def nodes(self) -> dict[MDNode, int]:
        numbers: dict[MDNode, int] = {}
        pending = list(self._root_metadata())[::-1]
        while pending:
            node = pending.pop()
            if isinstance(node, MDNode) and node not in numbers and node.kind not in INLINE_KINDS:
                numbers[node] = len(numbers)
                pending += reversed(node.operands())
        return numbers

    def _root_metadata(self) -> Iterator[Metadata]:
        for value in (*self.module.variables, *self.module.ifuncs):
            yield from (node for _, node in self.attachments(value))
        for nodes in self.module.named_metadata.values():
            yield from nodes
        for function in self.module.functions:
            yield from (node for _, node in self.attachments(function))
            for instruction in function.instructions():
                for record in instruction.records:
                    yield from (getattr(record, field) for field in record.fields)
                if isinstance(instruction, Call):
                    yield from (
                        arg.metadata for arg in instruction.operands if isinstance(arg, MetadataValue)
                    )
                for _, node in self.attachments(instruction):
                    yield node

    @cached_property
    def structs(self) -> list[StructType]:
        """The identified structs that the module uses, in the order in which it comes to them."""
        if not self.module.identified_structs:
            return []
        found = []
        seen: set[Type] = set()
        for root in _used_types(self._things_with_types()):
            pending = [] if root in seen else [root]
            seen.add(root)
            while pending:
                type_ = pending.pop()
                if isinstance(type_, StructType) and type_.name is not None:
                    found.append(type_)
                fresh = [part for part in dict.fromkeys(reversed(type_.parts())) if part not in seen]
                seen.update(fresh)
                pending += fresh
        return found

    @cached_property
    def struct_numbers(self) -> dict[Type, int]:
        unnamed = (struct for struct in self.structs if not isinstance(struct.name, str) or not struct.name)
        return {struct: number for number, struct in enumerate(unnamed)}

    def _things_with_types(self) -> Iterator[object]:
        for value in self.module.globals():
            yield value.value_type
            if isinstance(value, Function):
                yield from _attribute_values(value.attributes)
            yield from value.constants()
            for instruction in value.instructions() if isinstance(value, Function) else ():
                yield instruction.type
                yield from instruction.operands
                if isinstance(instruction, GetElementPtr):
                    yield instruction.source_type
                elif isinstance(instruction, Alloca):
                    yield instruction.allocated_type
                elif isinstance(instruction, Call):
                    yield from _attribute_values(instruction.attributes)
                if instruction.metadata:
                    yield from (node for kind, node in self.attachments(instruction) if kind != "dbg")
                for record in instruction.records:
                    yield from (record.location, record.address)
        for nodes in self.module.named_metadata.values():
            yield from nodes
        # LLVM leaves these out, and then prints a type that it never defines.
        for value in self.module.globals():
            yield from (node for _, node in value.metadata)


def _numbered(values: Iterable[Value]) -> dict[Value, int]:
    unnamed = (value for value in values if not value.name and value.type is not VOID)
    return {value: number for number, value in enumerate(unnamed)}


def _attribute_values(attributes: AttributeList) -> Iterator[object]:
    for one_set in (attributes.function, attributes.result, *attributes.params):
        yield from one_set.values()


def _used_types(things: Iterable[object]) -> Iterator[Type]:
    """The types among these things, and those of the constants in and under them."""
    seen: set[int] = set()
    for root in things:
        pending = [root]
        while pending:
            thing = pending.pop()
            if isinstance(thing, Type):
                yield thing
            elif isinstance(thing, MetadataValue):
                pending.append(thing.metadata)
            elif isinstance(thing, (MDNode, Constant)) and id(thing) not in seen:
                seen.add(id(thing))
                if isinstance(thing, MDNode):
                    pending += reversed(thing.operands())
                    continue
                yield thing.type
                if isinstance(thing, CompoundConstant):
                    pending += reversed(thing.operands)
                if isinstance(thing, ConstantExpr):
                    pending.append(thing.source_type)
