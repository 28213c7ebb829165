"""A .mir file: YAML documents, of which the first may be an IR module and the rest are functions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from io import BytesIO, TextIOWrapper
from typing import NamedTuple

import yaml

from pylit import Refusal
from pylit_sim.mir.checks import check_function
from pylit_sim.mir.model import Function, Position
from pylit_sim.mir.parser import BodyParser
from pylit_sim.mir.pointers import EmbeddedModule
from pylit_sim.mir.printer import body_lines
from pylit_sim.mir.subtargets import find_subtarget

MAX_NESTING = 16
_BOOLEAN_KEYS = """
    exposesReturnsTwice legalized regBankSelected selected failedISel tracksRegLiveness hasWinCFI noPhis isSSA
    noVRegs hasFakeUses callsEHReturn callsUnwindInit hasEHContTarget hasEHScopes hasEHFunclets isOutlined
    debugInstrRef failsVerification tracksDebugUserValues
"""
_KEYS = f"""{_BOOLEAN_KEYS}
    name alignment registers liveins calleeSavedRegisters frameInfo fixedStack stack entry_values callSites
    debugValueSubstitutions constants machineFunctionInfo jumpTable machineMetadataNodes calledGlobals body
"""
_BOOLEANS = ("true", "false", "yes", "no", "on", "off", "y", "n")


class _Document(NamedTuple):
    root: yaml.Node
    start: Position
    lines: list[str]

    def position(self, node: yaml.Node) -> Position:
        return self.start._replace(
            line=self.start.line + node.start_mark.line, column=node.start_mark.column + 1
        )

    def block_start(self, node: yaml.Node) -> Position:
        """Where the text of a `|` block begins."""
        first = next((line for line in self.lines[node.start_mark.line + 1 :] if line.strip()), "")
        return Position(
            self.start.filename, self.position(node).line + 1, len(first) - len(first.lstrip()) + 1
        )

    def mapping(self, node: yaml.Node) -> dict[str, yaml.Node]:
        if not isinstance(node, yaml.MappingNode):
            raise self.position(node).error("not a mapping")
        found: dict[str, yaml.Node] = {}
        for key, value in node.value:
            if found.setdefault(self.text(key), value) is not value:
                raise self.position(key).error(f"duplicated mapping key '{key.value}'")
        return found

    def text(self, node: yaml.Node | None) -> str:
        if node is not None and not isinstance(node, yaml.ScalarNode):
            raise self.position(node).error("expected a scalar")
        return str(node.value) if node else ""

    def items(self, node: yaml.Node | None) -> list[dict[str, yaml.Node]]:
        if node is None or not node.value:
            return []
        if not isinstance(node, yaml.SequenceNode):
            raise self.position(node).error("not a sequence")
        return [self.mapping(item) for item in node.value]


def _documents(text: str, filename: str) -> Iterator[_Document]:
    """Cut at the markers first, since LLVM needs no `---` after a `...` and PyYAML does."""
    line = 1
    for piece in re.split(r"^(?=---(?:\s|$))|^\.\.\.(?=\s|$)", text, flags=re.MULTILINE):
        start = Position(filename, line)
        line += piece.count("\n")
        try:
            _limit_nesting(piece, start)
            root = yaml.compose(piece, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark
            where = start._replace(line=start.line + mark.line, column=mark.column + 1) if mark else start
            raise where.error(str(error.problem)) from None
        except yaml.reader.ReaderError as error:
            where = start._replace(line=start.line + piece.count("\n", 0, error.position))
            raise where.error(f"the character {error.character:#x} is not allowed in YAML") from None
        if root is not None and root.value:
            yield _Document(root, start, piece.split("\n"))


def _limit_nesting(piece: str, start: Position) -> None:
    depth = 0
    for event in yaml.parse(piece, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > MAX_NESTING or isinstance(event, yaml.AliasEvent):
            raise start.error(f"a document may have no YAML alias, and at most {MAX_NESTING} levels")


class MirFile:
    def __init__(
        self, source: bytes, filename: str, triple: str, cpu: str, features: Sequence[str], stands_in: bool
    ) -> None:
        documents = list(_documents(TextIOWrapper(BytesIO(source), "utf-8-sig", "replace").read(), filename))
        self._has_module = bool(documents) and getattr(documents[0].root, "style", None) == "|"
        if self._has_module:
            first = documents.pop(0)
            self._module = EmbeddedModule(first.root.value, first.block_start(first.root), stands_in)
        else:
            self._module = EmbeddedModule("", Position(filename, 1))
        self._triple, self._cpu, self._features = triple or self._module.module.triple, cpu, features
        find_subtarget(self._triple, cpu, features)
        self.functions: dict[str, Function] = {}
        self._properties: dict[str, list[str]] = {}
        for document in documents:
            self._read_function(document)

    def _new_function(self, name: str, position: Position) -> Function:
        if name in self.functions:
            raise position.error(f"redefinition of machine function '{name}'")
        cpu, features = self._cpu, list(self._features)
        if self._has_module:
            if name not in self._module.functions:
                raise position.error(f"function '{name}' isn't defined in the provided LLVM IR")
            attributes = self._module.functions[name].attributes.function
            if "optnone" in attributes:
                raise Refusal("optnone functions in machine IR are not simulated")
            cpu = str(attributes.get('"target-cpu"', cpu))
            features = str(attributes.get('"target-features"', "")).split(",") + features
        return Function(name, find_subtarget(self._triple, cpu, features))

    def _read_function(self, document: _Document) -> None:
        keys = document.mapping(document.root)
        position = document.position(document.root)
        for key in keys.keys() - _KEYS.split():
            raise document.position(keys[key]).error(f"unknown key '{key}'")
        for key in _BOOLEAN_KEYS.split():
            if key in keys and document.text(keys[key]).lower() not in _BOOLEANS:
                raise document.position(keys[key]).error("invalid boolean")
        if "name" not in keys:
            raise position.error("missing required key 'name'")
        function = self._new_function(document.text(keys["name"]), position)
        parser = BodyParser(function, self._module)
        for item in document.items(keys.pop("registers", None)):
            number, register_class = (document.text(item.get(key)) for key in ("id", "class"))
            if not (number.isdigit() and register_class):
                raise position.error("a register needs an 'id' and a 'class'")
            parser.declare(number, register_class, document.position(item["id"]))
        for item in document.items(keys.get("liveins")):
            if name := document.text(item.get("virtual-reg")):
                item["virtual-reg"].value = str(parser.declare(name.removeprefix("%"), "", position))
        if body := keys.pop("body", None):
            parser.parse(document.text(body), document.block_start(body))
        check_function(function, document.text(keys.get("tracksRegLiveness")) == "true")
        self.functions[function.name] = function
        self._properties[function.name] = [
            line for key, node in keys.items() for line in _yaml_lines(key, node)
        ]

    def text(self) -> str:
        lines = []
        if self._has_module:
            lines += ["--- |", *(f"  {line}" for line in _without_comments(self._module.text)), "..."]
        for name, function in self.functions.items():
            lines += [
                "---",
                *self._properties[name],
                "registers:" if function.registers else "registers:       []",
            ]
            lines += [
                f"  - {{ id: {register.number}, class: {register.register_class},"
                " preferred-register: '', flags: [  ] }"
                for register in function.registers
                if not register.name
            ]
            lines += ["body:             |", *(f"  {line}" for line in body_lines(function)), "..."]
        return "".join(f"{line}\n" for line in lines)


def _without_comments(module: str) -> Iterator[str]:
    """A CHECK line that was echoed would match itself."""
    return (re.sub(r'("[^"]*")|\s*;.*', r"\1", line) for line in module.removesuffix("\n").split("\n"))


def _yaml_lines(key: str, node: yaml.Node) -> Iterator[str]:
    if isinstance(node, yaml.ScalarNode) or getattr(node, "flow_style", False):
        yield f"{key + ':':16} {_flow(node)}"
        return
    yield f"{key}:"
    if isinstance(node, yaml.SequenceNode):
        yield from (f"  - {_flow(item)}" for item in node.value)
    else:
        yield from (f"  {line}" for inner, value in node.value for line in _yaml_lines(_flow(inner), value))


def _flow(node: yaml.Node) -> str:
    if isinstance(node, yaml.ScalarNode):
        return (
            "'" + node.value.replace("'", "''") + "'"
            if node.style or node.value.startswith("%")
            else str(node.value)
        )
    if isinstance(node, yaml.SequenceNode):
        return f"[ {', '.join(map(_flow, node.value))} ]" if node.value else "[]"
    return f"{{ {', '.join(f'{_flow(key)}: {_flow(value)}' for key, value in node.value)} }}"
