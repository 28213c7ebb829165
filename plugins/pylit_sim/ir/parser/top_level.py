"""A whole module: its header, its entities, and what can be settled only once they are all read."""

from __future__ import annotations

from collections import defaultdict

from pylit_sim.ir.instructions import Call
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.layout_spec import LayoutError
from pylit_sim.ir.module import Function, GlobalVariable, Module
from pylit_sim.ir.parser.attributes import read_attribute_group, resolve_groups
from pylit_sim.ir.parser.bodies import check_use_list_orders, read_permutation_size, read_use_list_order
from pylit_sim.ir.parser.globals import read_comdat_definition, read_function, read_global_definition
from pylit_sim.ir.parser.metadata import find_repeated_members, read_named_metadata, read_node_definition
from pylit_sim.ir.parser.state import Key, Parser, UseOrder
from pylit_sim.ir.parser.symbols import define_global, first_key
from pylit_sim.ir.parser.tokens import END, is_attachment
from pylit_sim.ir.parser.types import read_type_definition
from pylit_sim.ir.parser.values import read_sigil_name
from pylit_sim.ir.target_layouts import default_layout
from pylit_sim.ir.types import I8, FunctionType
from pylit_sim.ir.upgrade.intrinsics import IntrinsicUpgrader
from pylit_sim.ir.uses import drop_optional_uses, instructions, replace_root_nodes, root_nodes
from pylit_sim.ir.values import Value

_SUMMARY_KINDS = ("gv", "module", "typeid", "flags", "blockcount")


def read_module(parser: Parser) -> Module:
    if parser.text.startswith("\xef\xbb\xbf"):
        raise parser.error("expected top-level entity, but the file starts with a byte order mark")
    _header(parser)
    while parser.peek() != END:
        _entity(parser)
    resolve_groups(parser)
    _move_function_alignments(parser)
    _resolve_block_addresses(parser)
    upgrader = IntrinsicUpgrader(parser.module)
    _declare_undefined_globals(parser, upgrader)
    _check_references(parser)
    check_use_list_orders(parser)
    find_repeated_members(parser)
    if parser.nodes.duplicates:
        replace_root_nodes(
            parser.module, parser.module.nodes.merge(parser.nodes.duplicates, parser.nodes.distinct)
        )
    upgrader.upgrade_declarations(keep=parser.globals.not_only_called)
    return parser.module


def _header(parser: Parser) -> None:
    module, layout, layout_at = parser.module, "", 0
    while keyword := parser.accept_any(("source_filename", "target")):
        if keyword == "target":
            keyword += " " + parser.expect_any(("triple", "datalayout"), "unknown target property")
        parser.expect("=", f"after {keyword}")
        if keyword == "source_filename":
            module.source_filename = parser.string()
        elif keyword == "target triple":
            module.triple = parser.string()
        else:
            layout_at, layout = parser.at, parser.string()
    module.triple = parser.options.triple or module.triple
    layout = parser.options.data_layout or layout
    if not layout and parser.options.infer_layout:
        layout = default_layout(module.triple)
    try:
        module.layout = DataLayout(layout)
    except LayoutError as fault:
        raise parser.error(str(fault), layout_at) from None


def _entity(parser: Parser) -> None:
    token = parser.peek()
    sigil = token[0] if len(token) > 1 or token == "!" else ""
    if is_attachment(token):
        read_named_metadata(parser)
    elif sigil == "!":
        read_node_definition(parser)
    elif token in ("define", "declare"):
        read_function(parser)
    elif sigil == "@":
        read_global_definition(parser)
    elif sigil == "%":
        read_type_definition(parser)
    elif sigil == "$":
        read_comdat_definition(parser)
    elif sigil == "^":
        _summary_entry(parser)
    elif token == "attributes":
        read_attribute_group(parser)
    elif token == "uselistorder":
        read_use_list_order(parser)
    elif token == "uselistorder_bb":
        _block_use_list_order(parser)
    else:
        parser.expect("module", message="expected top-level entity")
        parser.expect("asm", message="expected 'module asm'")
        if text := parser.string():
            parser.module.inline_assembly += text.removesuffix("\n").split("\n")


def _summary_entry(parser: Parser) -> None:
    if not parser.options.skip_summaries:
        raise parser.refusal("a ThinLTO summary")
    parser.at += 1
    parser.expect("=", "here")
    kind = parser.peek().removesuffix(":")
    if kind not in _SUMMARY_KINDS:
        kinds = "'gv', 'module', 'typeid', 'flags' or 'blockcount'"
        raise parser.error(f"Expected {kinds} at the start of summary entry")
    if parser.take() == kind:
        parser.expect(":", "at start of summary entry")
    if kind in ("flags", "blockcount"):
        parser.unsigned(64)
    else:
        _skip_summary_fields(parser)
    # LLVM goes on reading labels as it does inside a summary, and fails on them.
    if parser.peek()[0] != "^" and any(token.endswith(":") for token in parser.tokens[parser.at :]):
        raise parser.refusal("a label or a field after a ThinLTO summary")


def _skip_summary_fields(parser: Parser) -> None:
    parser.expect("(", "at start of summary entry")
    depth = 1
    while depth:
        if parser.peek() == END:
            raise parser.error("found end of file while parsing summary entry")
        depth += {"(": 1, ")": -1}.get(parser.take(), 0)


def _block_use_list_order(parser: Parser) -> None:
    start = parser.at
    parser.at += 1
    key = read_sigil_name(parser, "@", "expected function name in uselistorder_bb")
    parser.expect(",", message="expected comma in uselistorder_bb directive")
    label = read_sigil_name(parser, "%", "expected basic block name in uselistorder_bb")
    parser.expect(",", message="expected comma in uselistorder_bb directive")
    size = read_permutation_size(parser)
    function = parser.globals.by_key.get(key)
    if function is None or key in parser.globals.undefined:
        raise parser.error("invalid function forward reference in uselistorder_bb", start + 1)
    if not isinstance(function, Function):
        raise parser.error("expected function name in uselistorder_bb", start + 1)
    if function.is_declaration:
        raise parser.error("invalid declaration in uselistorder_bb", start + 1)
    if isinstance(label, int):
        raise parser.error("invalid numeric label in uselistorder_bb", start + 3)
    block = parser.globals.blocks[function].get(label)
    if block is None:
        is_value = any(value.name == label for value in (*function.args, *function.instructions()))
        raise parser.error(
            f"{'expected' if is_value else 'invalid'} basic block in uselistorder_bb", start + 3
        )
    parser.use_orders.append(UseOrder(block, size, start))


def _move_function_alignments(parser: Parser) -> None:
    """`align` may be written among a function's attributes, but is a property of its own."""
    for function in parser.module.functions:
        if "align" in function.attributes.function:
            attributes = dict(function.attributes.function)
            function.align = attributes.pop("align")
            function.attributes = function.attributes._replace(function=attributes)


def _resolve_block_addresses(parser: Parser) -> None:
    for (key, label), (address, at) in parser.globals.block_addresses.items():
        function = parser.globals.by_key.get(key)
        if not isinstance(function, Function):
            raise parser.error("expected function name in blockaddress", at)
        if function.is_declaration:
            raise parser.error("cannot take blockaddress inside a declaration", at)
        if label not in parser.globals.blocks[function]:
            raise parser.error(f"use of undefined value '%{label}'", at + 2)
        if address.type is not function.type:
            mismatch = f"got type '{function.type}' but expected '{address.type}'"
            raise parser.error(f"constant expression type mismatch: {mismatch}", at - 2)
        address.function, address.block = function, parser.globals.blocks[function][label]
        address.block.address = address


def _declare_undefined_globals(parser: Parser, upgrader: IntrinsicUpgrader) -> None:
    """An intrinsic needs no declaration. Nor does any other global, if the module may be incomplete."""
    if not parser.globals.undefined:
        return
    calls: defaultdict[Value, list[Call]] = defaultdict(list)
    for instruction in instructions(parser.module):
        if isinstance(instruction, Call):
            calls[instruction.callee].append(instruction)
    for name in sorted(key for key in parser.globals.undefined if isinstance(key, str)):
        if name.startswith("llvm."):
            _declare_intrinsic(parser, upgrader, name, calls[parser.globals.by_key[name]])
        elif parser.options.allow_incomplete:
            _declare_missing(parser, name, calls[parser.globals.by_key[name]])


def _declare_intrinsic(parser: Parser, upgrader: IntrinsicUpgrader, name: str, calls: list[Call]) -> None:
    at = parser.globals.undefined.pop(name)
    if name in parser.globals.not_only_called:
        raise parser.error("intrinsic can only be used as callee", at)
    for call in reversed(calls):
        if fault := upgrader.declare(name, call):
            raise parser.error(fault, at)


def _declare_missing(parser: Parser, name: str, calls: list[Call]) -> None:
    call_types = {call.function_type for call in calls}
    variable = define_global(parser, name, GlobalVariable, I8, 0)
    if len(call_types) == 1 and name not in parser.globals.not_only_called:
        function = Function(name, call_types.pop(), variable.type.address_space)
        parser.module.functions.append(function)
        for call in calls:
            call.operands[-1] = function
    else:
        parser.module.variables.append(variable)


def _check_references(parser: Parser) -> None:
    if parser.options.allow_incomplete:
        _drop_undefined_metadata(parser)
    _check_defined(parser, parser.types.undefined, "type '%{}'", "type named '{}'")
    _check_defined(parser, parser.globals.undefined_comdats, "comdat '${}'")
    _check_defined(parser, parser.globals.undefined, "value '@{}'")
    _check_defined(parser, parser.nodes.undefined, "metadata '!{}'")
    for target, at in parser.globals.local_equivalents:
        if not isinstance(target.value_type, FunctionType):
            raise parser.error("expected a function, alias to function, or ifunc in dso_local_equivalent", at)


def _check_defined(parser: Parser, undefined: dict[Key, int], form: str, named_form: str = "") -> None:
    if undefined:
        key = first_key(undefined)
        form = named_form if named_form and isinstance(key, str) else form
        raise parser.error(
            f"use of undefined {form.format(key)}", undefined[key], inset=1 if "!" in form else 0
        )


def _drop_undefined_metadata(parser: Parser) -> None:
    """Forget the undefined nodes that only attachments and hints use."""
    missing = {parser.nodes.numbered[number] for number in parser.nodes.undefined}
    drop_optional_uses(parser.module, missing)
    used: set[object] = {operand for node in parser.nodes.numbered.values() for operand in node.operands()}
    used.update(root_nodes(parser.module))
    for number in [number for number in parser.nodes.undefined if parser.nodes.numbered[number] not in used]:
        del parser.nodes.undefined[number]
