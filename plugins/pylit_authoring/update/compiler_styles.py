"""The styles for what compilers print: LLVM IR, MLIR, machine IR, assembly and analyses."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from pylit_authoring.update.style import NOTHING, Function, Place, Style, Value

_NAME = r'"[^"]*"|[-\w.$]+'
_SYMBOL = rf"@(?P<name>{_NAME})"
_IR_DEFINITION = re.compile(rf"define [^@]*{_SYMBOL}\(")
_MLIR_DEFINITION = re.compile(rf"\s*(?:\w+\.)?func(?: [a-z_]+)* {_SYMBOL}\(")
_MIR_DEFINITION = re.compile(r"name: +(?P<name>\S+)")

# For each language that a test may be written in: how a function starts, what ends its header, its comments.
_SOURCES = ((_IR_DEFINITION, "{", "; "), (_MLIR_DEFINITION, "{", "// "), (_MIR_DEFINITION, "body:", "  ; "))


def _variable(name: str, anonymous: str) -> str:
    variable = re.sub(r"\W", "_", name.strip('"'), flags=re.ASCII).upper()
    return variable if variable[:1].isalpha() else anonymous + variable


class _CompilerStyle(Style):
    notable = NOTHING
    checks_blank_lines = False

    def places(self, source: Sequence[str]) -> dict[str, Place]:
        places: dict[str, Place] = {}
        for definition, header_end, lead in _SOURCES:
            name = None
            for number, line in enumerate(source, 1):
                if found := definition.match(line):
                    name = found["name"]
                if name and header_end in line:
                    indent = line[: len(line) - len(line.lstrip())]
                    places[name], name = Place(number, indent + lead), None
        return places


class LlvmIr(_CompilerStyle):
    function = _IR_DEFINITION
    function_end = re.compile(r"\}")
    before_function = re.compile(r"\bFunction Attrs:")
    name_in_label = re.compile(_SYMBOL)
    notable = re.compile(r"[@%]\S* = ")
    tail = re.compile(r"attributes #|![-\w.]+ = (?:distinct )?[!<]|\0 = (?:distinct )?!")
    comment = re.compile(r'(?<!\s)\s*;(?:[^"]*$|(?<=^;))|^\s+;')
    incidental = re.compile(r"^attributes #.*|(?<=\))[^()]* #\d+\b[^()]*$|(?<=\))[^()]* \{$")
    checks_signature = True

    _TOKEN = re.compile(
        rf'^(?P<label>{_NAME}):|(?P<use>label )?%(?P<local>{_NAME})|"[^"]*"'
        r"|(?:!(?P<kind>[-\w.]+) )?!(?P<node>\d+)\b|(?<!\S)#(?P<group>\d+)\b"
    )

    def recognises(self, output: str) -> bool:
        return output.startswith("; ModuleID = ") or super().recognises(output)

    def fixed_names(self, lines: Sequence[str]) -> Collection[str]:
        return {line.partition(" = type ")[0] for line in lines if " = type " in line}

    def values(self, line: str) -> list[Value]:
        values = []
        for found in self._TOKEN.finditer(line):
            end = found.end()
            if name := found["label"]:
                values.append(Value(0, end - 1, "%", name, _variable(name, "BB")))
            elif name := found["local"]:
                is_block = bool(found["use"]) or (" = phi " in line and line.startswith(" ]", end))
                variable = _variable(name, "BB" if is_block else "TMP")
                values.append(Value(end - len(name) - 1, end, "%", name, variable, ".*", not is_block))
            elif name := found["node"]:
                variable = _variable((found["kind"] or "meta").rpartition(".")[2], "META") + name
                values.append(Value(end - len(name) - 1, end, "!", name, variable, "[0-9]+", True, True))
            elif name := found["group"]:
                values.append(Value(found.start(), end, "#", name, f"ATTR{name}", "[0-9]+", is_global=True))
        return values


class Mlir(_CompilerStyle):
    function = re.compile(_MLIR_DEFINITION.pattern + r"(?=.*\{$)")
    function_end = re.compile(r"\}")
    name_in_label = re.compile(_SYMBOL)
    notable = re.compile(r"(?!\s*(?:\}|(?:builtin\.)?module \{)$)")
    comment = re.compile(r'(?<!\s)\s*//[^"]*$')
    checks_signature = True

    _MODULE = re.compile(r'^(?:(?:builtin\.)?module\b.*\{$|"builtin\.module"\()', re.MULTILINE)
    _TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|([%^])([-\w.$]+)')

    def recognises(self, output: str) -> bool:
        return bool(self._MODULE.search(output)) or super().recognises(output)

    def values(self, line: str) -> list[Value]:
        tokens = (found for found in self._TOKEN.finditer(line) if found[1])
        return [Value(*found.span(), found[1], found[2], _variable(found[2], "VAL")) for found in tokens]


class MachineIr(_CompilerStyle):
    function = _MIR_DEFINITION
    function_end = re.compile(r"\.\.\.$")
    body_start = re.compile(r"^  bb\.\d")
    name_in_label = _MIR_DEFINITION
    checks_blank_lines = True

    def recognises(self, output: str) -> bool:
        return "\nbody: " in output and super().recognises(output)

    def values(self, line: str) -> list[Value]:
        registers = re.finditer(r"%(\d+)\b", line)
        return [Value(*found.span(), "%", found[1], f"REG{found[1]}", "[0-9]+", True) for found in registers]


class Assembly(_CompilerStyle):
    """As LLVM prints it, with comments around each function. Some targets put `_` before a symbol."""

    body_start = re.compile(r"%bb\.0:")
    name_in_label = re.compile(r'^"?_*(?P<name>[^\s:"]+)"?:')
    checks_blank_lines = True

    _START = "-- Begin function "
    _END = re.compile(
        r"[.$]?L*\.*func_end\d|\s*\.(?:cfi_endproc|fnend|seh_endproc|section)\b|.*-- End function"
    )

    def recognises(self, output: str) -> bool:
        return self._START in output

    def places(self, source: Sequence[str]) -> dict[str, Place]:
        return {name.strip('"').lstrip("_"): place for name, place in super().places(source).items()}

    def functions(self, lines: Sequence[str]) -> Iterator[Function]:
        starts = [n for n, line in enumerate(lines) if self._START in line]
        for start, limit in zip(starts, [*starts[1:], len(lines)], strict=False):
            name = lines[start].partition(self._START)[2].strip().lstrip("_")
            labels = ((n, self.name_in_label.match(lines[n])) for n in range(start, limit))
            for head, found in labels:
                if found and found["name"] == name:
                    end = next((n for n in range(head, limit) if self._END.match(lines[n])), limit)
                    yield Function(name, head, head, end, found.span())
                    break


class Analysis(_CompilerStyle):
    function = re.compile(r"\S.* function (?P<label>'(?P<name>[^']+)'):$")
    name_in_label = re.compile(r"'(?P<name>[^']+)'")
    checks_blank_lines = True


# Machine IR holds LLVM IR, so it is tried first.
STYLES = (MachineIr(), LlvmIr(), Mlir(), Assembly(), Analysis())
