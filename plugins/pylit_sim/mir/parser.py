"""Parses the body of a machine function."""

from __future__ import annotations

import re
from functools import partial

from pylit import Refusal
from pylit_sim.mir.memory_text import parse_memory
from pylit_sim.mir.model import (
    Block,
    Function,
    Instruction,
    MemoryOperand,
    Operand,
    Position,
    Register,
    VirtualRegister,
)
from pylit_sim.mir.opcodes import find_opcode
from pylit_sim.mir.pointers import EmbeddedModule

REGISTER_FLAGS = (
    "implicit",
    "def",
    "internal",
    "dead",
    "killed",
    "undef",
    "early-clobber",
    "renamable",
    "debug-use",
)
_INSTRUCTION_FLAGS = (
    *(
        "frame-setup",
        "frame-destroy",
        "nnan",
        "ninf",
        "nsz",
        "arcp",
        "contract",
        "afn",
        "reassoc",
        "nuw",
        "nsw",
    ),
    *(
        "exact",
        "nofpexcept",
        "nomerge",
        "unpredictable",
        "noconvergent",
        "nneg",
        "disjoint",
        "samesign",
        "inbounds",
    ),
)
_QUOTED = r'"[^"]*"|`[^`]*`'
_TOKEN = re.compile(rf'{_QUOTED}|/\*.*?\*/|::|[^"`,;=:/(){{}}]+|.')
_REGISTER = re.compile(
    rf"(?P<flags>(?:(?:implicit-def|{'|'.join(REGISTER_FLAGS)})\s+)*)(?P<name>[$%]\w+|_)"
    r"(?:\.(?P<subregister>\w+))?(?::(?P<class>\w+))?(?P<tie>\(tied-def \d+\))?(?P<type>\(.*\))?"
)
_OPAQUE = re.compile(r"[@&!]|%(subreg|stack|fixed-stack|const)\.|target-flags\(|(half|float|double|i\d+) ")
_LABEL = re.compile(r"bb\.(\d{1,9})((?:\.[\w.$-]+)?(?:\s*\(.*\))?)\s*:")
_BLOCK_REFERENCE = re.compile(r"%bb\.(\d{1,9})(?:\.[\w.$-]+)?(?:\((0x[0-9a-fA-F]{1,8}|\d{1,10})\))?")
_CLASS = re.compile(
    r"(sgpr|sreg|vgpr|vreg|agpr|areg|av|vs)_(1|16|32|64|96|128|160|192|224|256|288|320|352|384|512|1024)"
    r"(_xm0)?(_xexec)?(_xnull)?(_align2)?"
)
_TUPLE = "|".join(rf"{bank}\d{{1,3}}(_{bank}\d{{1,3}})*" for bank in ("sgpr", "vgpr", "agpr", "ttmp"))
_PHYSICAL = re.compile(
    rf"\$({_TUPLE}|(exec|vcc|flat_scr)(_lo|_hi)?|m0|scc|mode|sgpr_null(64)?|noreg|[sf]p_reg|private_rsrc_reg)"
)
_SUBREGISTER = re.compile(r"sub\d{1,2}(_sub\d{1,2})*|lo16|hi16")


def _split(text: str, separator: str, position: Position) -> list[str]:
    """Split where `separator` is outside quotes and brackets, and drop comments."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in _TOKEN.findall(text):
        if token == ";":
            break
        depth += {"(": 1, ")": -1}.get(token, 0)
        if token in ("{", "}"):
            raise Refusal("instruction bundles are not simulated")
        if token in ('"', "`") or depth < 0:
            raise position.error(f"unbalanced {token}")
        if token == separator and not depth:
            parts.append([])
        elif not token.startswith("/*"):
            parts[-1].append(token)
    if depth:
        raise position.error("expected ')'")
    pieces = ["".join(part).strip() for part in parts]
    return [] if pieces == [""] else pieces


class BodyParser:
    """Registers and blocks are numbered afresh in the order that they appear, as LLVM does."""

    def __init__(self, function: Function, module: EmbeddedModule) -> None:
        self._function = function
        self._module = module
        self._registers: dict[str, VirtualRegister] = {}
        self._block_numbers: dict[int, int] = {}

    def declare(self, name: str, register_class: str, position: Position) -> VirtualRegister:
        if name not in self._registers:
            self._registers[name] = self._function.new_register("", "" if name.isdigit() else name)
        register = self._registers[name]
        if register_class and not _CLASS.fullmatch(register_class):
            raise Refusal(f"the register class '{register_class}' is not simulated")
        if register_class and register.register_class not in ("", register_class):
            raise position.error(f"conflicting register classes, previously: {register.register_class}")
        register.register_class = register.register_class or register_class
        return register

    def parse(self, body: str, start: Position) -> None:
        lines = [
            (text, start._replace(line=number, column=start.column + len(line) - len(line.lstrip())))
            for number, line in enumerate(body.split("\n"), start.line)
            if (text := line.strip()) and not text.startswith(";")
        ]
        for text, position in lines:
            if label := _LABEL.match(text):
                if int(label[1]) in self._block_numbers:
                    raise position.error(f"redefinition of machine basic block with id #{label[1]}")
                self._block_numbers[int(label[1])] = len(self._block_numbers)
        for text, position in lines:
            self._line(text, position)

    def _line(self, text: str, position: Position) -> None:
        blocks = self._function.blocks
        if label := _LABEL.match(text):
            if _split(text[label.end() :], ",", position):
                raise position.error("expected a line break after the block's label")
            blocks.append(Block(len(blocks), label[2], position))
        elif not blocks:
            raise position.error("expected a basic block definition before instructions")
        elif text.startswith("liveins:"):
            names = _split(text.removeprefix("liveins:"), ",", position)
            blocks[-1].live_ins += [_physical(name, position) for name in names]
        elif text.startswith("successors:"):
            listed = [
                self._block(item, position)
                for item in _split(text.removeprefix("successors:"), ",", position)
            ]
            blocks[-1].successors = (blocks[-1].successors or []) + listed
        else:
            blocks[-1].instructions.append(self._instruction(text, position))

    def _block(self, text: str, position: Position) -> tuple[int, int | None]:
        found = _BLOCK_REFERENCE.fullmatch(text)
        if found is None:
            raise position.error("expected a machine basic block reference")
        if int(found[1]) not in self._block_numbers:
            raise position.error(f"use of undefined machine basic block #{found[1]}")
        return self._block_numbers[int(found[1])], int(found[2], 16 if "x" in found[2] else 10) if found[
            2
        ] else None

    def _instruction(self, text: str, position: Position) -> Instruction:
        code, *memory = _split(text, "::", position) or [""]
        *results, operation = _split(code, "=", position) or [""]
        found = re.fullmatch(r"((?:[a-z-]+\s+)*)([A-Z]\w*)(?:\s+(.*))?", operation)
        if (
            found is None
            or len(results) > 1
            or len(memory) > 1
            or set(found[1].split()) - {*_INSTRUCTION_FLAGS}
        ):
            raise position.error("expected a machine instruction")
        flags = tuple(flag for flag in _INSTRUCTION_FLAGS if flag in found[1].split())
        instruction = Instruction(find_opcode(found[2]), [], position, flags=flags)
        for item in _split("".join(results), ",", position):
            result = self._operand(item, position)
            if not isinstance(result, Register):
                raise position.error("expected a register before '='")
            instruction.operands.append(result.flagged("def", *result.flags))
        for item in _split(found[3] or "", ",", position):
            if item.startswith("debug-location "):
                instruction.location = self._module.location(item.split(maxsplit=1)[1], position)
            elif item.startswith(("debug-instr-number", "pre-instr", "post-instr", "pcsections", "mmra")):
                raise Refusal(f"'{item.split()[0]}' on an instruction is not simulated")
            else:
                instruction.operands.append(self._operand(item, position))
        if memory:
            instruction.memory = tuple(
                self._memory(item, position) for item in _split(memory[0], ",", position) or [""]
            )
        return instruction

    def _memory(self, text: str, position: Position) -> MemoryOperand:
        if not (text.startswith("(") and text.endswith(")")):
            raise position.error("expected a memory operand in parentheses")
        resolve = partial(self._module.pointer, function=self._function.name, position=position)
        return parse_memory(_split(text[1:-1], ",", position), position, resolve)

    def _operand(self, text: str, position: Position) -> Operand:
        if re.fullmatch(r"-?\d{1,20}", text):
            return int(text)
        if text.startswith("%bb."):
            return f"%bb.{self._block(text, position)[0]}"
        if text.startswith("%subreg."):
            _subregister(text.removeprefix("%subreg."), position)
        if _OPAQUE.match(text):
            return text
        found = _REGISTER.fullmatch(text)
        if found is None:
            raise position.error(f"expected a machine operand, not '{text}'")
        if found["type"]:
            raise Refusal("generic virtual registers are not simulated")
        flags = frozenset(found["flags"].replace("implicit-def", "implicit def").split())
        name, subregister = found["name"], _subregister(found["subregister"] or "", position)
        if name.startswith("%"):
            return Register(
                self.declare(name[1:], found["class"] or "", position), subregister, flags, found["tie"] or ""
            )
        if subregister or found["class"]:
            raise position.error("a sub-register index or a class needs a virtual register")
        return Register(_physical("$noreg" if name == "_" else name, position), "", flags, found["tie"] or "")


def _physical(name: str, position: Position) -> str:
    if not name.startswith("$"):
        raise position.error("expected a named register")
    if not _PHYSICAL.fullmatch(name):
        raise Refusal(f"the register '{name}' is not simulated")
    return name


def _subregister(name: str, position: Position) -> str:
    if name and not _SUBREGISTER.fullmatch(name):
        raise position.error(f"use of unknown subregister index '{name}'")
    return name
