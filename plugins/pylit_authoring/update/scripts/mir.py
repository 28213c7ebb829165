"""The checks of update_mir_test_checks.py: machine IR."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pylit_authoring.update.checks import Check
from pylit_authoring.update.compiler_styles import MachineIr
from pylit_authoring.update.scripts.script import Body, Known, Script, Separator, indented
from pylit_authoring.update.style import Place

_BLOCK = re.compile(r" *bb\.\d+.*:$")
_REGISTER = r"%\d+(?:[.:]\w+)*(?:\([^)]*\))?"
_DEFINITION = re.compile(
    rf" *(?P<registers>(?:(?:dead|undef) )?{_REGISTER}(?:, (?:(?:dead|undef) )?{_REGISTER})*) = "
    r"(?:[a-z][-a-z]* )*(?P<opcode>[A-Z]\w*)"
)
_ABBREVIATIONS = {
    "IMPLICIT_DEF": "DEF",
    "GLOBAL_VALUE": "GV",
    "CONSTANT": "C",
    "FCONSTANT": "C",
    "MERGE_VALUES": "MV",
    "UNMERGE_VALUES": "UV",
    "INTRINSIC": "INT",
    "INTRINSIC_W_SIDE_EFFECTS": "INT",
    "INSERT_VECTOR_ELT": "IVEC",
    "EXTRACT_VECTOR_ELT": "EVEC",
    "SHUFFLE_VECTOR": "SHUF",
}


class Mir(Script):
    style = MachineIr()
    separator = Separator.BETWEEN
    name_in_label = style.name_in_label
    own_regexes = re.compile(r" +\$")

    def bodies(self, lines: Sequence[str]) -> Iterator[Body]:
        for name, _, head, end, _ in self.style.functions(lines):
            own = lines[head:end]
            start = next((n for n, line in enumerate(own) if line.startswith("body:")), len(own))
            body = "\n".join(own[start + 1 :]).rstrip().split("\n")
            patterns = [self.escaped(line[2:]) for line in body]
            stack = self._fixed_stack(own) if self.settings.print_fixed_stack else []
            yield Body(name, own, stack, self.filtered(patterns))

    def _fixed_stack(self, lines: Sequence[str]) -> list[str]:
        found = re.search(r"^fixedStack:.*(?:\n  .*)*", "\n".join(lines), re.MULTILINE)
        return [self.escaped(line).strip() for line in found[0].split("\n")] if found else []

    def checks(self, body: Body, known: Known) -> list[Check]:
        patterns = body.patterns
        is_in_block = known.place.lead.startswith("    ")
        if is_in_block and sum(bool(_BLOCK.match(pattern)) for pattern in patterns) == 1:
            patterns = [pattern.strip() for pattern in patterns[1:]]
        checks = [Check("-LABEL", f"name: {body.name}")]
        for part in (body.head, _with_variables(patterns)):
            for index, pattern in enumerate(part):
                suffix = "-NEXT" if index and not self.settings.filters else ""
                checks.append(indented(suffix, 1, pattern or "{{  $}}"))
        return checks

    def places(self, source: Sequence[str], names: Sequence[str]) -> dict[str, Place]:
        """In a function of one block, before its first instruction. Else at the start of the body."""
        places = super().places(source, names)
        for name, (start, _) in places.items():
            if not source[start - 1].startswith("body:"):
                places[name] = Place(start, "  ; ")
                continue
            end = next((n for n in range(start, len(source)) if source[n][:1].strip()), len(source))
            if sum(bool(_BLOCK.match(line)) for line in source[start:end]) == 1:
                code = (n for n in range(start, end) if not _is_before_code(source[n]))
                places[name] = Place(next(code, end), "    ; ")
        return places


def _is_before_code(line: str) -> bool:
    return bool(_BLOCK.match(line) or re.match(r" *(?:;|liveins:|successors:|$)", line))


def _with_variables(patterns: Sequence[str]) -> list[str]:
    """A virtual register is named after the instruction that defines it."""
    variables: dict[str, str] = {}
    taken: set[str] = set()
    written = []
    for pattern in patterns:
        fresh = {}
        if found := _DEFINITION.match(pattern):
            for register in re.findall(r"%\d+", found["registers"]):
                if register not in variables:
                    variables[register] = _variable(found["opcode"], taken)
                    taken.add(variables[register])
                fresh[register] = ":%[0-9]+"
        pieces = re.split(r"(%\d+\b)", pattern)
        blocks = (f"[[{variables[x]}{fresh.pop(x, '')}]]" if x in variables else x for x in pieces)
        written.append("".join(blocks))
    return written


def _variable(opcode: str, taken: set[str]) -> str:
    stem = opcode.removeprefix("G_").removesuffix("_PSEUDO")
    stem = _ABBREVIATIONS.get(stem, stem)
    if stem[-1].isdigit():
        stem += "_"
    return next(name for number in range(len(taken) + 1) if (name := f"{stem}{number or ''}") not in taken)
