"""A whole module: its header, its entities, and what can be settled only once they are all read."""

from __future__ import annotations

from collections import defaultdict

from pylit_sim.ir.instructions import Call
from pylit_sim.ir.layout import DataLayout
from pylit_sim.ir.layout_spec import LayoutError
from pylit_sim.ir.metadata import MDNode
from pylit_sim.ir.module import Function, GlobalVariable, Module
from pylit_sim.ir.parser.globals import GlobalParser
from pylit_sim.ir.parser.symbols import Key, first_key
from pylit_sim.ir.parser.tokens import END, is_attachment
from pylit_sim.ir.triples import default_layout
from pylit_sim.ir.types import I8, FunctionType
from pylit_sim.ir.upgrade.intrinsics import IntrinsicUpgrader
from pylit_sim.ir.uses import drop_optional_uses, instructions, replace_root_nodes
from pylit_sim.ir.values import Value

_SUMMARY_KINDS = ("gv", "module", "typeid", "flags", "blockcount")


class ModuleParser(GlobalParser):
    def parse(self) -> Module:
        if self.text.startswith("\xef\xbb\xbf"):
            raise self.error("expected top-level entity, but the file starts with a byte order mark")
        self._header()
        while self.peek() != END:
            self._entity()
        self.resolve_groups()
        self._move_function_alignments()
        self._resolve_block_addresses()
        upgrader = IntrinsicUpgrader(self.module)
        self._declare_undefined_globals(upgrader)
        self._check_references()
        self.check_use_list_orders()
        self.find_repeated_members()
        if self.duplicates:
            replace_root_nodes(self.module, self.nodes.merge(self.duplicates, self.distinct_nodes))
        upgrader.upgrade_declarations(keep=self.not_only_called)
        return self.module

    def _header(self) -> None:
        module, layout, layout_at = self.module, "", 0
        while keyword := self.accept_any(("source_filename", "target")):
            if keyword == "target":
                keyword += " " + self.expect_any(("triple", "datalayout"), "unknown target property")
            self.expect("=", f"after {keyword}")
            if keyword == "source_filename":
                module.source_filename = self.string()
            elif keyword == "target triple":
                module.triple = self.string()
            else:
                layout_at, layout = self.at, self.string()
        module.triple = self.options.triple or module.triple
        layout = self.options.data_layout or layout
        if not layout and self.options.infer_layout:
            layout = default_layout(module.triple)
        try:
            module.layout = DataLayout(layout)
        except LayoutError as fault:
            raise self.error(str(fault), layout_at) from None

    def _entity(self) -> None:
        token = self.peek()
        sigil = token[0] if len(token) > 1 or token == "!" else ""
        if sigil == "!":
            self.named_metadata() if is_attachment(token) else self.node_definition()
        elif token in ("define", "declare"):
            self.function()
        elif sigil == "@":
            self.global_definition()
        elif sigil == "%":
            self.type_definition()
        elif sigil == "$":
            self.comdat_definition()
        elif sigil == "^":
            self._summary_entry()
        elif token == "attributes":
            self.attribute_group()
        elif token == "uselistorder":
            self.use_list_order()
        elif token == "uselistorder_bb":
            self._block_use_list_order()
        else:
            self.expect("module", message="expected top-level entity")
            self.expect("asm", message="expected 'module asm'")
            if text := self.string():
                self.module.inline_assembly += text.removesuffix("\n").split("\n")

    def _summary_entry(self) -> None:
        if not self.options.skip_summaries:
            raise self.refusal("a ThinLTO summary")
        self.at += 1
        self.expect("=", "here")
        kind = self.peek().removesuffix(":")
        if kind not in _SUMMARY_KINDS:
            kinds = "'gv', 'module', 'typeid', 'flags' or 'blockcount'"
            raise self.error(f"Expected {kinds} at the start of summary entry")
        if self.take() == kind:
            self.expect(":", "at start of summary entry")
        if kind in ("flags", "blockcount"):
            self.unsigned(64)
            return
        self.expect("(", "at start of summary entry")
        depth = 1
        while depth:
            if self.peek() == END:
                raise self.error("found end of file while parsing summary entry")
            depth += {"(": 1, ")": -1}.get(self.take(), 0)

    def _block_use_list_order(self) -> None:
        start = self.at
        self.at += 1
        key = self.sigil_name("@", "expected function name in uselistorder_bb")
        self.expect(",", message="expected comma in uselistorder_bb directive")
        label = self.sigil_name("%", "expected basic block name in uselistorder_bb")
        self.expect(",", message="expected comma in uselistorder_bb directive")
        size = self.permutation_size()
        function = self.globals.get(key)
        if function is None or key in self.undefined_globals:
            raise self.error("invalid function forward reference in uselistorder_bb", start + 1)
        if not isinstance(function, Function):
            raise self.error("expected function name in uselistorder_bb", start + 1)
        if function.is_declaration:
            raise self.error("invalid declaration in uselistorder_bb", start + 1)
        if isinstance(label, int):
            raise self.error("invalid numeric label in uselistorder_bb", start + 3)
        block = self.blocks_by_key[function].get(label)
        if block is None:
            is_value = any(value.name == label for value in (*function.args, *function.instructions()))
            raise self.error(
                f"{'expected' if is_value else 'invalid'} basic block in uselistorder_bb", start + 3
            )
        self.use_orders.append((block, size, start))

    def _move_function_alignments(self) -> None:
        """`align` may be written among a function's attributes, but is a property of its own."""
        for function in self.module.functions:
            if "align" in function.attributes.function:
                attributes = dict(function.attributes.function)
                function.align = attributes.pop("align")
                function.attributes = function.attributes._replace(function=attributes)

    def _resolve_block_addresses(self) -> None:
        for (key, label), (address, at) in self.block_addresses.items():
            function = self.globals.get(key)
            if not isinstance(function, Function):
                raise self.error("expected function name in blockaddress", at)
            if function.is_declaration:
                raise self.error("cannot take blockaddress inside a declaration", at)
            if label not in self.blocks_by_key[function]:
                raise self.error(f"use of undefined value '%{label}'", at + 2)
            if address.type is not function.type:
                mismatch = f"got type '{function.type}' but expected '{address.type}'"
                raise self.error(f"constant expression type mismatch: {mismatch}", at - 2)
            address.function, address.block = function, self.blocks_by_key[function][label]
            address.block.address = address

    def _declare_undefined_globals(self, upgrader: IntrinsicUpgrader) -> None:
        """An intrinsic needs no declaration. Nor does any other global, if the module may be incomplete."""
        if not self.undefined_globals:
            return
        calls: defaultdict[Value, list[Call]] = defaultdict(list)
        for instruction in instructions(self.module):
            if isinstance(instruction, Call):
                calls[instruction.callee].append(instruction)
        for name in sorted(key for key in self.undefined_globals if isinstance(key, str)):
            if name.startswith("llvm."):
                self._declare_intrinsic(upgrader, name, calls[self.globals[name]])
            elif self.options.allow_incomplete:
                self._declare_missing(name, {call.function_type for call in calls[self.globals[name]]})

    def _declare_intrinsic(self, upgrader: IntrinsicUpgrader, name: str, calls: list[Call]) -> None:
        at = self.undefined_globals.pop(name)
        if name in self.not_only_called:
            raise self.error("intrinsic can only be used as callee", at)
        for call in reversed(calls):
            if fault := upgrader.declare(name, call):
                raise self.error(fault, at)

    def _declare_missing(self, name: str, call_types: set[FunctionType]) -> None:
        if len(call_types) == 1 and name not in self.not_only_called:
            self.module.functions.append(self.define_global(name, Function, call_types.pop(), 0))
        else:
            self.module.variables.append(self.define_global(name, GlobalVariable, I8, 0))

    def _check_references(self) -> None:
        if self.options.allow_incomplete:
            self._drop_undefined_metadata()
        self._check_defined(self.undefined_types, "type '%{}'", "type named '{}'")
        self._check_defined(self.undefined_comdats, "comdat '${}'")
        self._check_defined(self.undefined_globals, "value '@{}'")
        self._check_defined(self.undefined_nodes, "metadata '!{}'")
        for target, at in self.function_references:
            if not isinstance(target.value_type, FunctionType):
                raise self.error(
                    "expected a function, alias to function, or ifunc in dso_local_equivalent", at
                )

    def _check_defined(self, undefined: dict[Key, int], form: str, named_form: str = "") -> None:
        if undefined:
            key = first_key(undefined)
            form = named_form if named_form and isinstance(key, str) else form
            raise self.error(f"use of undefined {form.format(key)}", undefined[key], inset="!" in form)

    def _drop_undefined_metadata(self) -> None:
        """Forget the undefined nodes that only attachments and hints use."""
        missing = {self.numbered_nodes[number] for number in self.undefined_nodes}
        drop_optional_uses(self.module, missing)
        used: set[object] = {operand for node in self.numbered_nodes.values() for operand in node.operands()}

        def note_use(node: MDNode) -> MDNode:
            used.add(node)
            return node

        replace_root_nodes(self.module, note_use)
        for number in [number for number in self.undefined_nodes if self.numbered_nodes[number] not in used]:
            del self.undefined_nodes[number]
