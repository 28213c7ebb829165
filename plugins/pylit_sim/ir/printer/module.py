"""Globals and whole modules as text."""

from __future__ import annotations

from collections.abc import Iterator

from pylit_sim.ir import intrinsics
from pylit_sim.ir.module import (
    BasicBlock,
    Comdat,
    Function,
    GlobalAlias,
    GlobalValue,
    GlobalVariable,
    implies_dso_local,
)
from pylit_sim.ir.printer.instructions import InstructionPrinter
from pylit_sim.ir.spelling import identifier, metadata_identifier, quoted
from pylit_sim.ir.values import ConstantExpr

_COMMENT_COLUMN = 50


class Printer(InstructionPrinter):
    """Prints any part of a module with the module's numbering. Make a new one after changing the module."""

    def whole_module(self) -> str:
        module = self.module
        module.require_known_intrinsics()
        comdats = dict.fromkeys(
            value.comdat for value in (*module.functions, *module.variables) if value.comdat
        )
        paragraphs = [
            list(self._header()),
            [f"module asm {quoted(line)}" for line in module.inline_assembly],
            list(self._type_definitions()),
            *([self.comdat(comdat)] for comdat in comdats),
            *(
                list(map(self.global_value, kind))
                for kind in (module.variables, module.aliases, module.ifuncs)
            ),
            *(list(self._function(function)) for function in module.functions),
            [f"attributes #{number} = {{ {text} }}" for text, number in self.attribute_groups.items()],
            list(map(self.named_metadata, module.named_metadata)),
            list(map(self.node, self.numbering.nodes)),
        ]
        return "\n".join("\n".join(lines) + "\n" for lines in paragraphs if lines)

    def _header(self) -> Iterator[str]:
        module = self.module
        if module.identifier and "\n" not in module.identifier:
            yield f"; ModuleID = '{module.identifier}'"
        if module.source_filename:
            yield f"source_filename = {quoted(module.source_filename)}"
        if module.layout.text:
            yield f'target datalayout = "{module.layout.text}"'
        if module.triple:
            yield f"target triple = {quoted(module.triple)}"

    def _type_definitions(self) -> Iterator[str]:
        numbering = self.numbering
        for struct in sorted(numbering.structs, key=lambda struct: struct not in numbering.struct_numbers):
            body = "".join(piece if isinstance(piece, str) else self.type(piece) for piece in struct.body())
            yield f"{self.type(struct)} = type {body}"

    def comdat(self, comdat: Comdat) -> str:
        return f"${identifier(comdat.name)} = comdat {comdat.selection}"

    def named_metadata(self, name: str) -> str:
        nodes = ", ".join(map(self.metadata, self.module.named_metadata[name]))
        return f"!{metadata_identifier(name)} = !{{{nodes}}}"

    def global_value(self, value: GlobalValue) -> str:
        """The whole definition."""
        if isinstance(value, Function):
            return "\n".join(self._function(value))
        words = [self.operand(value), "="]
        if value.is_declaration and value.linkage == "external":
            words.append("external")
        words += (*_linkage_words(value), _thread_local(value.thread_local), value.unnamed_addr)
        rest = self._variable(value) if isinstance(value, GlobalVariable) else self._alias(value)
        return " ".join(filter(None, (*words, rest)))

    def _variable(self, variable: GlobalVariable) -> str:
        space = variable.type.address_space
        words = (
            f"addrspace({space})" if space else "",
            "externally_initialized" if variable.externally_initialized else "",
            "constant" if variable.is_constant else "global",
            self.type(variable.value_type),
            *map(self.operand, variable.constants()),
        )
        clauses = (
            " ".join(filter(None, words)),
            *_string_clauses(variable, "section", "partition", "code_model"),
            *variable.sanitizer_flags,
            *_placement_clauses(variable),
        )
        return ", ".join(clauses) + self.attachments(variable, ", ") + self.group(variable.attributes)

    def _alias(self, alias: GlobalValue) -> str:
        assert isinstance(alias, GlobalAlias)
        target = self.operand(alias.target) if isinstance(alias.target, ConstantExpr) else ""
        if not target.startswith(("bitcast", "getelementptr", "addrspacecast", "inttoptr")):
            target = self.typed(alias.target)
        clauses = (
            f"{alias.keyword} {self.type(alias.value_type)}",
            target,
            *_string_clauses(alias, "partition"),
        )
        return ", ".join(clauses) + self.attachments(alias, ", ")

    def _function(self, function: Function) -> Iterator[str]:
        keywords = {name: value for name, value in function.attributes.function.items() if name[0] != '"'}
        if keywords:
            yield f"; Function Attrs: {self.attributes(keywords)}"
        name = function.name
        if name.startswith("llvm.") and not intrinsics.lookup(name):
            yield "; Unknown intrinsic"
        attachments = self.attachments(function, " ")
        if function.is_declaration:
            yield f"declare{attachments} {self._signature(function)}"
            return
        yield f"define {self._signature(function)}{attachments} {{"
        predecessors = function.predecessors()
        for block in function.blocks:
            if block is not function.blocks[0]:
                yield "\n" + self._block_heading(block, predecessors[block])
            elif block.name:
                yield f"{identifier(block.name)}:"
            for instruction in block.instructions:
                for record in instruction.records:
                    yield "    " + self.record(record)
                yield self.instruction(instruction)
        yield "}"

    def _block_heading(self, block: BasicBlock, predecessors: list[BasicBlock]) -> str:
        names = ", ".join(map(self.operand, reversed(predecessors)))
        label = f"{self.operand(block)[1:]}: ".ljust(_COMMENT_COLUMN)
        return f"{label}; preds = {names}" if names else f"{label}; No predecessors!"

    def _signature(self, function: Function) -> str:
        type_, attributes, space = function.value_type, function.attributes, function.type.address_space
        parameters = []
        for index, argument in enumerate(function.args):
            name = "" if function.is_declaration else self.operand(argument)
            parts = (self.type(argument.type), self.attributes(attributes.param(index)), name)
            parameters.append(" ".join(filter(None, parts)))
        if type_.vararg:
            parameters.append("...")
        words = [
            *_linkage_words(function),
            function.calling_convention,
            self.attributes(attributes.result),
            self.type(type_.result),
            f"{self.operand(function)}({', '.join(parameters)})",
            function.unnamed_addr,
            f"addrspace({space})" if space or self.module.layout.program_address_space else "",
            self.group(attributes.function).strip(),
            *_string_clauses(function, "section", "partition"),
            *_placement_clauses(function),
            *_string_clauses(function, "gc"),
        ]
        for keyword in ("prefix", "prologue", "personality"):
            if constant := getattr(function, keyword):
                words.append(f"{keyword} {self.typed(constant)}")
        return " ".join(filter(None, words))


def _linkage_words(value: GlobalValue) -> tuple[str, ...]:
    says_local = value.dso_local and not implies_dso_local(value.linkage, value.visibility)
    linkage = "" if value.linkage == "external" else value.linkage
    return linkage, "dso_local" if says_local else "", value.visibility, value.dll_storage


def _thread_local(model: str) -> str:
    return model and ("thread_local" if model == "generaldynamic" else f"thread_local({model})")


def _string_clauses(value: GlobalValue, *keywords: str) -> list[str]:
    return [f"{keyword} {quoted(text)}" for keyword in keywords if (text := getattr(value, keyword))]


def _placement_clauses(value: GlobalValue) -> Iterator[str]:
    if value.comdat:
        yield "comdat" if value.comdat.name == value.name else f"comdat(${identifier(value.comdat.name)})"
    if value.align:
        yield f"align {value.align}"
