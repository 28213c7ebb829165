"""The body of a function: blocks, instructions, debug records and attachments."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from pylit_sim.ir.instructions import BINARY, CASTS, RECORD_FIELDS, TERMINATORS, DebugRecord, Instruction
from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.parser.control import ControlParser
from pylit_sim.ir.parser.symbols import Options, Placeholder, Scope, first_key
from pylit_sim.ir.parser.tokens import END, is_attachment
from pylit_sim.ir.parser.values import VECTOR_OPERATIONS
from pylit_sim.ir.types import VOID
from pylit_sim.ir.uses import use_counts
from pylit_sim.ir.values import CompoundConstant, Literal, MetadataValue, Value

_OWN_METHODS = (
    "ret", "br", "switch", "indirectbr", "resume", "unreachable", "landingpad", "catchswitch", "select",
    "phi", "va_arg", "getelementptr", "alloca", "load", "store", "fence", "cmpxchg", "atomicrmw",
)  # fmt: skip
_INSTRUCTIONS: dict[str, Callable[[ControlParser, str], Instruction]] = {
    **{opcode: getattr(ControlParser, opcode) for opcode in _OWN_METHODS},
    **dict.fromkeys(BINARY, ControlParser.binary),
    **dict.fromkeys(CASTS, ControlParser.cast),
    **dict.fromkeys(VECTOR_OPERATIONS, ControlParser.vector_operation),
    **dict.fromkeys(("fneg", "freeze"), ControlParser.unary),
    **dict.fromkeys(("icmp", "fcmp"), ControlParser.compare),
    **dict.fromkeys(("extractvalue", "insertvalue"), ControlParser.member_access),
    **dict.fromkeys(("call", "invoke", "callbr"), ControlParser.call),
    **dict.fromkeys(("tail", "musttail", "notail"), ControlParser.tail_call),
    **dict.fromkeys(("catchret", "cleanupret"), ControlParser.pad_return),
    **dict.fromkeys(("catchpad", "cleanuppad"), ControlParser.pad),
}


class BodyParser(ControlParser):
    def __init__(self, text: str, filename: str, options: Options) -> None:
        super().__init__(text, filename, options)
        # Each `uselistorder`: its value, its number of indexes, and its place.
        self.use_orders: list[tuple[Value, int, int]] = []

    def body(self, scope: Scope) -> None:
        self.expect("{", "in function body")
        if self.peek() in ("}", "uselistorder"):
            raise self.error("function body requires at least one basic block")
        self.scope = scope
        incomplete: list[Instruction] = []
        while self.peek() not in ("}", "uselistorder"):
            self._block_contents(scope, self.define_block(scope), incomplete)
        while not self.accept("}"):
            self.use_list_order()
        self.scope = None
        if scope.undefined:
            for value, _, at in self.use_orders:
                if isinstance(value, Placeholder):
                    raise self.error("value has no uses", at)
            key = first_key(scope.undefined)
            raise self.error(f"use of undefined value '%{key}'", scope.undefined[key])
        for instruction in incomplete:
            self._complete(instruction)
        blocks = {key: value for key, value in scope.values.items() if isinstance(value, BasicBlock)}
        self.blocks_by_key[scope.function] = blocks

    def _block_contents(self, scope: Scope, block: BasicBlock, incomplete: list[Instruction]) -> None:
        tokens = self.tokens
        while True:
            records = self._records() if tokens[self.at] == "#" else ()
            start = self.at
            is_named = tokens[start][0] == "%"
            if is_named:
                self.at += 1
                if not self.accept("="):
                    after = "id" if tokens[start][1:].isdigit() else "name"
                    raise self.error(f"expected '=' after instruction {after}")
            opcode = tokens[self.at]
            parse = _INSTRUCTIONS.get(opcode)
            if parse is None:
                at_end = "found end of file when expecting more instructions"
                raise self.error(at_end if opcode == END else "expected instruction opcode")
            self.at += 1
            instruction = parse(self, opcode)
            if tokens[self.at] == ",":
                self._attachments(instruction)
            instruction.records, instruction.parent = records, block
            block.instructions.append(instruction)
            if instruction.type is not VOID:
                self.define_local(scope, instruction, start, start, "instruction")
            elif is_named:
                raise self.error("instructions returning void cannot have a name", start)
            if scope.used_placeholder:
                scope.used_placeholder = False
                incomplete.append(instruction)
            if opcode in TERMINATORS:
                return

    def _attachments(self, instruction: Instruction) -> None:
        while self.accept(","):
            if self.accept("!dbg"):
                instruction.debug_loc = self.node()
            elif is_attachment(self.peek()):
                kind, node = self.attachment()
                instruction.metadata = {**instruction.metadata, kind: node}
            else:
                raise self.error("expected metadata after comma")

    def _records(self) -> list[DebugRecord]:
        records = []
        while self.peek() == "#":
            self.use_debug_info_form("records", self.at)
            self.at += 1
            kind = self.peek()[4:]
            if kind not in RECORD_FIELDS or not self.peek().startswith("dbg_"):
                raise self.error("expected debug record type here")
            self.at += 1
            record = DebugRecord(kind, None, None, None, None)
            separator = "("
            for field in RECORD_FIELDS[kind]:
                self.expect(separator, message=f"Expected '{separator}' here")
                setattr(record, field, self.metadata() if field in ("location", "address") else self.node())
                separator = ","
            self.expect(")", message="Expected ')' here")
            records.append(record)
        return records

    def _complete(self, instruction: Instruction) -> None:
        """Put definitions in the place of the placeholders that an instruction was read with."""
        instruction.operands = [_defined(operand) for operand in instruction.operands]
        for operand in instruction.operands:
            if isinstance(operand, MetadataValue):
                operand.metadata = self._defined_metadata(operand.metadata)
        for record in instruction.records:
            record.location = self._defined_metadata(record.location)
            record.address = self._defined_metadata(record.address)

    def _defined_metadata(self, metadata: Metadata) -> Metadata:
        if isinstance(metadata, MDNode) and metadata.kind == "DIArgList":
            return self.nodes.arg_list(map(_defined, metadata.elements))
        return _defined(metadata) if isinstance(metadata, Value) else metadata

    def use_list_order(self) -> None:
        start = self.at
        self.expect("uselistorder", message="expected uselistorder directive")
        value = self.typed_value()
        self.expect(",", message="expected comma in uselistorder directive")
        self.use_orders.append((value, self.permutation_size(), start))

    def permutation_size(self) -> int:
        start = self.at
        self.expect("{", "here")
        if self.peek() == "}":
            raise self.error("expected non-empty list of uselistorder indexes")
        indexes = self.separated(self.unsigned)
        self.expect("}", "here")
        if len(indexes) < 2:
            raise self.error("expected >= 2 uselistorder indexes", start)
        if sorted(indexes) != list(range(len(indexes))):
            raise self.error("expected distinct uselistorder indexes in range [0, size)", start)
        if sorted(indexes) == indexes:
            raise self.error("expected uselistorder indexes to change the order", start)
        return len(indexes)

    def check_use_list_orders(self) -> None:
        """The model keeps no order of uses, so a directive is checked and then dropped."""
        counts = use_counts(self.module) if self.use_orders else Counter()
        for value, size, at in self.use_orders:
            if isinstance(value, Literal) and not isinstance(value, CompoundConstant):
                continue
            if counts[value] < 2:
                raise self.error("value only has one use" if counts[value] else "value has no uses", at)
            if counts[value] != size:
                raise self.error(f"wrong number of indexes, expected {counts[value]}", at)


def _defined(value: Value) -> Value:
    return value.definition if isinstance(value, Placeholder) else value
