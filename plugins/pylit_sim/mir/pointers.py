"""Resolves the IR values that memory operands name, in the file's embedded module."""

from __future__ import annotations

import re

from pylit_sim.ir import module as ir
from pylit_sim.ir.instructions import Alloca, GetElementPtr
from pylit_sim.ir.parser import Options, ParseError, parse_module
from pylit_sim.ir.printer import Printer
from pylit_sim.ir.types import ArrayType, PointerType, Type
from pylit_sim.ir.values import Argument, ConstantExpr, ConstantInt, Undef, Value
from pylit_sim.mir.model import MirError, Pointer, Position
from pylit_sim.verifier import verify_module


class EmbeddedModule:
    """The IR document that may open a .mir file."""

    def __init__(self, text: str, position: Position, stands_in: bool = False) -> None:
        self.text = text
        self._position = position
        try:
            # The blank lines make the parser's line numbers those of the file.
            source = ("\n" * (position.line - 1) + text).encode()
            self.module = parse_module(source, position.filename, Options(stands_in=stands_in))
        except ParseError as error:
            raise MirError(str(error).replace(": error: ", ": ", 1).rstrip()) from None
        if stands_in and (report := verify_module(self.module)).broken:
            raise position.error(f"the module cannot be verified: {report.text}")
        self.functions = {function.name: function for function in self.module.functions}
        self._constants: dict[str, Pointer] = {}
        self._locations = dict(
            re.findall(r"(?m)^\s*(!\d+) = (?:distinct !DILocation|(!DILocation\(.*\)))", text)
        )
        self._locals: dict[str, dict[str, Value]] = {}

    def pointer(self, text: str, function: str, position: Position) -> Pointer:
        if text.startswith("%ir."):
            value = self._values(function).get(text.removeprefix("%ir.").strip('"'))
            if value is None:
                raise position.error(f"use of undefined IR value '{text}'")
            return self._describe(text, value, position)
        if text not in self._constants:
            self._constants[text] = self._constant(text, position)
        return self._constants[text]

    def location(self, text: str, position: Position) -> str:
        """A debug location as it prints: spelled out, unless it is distinct."""
        if re.fullmatch(r"!DILocation\(.*\)", text):
            return text
        if text not in self._locations:
            raise position.error(f"'{text}' is not a DILocation of the module")
        return self._locations[text] or text

    def _values(self, name: str) -> dict[str, Value]:
        if name not in self._locals:
            function = self.functions.get(name)
            values: list[Value] = [*function.args] if function else []
            values += [
                value for block in (function.blocks if function else ()) for value in block.instructions
            ]
            printer = Printer(self.module)
            self._locals[name] = {
                printer.operand(value)[1:].strip('"'): value
                for value in values
                if isinstance(value.type, PointerType)
            }
        return self._locals[name]

    def _constant(self, text: str, position: Position) -> Pointer:
        if text.startswith("@"):
            for value in (*self.module.variables, *self.module.aliases):
                if value.name == text[1:].strip('"'):
                    return self._describe(text, value, position)
            raise position.error(f"use of undefined global value '{text}'")
        try:
            source = f'{self.text if "@" in text else ""}\n@"mir constant" = global {text.strip("`")}'
            module = parse_module(source.encode())
        except ParseError:
            raise position.error(f"invalid IR constant {text}") from None
        constant = module.variables[-1].initializer
        if constant is None:
            raise position.error(f"invalid IR constant {text}")
        printer = Printer(module)
        is_global = isinstance(constant, ir.GlobalValue)
        return self._describe(
            printer.operand(constant) if is_global else f"`{printer.typed(constant)}`", constant, position
        )

    def _describe(self, text: str, value: Value, position: Position) -> Pointer:
        if not isinstance(value.type, PointerType):
            raise position.error("expected a pointer IR value")
        address_space = value.type.address_space
        offset: int | None = 0
        seen = set()
        while (
            isinstance(value, GetElementPtr | ConstantExpr)
            and value.opcode == "getelementptr"
            and id(value) not in seen
        ):
            seen.add(id(value))
            step = self._displacement(value.source_type, list(value.operands[1:]))
            offset = None if step is None or offset is None else offset + step
            value = value.operands[0]
        base = f"@{value.name}" if isinstance(value, ir.GlobalValue) and value.name else f"{id(value)}"
        return Pointer(text, address_space, base, _kind(value), offset)

    def _displacement(self, type_: Type | None, indexes: list[Value]) -> int | None:
        """Bytes that constant indexes into arrays add. None for anything else."""
        total = 0
        for index in indexes:
            if type_ is None or not isinstance(index, ConstantInt):
                return None
            total += index.value * self.module.layout.alloc_size(type_)
            type_ = type_.element if isinstance(type_, ArrayType) else None
        return total


def _kind(base: Value) -> str:
    if isinstance(base, Undef):
        return "undefined"
    if isinstance(base, Argument):
        return "restricted" if "noalias" in base.parent.attributes.param(base.index) else "argument"
    return "distinct" if isinstance(base, ir.GlobalVariable | Alloca) else "unknown"
