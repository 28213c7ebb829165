"""Intrinsics: today's names, arguments and attributes, and debug records for calls of `llvm.dbg.*`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container
from functools import cache

from pylit import Refusal
from pylit_sim.ir import intrinsics
from pylit_sim.ir.attributes import NO_ATTRIBUTES, AttributeList, Attributes
from pylit_sim.ir.dwarf_names import OPERATIONS
from pylit_sim.ir.expressions import fragment
from pylit_sim.ir.instructions import RECORD_FIELDS, Alloca, Call, DebugRecord, Instruction
from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.module import Function, Module
from pylit_sim.ir.parser.attributes import read_function_attributes, read_value_attributes
from pylit_sim.ir.parser.state import Options, Parser
from pylit_sim.ir.types import I1, I32, PTR, VOID, FunctionType, function_type
from pylit_sim.ir.typing_rules import splat_integer
from pylit_sim.ir.uses import instructions
from pylit_sim.ir.values import ConstantInt, ConstantZero, MetadataValue, Value, is_null

_RENAMED = {
    "llvm.experimental.stepvector": "llvm.stepvector",
    "llvm.experimental.vector.reduce.v2.": "llvm.vector.reduce.",
    "llvm.aarch64.thread.pointer": "llvm.thread.pointer",
    "llvm.arm.thread.pointer": "llvm.thread.pointer",
    "llvm.flt.rounds": "llvm.get.rounding",
    "llvm.invariant.group.barrier": "llvm.launder.invariant.group",
    **{
        f"llvm.experimental.vector.{name}": f"llvm.vector.{name}"
        for name in (
            "reduce.",
            "partial.reduce.",
            "extract.",
            "insert.",
            "interleave2",
            "deinterleave2",
            "reverse",
        )
    },
    "llvm.experimental.vector.extract.last.": "llvm.experimental.vector.extract.last.",
}
_OLD_SPLICE = re.compile(r"llvm\.(experimental\.)?vector\.splice\b(?!\.left|\.right)")
_FALSE = ConstantInt(I1, 0)
# By name and old number of arguments: the arguments to add.
_ADDED_ARGUMENTS: dict[tuple[str, int], list[Value]] = {
    ("llvm.ctlz", 1): [_FALSE],
    ("llvm.cttz", 1): [_FALSE],
    ("llvm.objectsize", 2): [_FALSE, _FALSE],
    ("llvm.objectsize", 3): [_FALSE],
    ("llvm.var.annotation", 4): [ConstantZero(PTR)],
    ("llvm.ptr.annotation", 4): [ConstantZero(PTR)],
}
# The same: the argument that was an alignment, and the pointers that now have it as an attribute.
_ALIGNMENT_ARGUMENTS = {
    ("llvm.memcpy", 5): (3, (0, 1)),
    ("llvm.memmove", 5): (3, (0, 1)),
    ("llvm.memset", 5): (3, (0,)),
    ("llvm.masked.load", 4): (1, (0,)),
    ("llvm.masked.gather", 4): (1, (0,)),
    ("llvm.masked.store", 4): (2, (1,)),
    ("llvm.masked.scatter", 4): (2, (1,)),
}
_SIZED_MARKERS = (("llvm.lifetime.start", 2), ("llvm.lifetime.end", 2))
_OLD_SIGNATURES = {*_ADDED_ARGUMENTS, *_ALIGNMENT_ARGUMENTS, *_SIZED_MARKERS}
_DEBUG_INTRINSICS = {f"llvm.dbg.{kind}": kind for kind in ("declare", "value", "assign", "label", "addr")}


class IntrinsicUpgrader:
    """Rewrites a module's intrinsics."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.functions = {function.name: function for function in module.functions}
        self._dropped: dict[Instruction, DebugRecord | None] = {}
        self._retired: dict[Function, None] = {}

    def declare(self, name: str, call: Call) -> str:
        """Give a declaration to the call of an intrinsic that has none. Returns why not, if it cannot."""
        type_ = call.function_type
        intrinsics.require_known(_current_name(name), type_)
        if name not in _DEBUG_INTRINSICS and intrinsics.lookup(_current_name(name)) is None:
            return f"unknown intrinsic '{name}'"
        if not _can_upgrade(name, type_, call):
            return "invalid intrinsic signature"
        self._redirect(name, type_, [call])
        return ""

    def upgrade_declarations(self, keep: Container[str | int]) -> None:
        """`keep` names those that are used other than by calls, and so must stay as they are."""
        declared = [f for f in self.module.functions if f.name.startswith("llvm.") and f.is_declaration]
        calls: defaultdict[Value, list[Call]] = defaultdict(list)
        for call in instructions(self.module) if declared else ():
            if isinstance(call, Call) and isinstance(call.callee, Function):
                calls[call.callee].append(call)
        for function in declared:
            name, type_ = function.name, function.value_type
            current = _current_form(name, type_)
            is_old = name in _DEBUG_INTRINSICS or current not in (None, (name, type_))
            if (
                is_old
                and name not in keep
                and all(_can_upgrade(name, type_, call) for call in calls[function])
            ):
                self._retired[function] = None
                del self.functions[name]
            elif current == (name, type_):
                _set_attributes(function)
            elif _signature_key(name, type_) in _OLD_SIGNATURES:
                raise Refusal(f"upgrading a faulty use of the old form of '{name}' is not simulated")
        for function in self._retired:  # Only now: two may be about to swap their names.
            self._redirect(function.name, function.value_type, calls[function])
            current = _current_form(function.name, function.value_type)
            if current and current[1] is function.value_type and current[0] in self.functions:
                self.functions[current[0]].calling_convention = function.calling_convention
        self._remove_the_old()

    def _redirect(self, name: str, type_: FunctionType, calls: list[Call]) -> None:
        """Make calls of an intrinsic, as it was written, into what they are today."""
        if name in _DEBUG_INTRINSICS:
            self._dropped |= {call: self._record(_DEBUG_INTRINSICS[name], call) for call in calls}
            return
        new_name, new_type = _current_form(name, type_) or (name, type_)
        if _signature_key(name, type_) in _SIZED_MARKERS:
            self._declare_unused_marker(name, type_)
        elif not calls:
            self._declaration(new_name, new_type)
        for call in calls:
            callee_name = _upgrade_splice(call, new_name) if _is_old_splice(name) else new_name
            if new_type is not type_:
                self._rewrite_arguments(call, _signature_key(name, type_))
                call.function_type = new_type
            if call not in self._dropped:
                call.operands[-1] = self._declaration(callee_name, new_type)

    def _declare_unused_marker(self, name: str, type_: FunctionType) -> None:
        """LLVM 22 leaves behind a marker that is overloaded on the old size. So do we, to print alike."""
        size = type_.params[0]
        name = f"{_signature_key(name, type_)[0]}.{intrinsics.mangled_type(size)}"
        if name not in self.functions:
            self.functions[name] = Function(name, function_type(VOID, [size]))
            self.module.functions.append(self.functions[name])

    def _declaration(self, name: str, type_: FunctionType) -> Function:
        if name not in self.functions:
            self.functions[name] = function = Function(name, type_)
            self.module.functions.append(function)
            _set_attributes(function)
        return self.functions[name]

    def _rewrite_arguments(self, call: Call, key: tuple[str, int]) -> None:
        count, attributes = len(call.args), call.attributes
        is_masked = key[0].startswith("llvm.masked.")
        call.tail, call.attributes = call.tail if is_masked else "", AttributeList()
        if key in _ADDED_ARGUMENTS:
            call.operands[count:count] = _ADDED_ARGUMENTS[key]
        elif key in _SIZED_MARKERS:
            slot = _without_casts(call.operands[1])
            call.operands[:2], call.metadata = [slot], {}
            if not isinstance(slot, Alloca) and _is_removable(call):
                self._dropped[call] = None
        else:
            index, pointers = _ALIGNMENT_ARGUMENTS[key]
            align = splat_integer(call.operands.pop(index))
            if is_masked:
                data = call.operands[0].type if call.type is VOID else call.type
                align, attributes = align or self.module.layout.abi_align(data.scalar), call.attributes
            params = [attributes.param(position) for position in range(count) if position != index]
            for pointer in pointers if align else ():
                params[pointer] = {**params[pointer], "align": align}
            call.attributes = attributes._replace(params=params)

    def _record(self, kind: str, call: Call) -> DebugRecord | None:
        arguments = call.args
        if kind == "value" and len(arguments) == 4 and not is_null(arguments.pop(1)):
            return None  # Nothing today says what the offset said.
        record = DebugRecord("value" if kind == "addr" else kind, None, None, None, call.debug_loc)
        for field, argument in zip(RECORD_FIELDS[record.kind][:-1], arguments, strict=False):
            metadata: Metadata = argument.metadata if isinstance(argument, MetadataValue) else None
            if field in ("location", "address") or isinstance(metadata, MDNode):
                setattr(record, field, metadata)
        if kind == "addr" and record.expression and record.expression.kind == "DIExpression":
            elements = list(record.expression.elements)
            end = len(elements) if fragment(elements) is None else len(elements) - 3
            elements.insert(end, OPERATIONS["DW_OP_deref"])
            record.expression = self.module.nodes.expression(elements)
        return record

    def _remove_the_old(self) -> None:
        self.module.functions = [
            function for function in self.module.functions if function not in self._retired
        ]
        for block in {call.parent for call in self._dropped}:
            kept: list[Instruction] = []
            records: list[DebugRecord] = []
            for instruction in block.instructions:
                records += instruction.records
                if instruction not in self._dropped:
                    instruction.records, records = records, []
                    kept.append(instruction)
                elif record := self._dropped[instruction]:
                    records.append(record)
            block.instructions = kept


def _current_name(name: str) -> str:
    if _is_old_splice(name):
        return "llvm.vector.splice.left"
    old = max((prefix for prefix in _RENAMED if name.startswith(prefix)), key=len, default="")
    return _RENAMED.get(old, "") + name[len(old) :]


def _is_removable(call: Call) -> bool:
    return call.opcode == "call" and call.type is VOID


def _is_old_splice(name: str) -> bool:
    return _OLD_SPLICE.match(name) is not None


def _upgrade_splice(call: Call, name: str) -> str:
    """A negative offset is a splice to the right. Returns the name of the intrinsic to call."""
    offset = splat_integer(call.operands[2]) or 0
    call.operands[2] = ConstantInt(I32, abs(offset))
    call.name = ""  # LLVM loses it too.
    return name.replace(".left", ".right") if offset < 0 else name


def _can_upgrade(name: str, type_: FunctionType, call: Call) -> bool:
    """A call that cannot is left as it was, for the verifier to reject."""
    if name in _DEBUG_INTRINSICS:
        return _is_removable(call)
    if call.function_type is not type_ or _current_form(name, type_) is None:
        return False
    if _is_old_splice(name):
        return isinstance(call.operands[2], ConstantInt)
    place = _ALIGNMENT_ARGUMENTS.get(_signature_key(name, type_))
    align = splat_integer(call.operands[place[0]]) if place else 0
    return align is not None and align >= 0 and align.bit_count() <= 1


def _signature_key(name: str, type_: FunctionType) -> tuple[str, int]:
    intrinsic = intrinsics.lookup(name)
    return intrinsic.name if intrinsic else "", len(type_.params)


def _current_form(name: str, type_: FunctionType) -> tuple[str, FunctionType] | None:
    """Today's name and type for a declaration; None if it is no intrinsic that we know, or does not fit."""
    intrinsic = intrinsics.lookup(_current_name(name))
    if intrinsic is None:
        return None
    key, params = _signature_key(name, type_), list(type_.params)
    params += [argument.type for argument in _ADDED_ARGUMENTS.get(key, ())]
    if key in _SIZED_MARKERS:
        del params[0]
    elif key in _ALIGNMENT_ARGUMENTS and params[_ALIGNMENT_ARGUMENTS[key][0]] is I32:
        del params[_ALIGNMENT_ARGUMENTS[key][0]]
    new_type = function_type(type_.result, params, type_.vararg)
    new_name = intrinsic.mangled_name(new_type)
    return (new_name, new_type) if new_name else None


def _without_casts(pointer: Value) -> Value:
    seen = set()
    while isinstance(pointer, Instruction) and pointer not in seen:
        seen.add(pointer)
        is_cast = pointer.opcode in ("bitcast", "addrspacecast", "getelementptr")
        if is_cast and all(map(is_null, pointer.operands[1:])) and pointer.operands[0].type is pointer.type:
            pointer = pointer.operands[0]
    return pointer


def _set_attributes(function: Function) -> None:
    intrinsic = intrinsics.lookup(function.name)
    if intrinsic:
        texts = intrinsic.attributes(function.value_type)
        params = [_attributes(text, "p") for text in texts.params]
        function.attributes = AttributeList(
            _attributes(texts.function, "f"), _attributes(texts.result, "r"), params
        )


@cache
def _attributes(text: str, position: str) -> Attributes:
    if not text:
        return NO_ATTRIBUTES
    parser = Parser(text, "", Options())
    return read_function_attributes(parser) if position == "f" else read_value_attributes(parser, position)
