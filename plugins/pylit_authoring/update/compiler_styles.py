"""The styles for what compilers print: LLVM IR, MLIR, machine IR, assembly and analyses."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from pylit_authoring.update.sources import lines_before
from pylit_authoring.update.style import NOTHING, Function, Line, Need, Place, Section, Style, Value, numbered

_NAME = r'"[^"]*"|[-\w.$]+'
_SYMBOL = rf"@(?P<name>{_NAME})"
_IR_DEFINITION = re.compile(rf"define [^@]*{_SYMBOL} *\(")
_MLIR_DEFINITION = re.compile(rf"\s*(?:\w+\.)?func(?: [a-z_]+)* {_SYMBOL}\(")
_MIR_DEFINITION = re.compile(r"name: +(?P<name>\S+)")

# The languages whose checks go inside a function: how it starts, what ends its header, and its comments.
_SOURCES = ((_IR_DEFINITION, "{", "; "), (_MIR_DEFINITION, "body:", "  ; "))
_MLIR_SYMBOL = re.compile(rf"\s*(?![\w.]*call )[a-z][\w.]*(?: [a-z_]+)* {_SYMBOL}(?:\(.*|.*\{{)$")
_MODULE = "module"


def _variable(name: str, anonymous: str) -> str:
    variable = re.sub(r"\W", "_", name.strip('"'), flags=re.ASCII).upper()
    return variable if variable[:1].isalpha() else anonymous + variable


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _mlir_places(source: Sequence[str]) -> dict[str, Place]:
    """Above each operation that defines a symbol, and above a part of a split input that has no function."""
    found = []
    parts = _parts(source)
    for part in parts:
        code = [n for n in part if source[n].strip() and not source[n].lstrip().startswith("//")]
        if len(parts) > 1 and not any(_MLIR_DEFINITION.match(source[n]) for n in code):
            found.append((_MODULE, code[0] if code else part.stop))
        symbols = ((_MLIR_SYMBOL.match(source[n]), n) for n in code)
        found += [(symbol["name"], n) for symbol, n in symbols if symbol]
    names = numbered(name for name, _ in found)
    indents = [*map(_indent, source), ""]
    return {name: Place(line, indents[line] + "// ") for name, (_, line) in zip(names, found, strict=True)}


def _parts(lines: Sequence[str]) -> list[range]:
    """What `-split-input-file` takes apart, or prints apart."""
    cuts = [-1, *(n for n, line in enumerate(lines) if line.strip() == "// -----"), len(lines)]
    return [range(start + 1, end) for start, end in pairwise(cuts)]


class _CompilerStyle(Style):
    notable = NOTHING
    message = re.compile(r"(?:[^\s\";#][^\";#]*: )?(?:(?:fatal )?error|warning|remark|note|LLVM ERROR): ")
    extensible = re.compile(r"(?<!align )(?<!\d)\d+$|align 1$")
    checks_blank_lines = False

    def places(self, source: Sequence[str]) -> dict[str, Place]:
        places: dict[str, Place] = {}
        for definition, header_end, lead in _SOURCES:
            name = None
            for number, line in enumerate(source, 1):
                if found := definition.match(line):
                    name = found["name"]
                if name and header_end in line:
                    places[name], name = Place(number, _indent(line) + lead), None
        return places

    def places_of(self, names: Sequence[str], source: Sequence[str]) -> dict[str, Place]:
        if places := self.places(source) or _mlir_places(source):
            return places
        has_c_comments = any(line.lstrip().startswith("//") for line in source)
        lines = lines_before(names, source) if has_c_comments else {}
        return {name: Place(line, _indent(source[line]) + "// ") for name, line in lines.items()}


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
        rf'^(?P<label>{_NAME}):(?! [^\s;])|(?P<use>label )?%(?P<local>{_NAME})|"[^"]*"'
        r"|(?:!(?P<kind>[-\w.]+) )?!(?P<node>\d+)\b|(?<!\S)#(?P<group>\d+)\b|"
        r"@(?P<symbol>\d+\b|alloc_[0-9a-f]{32}|anon\.[0-9a-f]{32}\.\d+)"
    )

    def recognises(self, output: str) -> bool:
        return output.startswith("; ModuleID = ") or super().recognises(output)

    def sections(self, lines: Sequence[str]) -> list[Section]:
        """What comes before the module is there because a RUN line asks for it: remarks, analyses."""
        sections = super().sections(lines)
        head = sections[0].lines
        start = next((n for n, line in enumerate(head) if line.text.startswith("; ModuleID = ")), 0)
        head[:start] = [x._replace(need=Need.ALWAYS) if x.checked.strip() else x for x in head[:start]]
        return sections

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
            elif name := found["symbol"]:
                variable, regex = (f"GLOB{name}", "[0-9]+") if name.isdigit() else ("DATA0", "[0-9a-z_.]+")
                values.append(Value(found.start(), end, "@", name, variable, regex, is_global=True))
        return values


class Mlir(_CompilerStyle):
    function = re.compile(_MLIR_DEFINITION.pattern + r"(?=.*\{$)")
    function_end = re.compile(r"\}")
    name_in_label = re.compile(rf'(?:@|^"?(?:builtin\.)?(?={_MODULE}\b))(?P<name>{_NAME})')
    notable = re.compile(r"(?!\s*(?:\}|(?:builtin\.)?module \{)$)")
    comment = re.compile(r'(?<!\s)\s*//[^"]*$')
    checks_signature = True

    _OPENING = re.compile(r'^(?:(?:builtin\.)?module\b(?=.*\{$)|"builtin\.module"(?=\())', re.MULTILINE)
    _TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|([%^])([-\w.$]+)|(#)((?:map|set|loc)\d*)\b(?![.<])')

    def recognises(self, output: str) -> bool:
        return bool(self._OPENING.search(output)) or super().recognises(output)

    def values(self, line: str) -> list[Value]:
        values = []
        for found in self._TOKEN.finditer(line):
            if name := found[2]:
                values.append(Value(*found.span(), found[1], name, _variable(name, "VAL")))
            elif name := found[4]:
                values.append(Value(*found.span(), "#", name, name.upper(), "[a-z0-9]+", is_global=True))
        return values

    def functions(self, lines: Sequence[str]) -> Iterator[Function]:
        """In split output, what a part starts with goes with its first function, or else with its module."""
        parts = _parts(lines)
        for part in parts:
            own = [x.moved(part.start) for x in super().functions(lines[part.start : part.stop])]
            if len(parts) > 1 and own:
                own[0] = own[0]._replace(start=part.start)
            elif len(parts) > 1:
                heads = ((n, found) for n in part if (found := self._OPENING.match(lines[n])))
                own = [Function(_MODULE, part.start, n, part.stop, found.span()) for n, found in heads][:1]
            yield from own

    def function_lines(self, lines: Sequence[str], function: Function, limit: int) -> list[Line]:
        preamble = [self.outside(line, Need.ALWAYS) for line in lines[function.start : function.head]]
        return [*preamble, *super().function_lines(lines, function._replace(start=function.head), limit)]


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
    """As LLVM prints it, with comments around each function, or as ELF marks one.

    Some targets put `_` before a symbol, so names go without.
    """

    body_start = re.compile(r"%bb\.0:")
    name_in_label = re.compile(r'^"?_*(?P<name>[^\s:"]+)"?:')
    checks_blank_lines = True

    _START = re.compile(
        r'-- Begin function _*(\S+)|^\s*\.type\s+"?_*([^\s",]+)"?, ?[@%]function', re.MULTILINE
    )
    _END = re.compile(
        r"[.$]?L*\.*func_end\d|\s*\.(?:cfi_endproc|fnend|seh_endproc|section|size)\b|.*-- End function"
    )

    def recognises(self, output: str) -> bool:
        return bool(self._START.search(output))

    def places(self, source: Sequence[str]) -> dict[str, Place]:
        return {name.strip('"').lstrip("_"): place for name, place in super().places(source).items()}

    def functions(self, lines: Sequence[str]) -> Iterator[Function]:
        starts = {
            n: found[1] or found[2] for n, line in enumerate(lines) if (found := self._START.search(line))
        }
        for start, limit in pairwise([*starts, len(lines)]):
            labels = ((n, self.name_in_label.match(lines[n])) for n in range(start, limit))
            for head, label in labels:
                if label and label["name"] == starts[start]:
                    end = next((n for n in range(head, limit) if self._END.match(lines[n])), limit)
                    yield Function(starts[start], head, head, end, label.span())
                    break


class Analysis(_CompilerStyle):
    function = re.compile(r"\S.* function (?P<label>'(?P<name>[^']+)'):$")
    name_in_label = re.compile(r"'(?P<name>[^']+)'")
    checks_blank_lines = True


# Machine IR holds LLVM IR, so it is tried first.
STYLES = (MachineIr(), LlvmIr(), Mlir(), Assembly(), Analysis())
