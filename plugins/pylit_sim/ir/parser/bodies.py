"""The body of a function: blocks, instructions, debug records and attachments."""

from __future__ import annotations

from collections import Counter

from pylit_sim.ir.instructions import RECORD_FIELDS, TERMINATORS, DebugRecord, Instruction
from pylit_sim.ir.metadata import MDNode, Metadata
from pylit_sim.ir.module import BasicBlock
from pylit_sim.ir.parser import control, memory, operations
from pylit_sim.ir.parser.control import use_debug_info_form
from pylit_sim.ir.parser.metadata import read_attachment, read_metadata, read_node
from pylit_sim.ir.parser.state import Parser, Placeholder, Scope, UseOrder
from pylit_sim.ir.parser.symbols import define_block, define_local, first_key
from pylit_sim.ir.parser.tokens import END, is_attachment
from pylit_sim.ir.parser.values import read_typed_value
from pylit_sim.ir.types import VOID
from pylit_sim.ir.uses import use_counts
from pylit_sim.ir.values import CompoundConstant, Literal, MetadataValue, Value

_INSTRUCTIONS = operations.READERS | memory.READERS | control.READERS


def read_body(parser: Parser, scope: Scope) -> None:
    parser.expect("{", "in function body")
    if parser.peek() in ("}", "uselistorder"):
        raise parser.error("function body requires at least one basic block")
    parser.scope = scope
    incomplete: list[Instruction] = []
    while parser.peek() not in ("}", "uselistorder"):
        _block_contents(parser, scope, define_block(parser, scope), incomplete)
    while not parser.accept("}"):
        read_use_list_order(parser)
    parser.scope = None
    if scope.undefined:
        for value, _, at in parser.use_orders:
            if isinstance(value, Placeholder):
                raise parser.error("value has no uses", at)
        key = first_key(scope.undefined)
        raise parser.error(f"use of undefined value '%{key}'", scope.undefined[key])
    for instruction in incomplete:
        _complete(parser, instruction)
    blocks = {key: value for key, value in scope.values.items() if isinstance(value, BasicBlock)}
    parser.globals.blocks[scope.function] = blocks


def _block_contents(parser: Parser, scope: Scope, block: BasicBlock, incomplete: list[Instruction]) -> None:
    tokens = parser.tokens
    while True:
        records = _records(parser) if tokens[parser.at] == "#" else ()
        start = parser.at
        is_named = tokens[start][0] == "%"
        if is_named:
            parser.at += 1
            if not parser.accept("="):
                after = "id" if tokens[start][1:].isdigit() else "name"
                raise parser.error(f"expected '=' after instruction {after}")
        opcode = tokens[parser.at]
        parse = _INSTRUCTIONS.get(opcode)
        if parse is None:
            at_end = "found end of file when expecting more instructions"
            raise parser.error(at_end if opcode == END else "expected instruction opcode")
        parser.at += 1
        instruction = parse(parser, opcode)
        if tokens[parser.at] == ",":
            _attachments(parser, instruction)
        instruction.records, instruction.parent = records, block
        block.instructions.append(instruction)
        if instruction.type is not VOID:
            define_local(parser, scope, instruction, start, start, "instruction")
        elif is_named:
            raise parser.error("instructions returning void cannot have a name", start)
        if scope.used_placeholder:
            scope.used_placeholder = False
            incomplete.append(instruction)
        if opcode in TERMINATORS:
            return


def _attachments(parser: Parser, instruction: Instruction) -> None:
    while parser.accept(","):
        if parser.accept("!dbg"):
            instruction.debug_loc = read_node(parser)
        elif is_attachment(parser.peek()):
            kind, node = read_attachment(parser)
            instruction.metadata = {**instruction.metadata, kind: node}
        else:
            raise parser.error("expected metadata after comma")


def _records(parser: Parser) -> list[DebugRecord]:
    records = []
    while parser.peek() == "#":
        use_debug_info_form(parser, "records", parser.at)
        parser.at += 1
        kind = parser.peek()[4:]
        if kind not in RECORD_FIELDS or not parser.peek().startswith("dbg_"):
            raise parser.error("expected debug record type here")
        parser.at += 1
        record = DebugRecord(kind, None, None, None, None)
        separator = "("
        for field in RECORD_FIELDS[kind]:
            parser.expect(separator, message=f"Expected '{separator}' here")
            setattr(
                record,
                field,
                read_metadata(parser) if field in ("location", "address") else read_node(parser),
            )
            separator = ","
        parser.expect(")", message="Expected ')' here")
        records.append(record)
    return records


def _complete(parser: Parser, instruction: Instruction) -> None:
    """Put definitions in the place of the placeholders that an instruction was read with."""
    instruction.operands = [_defined(operand) for operand in instruction.operands]
    for operand in instruction.operands:
        if isinstance(operand, MetadataValue):
            operand.metadata = _defined_metadata(parser, operand.metadata)
    for record in instruction.records:
        record.location = _defined_metadata(parser, record.location)
        record.address = _defined_metadata(parser, record.address)


def _defined_metadata(parser: Parser, metadata: Metadata) -> Metadata:
    if isinstance(metadata, MDNode) and metadata.kind == "DIArgList":
        return parser.module.nodes.arg_list(map(_defined, metadata.elements))
    return _defined(metadata) if isinstance(metadata, Value) else metadata


def read_use_list_order(parser: Parser) -> None:
    start = parser.at
    parser.expect("uselistorder", message="expected uselistorder directive")
    value = read_typed_value(parser)
    parser.expect(",", message="expected comma in uselistorder directive")
    parser.use_orders.append(UseOrder(value, read_permutation_size(parser), start))


def read_permutation_size(parser: Parser) -> int:
    start = parser.at
    parser.expect("{", "here")
    if parser.peek() == "}":
        raise parser.error("expected non-empty list of uselistorder indexes")
    indexes = parser.separated(Parser.unsigned)
    parser.expect("}", "here")
    if len(indexes) < 2:
        raise parser.error("expected >= 2 uselistorder indexes", start)
    if sorted(indexes) != list(range(len(indexes))):
        raise parser.error("expected distinct uselistorder indexes in range [0, size)", start)
    if sorted(indexes) == indexes:
        raise parser.error("expected uselistorder indexes to change the order", start)
    return len(indexes)


def check_use_list_orders(parser: Parser) -> None:
    """The model keeps no order of uses, so a directive is checked and then dropped."""
    counts = use_counts(parser.module) if parser.use_orders else Counter()
    for value, size, at in parser.use_orders:
        if isinstance(value, Literal) and not isinstance(value, CompoundConstant):
            continue
        if counts[value] < 2:
            raise parser.error("value only has one use" if counts[value] else "value has no uses", at)
        if counts[value] != size:
            raise parser.error(f"wrong number of indexes, expected {counts[value]}", at)


def _defined(value: Value) -> Value:
    return value.definition if isinstance(value, Placeholder) else value
