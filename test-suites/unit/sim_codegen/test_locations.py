"""Random programs are run twice: as IR, and as allocated machine code under a toy debugger.

The results must agree, and wherever the object file gives a variable a location, its value must be there.
At every instruction, the call frame information must lead to the caller's frame and registers.
"""

import io
import random
from collections import Counter
from itertools import product

import pytest
from elftools.dwarf.dwarf_expr import DWARFExprParser
from elftools.dwarf.locationlists import LocationParser
from elftools.elf.elffile import ELFFile

from pylit_sim.codegen import AARCH64, X86, X86_64, DebugValue, Register
from pylit_sim.codegen.code import Code
from pylit_sim.codegen.machine import InSlot, MachineBlock, SlotAddress
from pylit_sim.codegen.options import Options
from pylit_sim.codegen.partial_targets import ARM, POWERPC64, SYSTEMZ
from pylit_sim.codegen.pipeline import Pipeline
from pylit_sim.dwarf.assembly import Assembly, Symbol
from pylit_sim.dwarf.platform import Header, Platform
from pylit_sim.ir.parser import parse_module

MASK = 2**32 - 1  # Values fit in any target's registers.
ARGUMENTS = [1000 + 37 * n for n in range(9)]  # more than any target passes in registers
VARIABLES = 6
OPERATIONS = {"add": int.__add__, "sub": int.__sub__, "xor": int.__xor__, "mul": int.__mul__}


def callee(a, b):
    return (3 * a + b + 1) & MASK


class Program:
    """Straight runs, diamonds and loops. Each step has its own line, and says what the variables hold."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.count = 0
        self.block = "entry"
        self.text = ["entry:"]
        self.steps = []
        live = [f"%a{n}" for n in range(len(ARGUMENTS))]
        for variable in range(3):
            self.assign(self.steps, variable, live[4 * variable])
        for _ in range(3):
            self.random.choice([self.diamond, self.loop])(live)
            self.run_of(self.steps, live)
        self.result = live[0]
        for value in self.random.sample(live, 14):
            self.result = self.compute(self.steps, "xor", self.result, value)
        self.text.append(f"ret i64 {self.result}, !dbg !DILocation(line: 9999, scope: !4)")

    def fresh(self):
        self.count += 1
        return self.count

    def assign(self, steps, variable, value):
        self.text.append(f"#dbg_value(i64 {value}, !1{variable}, !DIExpression(), !DILocation(scope: !4))")
        steps.append(("assign", variable, value))

    def compute(self, steps, opcode, a, b):
        line = self.fresh()
        body = f"call i64 @g(i64 {a}, i64 {b})" if opcode == "call" else f"{opcode} i64 {a}, {b}"
        self.text.append(f"%v{line} = {body}, !dbg !DILocation(line: {line}, scope: !4)")
        steps.append((opcode, line, a, b))
        return f"%v{line}"

    def run_of(self, steps, live):
        for _ in range(self.random.randint(2, 7)):
            opcode = self.random.choice([*OPERATIONS, "call"])
            live.append(self.compute(steps, opcode, live[-1], self.random.choice(live)))
            value = self.random.choice([live[-1], live[-1], self.random.choice(live), "7"])
            self.assign(steps, self.random.randrange(VARIABLES), value)

    def begin(self, block):
        self.block = block
        self.text.append(block + ":")

    def diamond(self, live):
        n, arms, edges, tested = self.fresh(), [], [], self.random.sample(live, 2)
        self.text += [f"%c{n} = icmp ult i64 {', '.join(tested)}", f"br i1 %c{n}, label %t{n}, label %e{n}"]
        for arm in "te":
            self.begin(f"{arm}{n}")
            steps, inner = [], list(live)
            self.run_of(steps, inner)
            arms.append([*steps, ("copy", {f"%p{n}": inner[-1]})])
            edges.append(f"[{inner[-1]}, %{self.block}]")
            self.text.append(f"br label %j{n}")
        self.begin(f"j{n}")
        self.text.append(f"%p{n} = phi i64 {', '.join(edges)}")
        self.steps.append(("if", *tested, *arms))
        live.append(f"%p{n}")

    def loop(self, live):
        """Two of its PHIs swap their values on each round."""
        n, before, steps = self.fresh(), self.block, []
        i, x, y = (f"%{name}{n}" for name in "ixy")
        initial = {i: "0", x: live[-1], y: self.random.choice(live)}
        self.text.append(f"br label %l{n}")
        self.begin(f"l{n}")
        position = len(self.text)
        live += [y, x]
        self.run_of(steps, live)
        following = {i: self.compute(steps, "add", i, "1"), x: y, y: live[-1]}
        self.text[position:position] = [
            f"{phi} = phi i64 [{initial[phi]}, %{before}], [{following[phi]}, %l{n}]" for phi in initial
        ]
        self.text += [f"%c{n} = icmp ult i64 {following[i]}, 3", f"br i1 %c{n}, label %l{n}, label %d{n}"]
        self.begin(f"d{n}")
        again = [("copy", following), *steps]
        self.steps += [("copy", initial), *steps, *again, *again]

    def source(self, word=8, alloca=""):
        parameters = ", ".join(f"i64 %a{n}" for n in range(len(ARGUMENTS)))
        nodes = [
            f'!1{n} = !DILocalVariable(name: "{n}", arg: {n + 1 if n < 3 else 0}, scope: !4, type: !3)'
            for n in range(VARIABLES)
        ]
        header = f"declare i64 @g(i64, i64)\ndefine i64 @f({parameters}) !dbg !4 {{"
        return "\n".join([header, self.text[0], alloca, *self.text[1:], "}", *nodes]).replace(
            "i64", f"i{8 * word}"
        )

    def run(self):
        """The result, and for each line what the variables hold each time that it is reached."""
        values, variables, seen = {f"%a{n}": value for n, value in enumerate(ARGUMENTS)}, {}, {}

        def value_of(name):
            return values[name] if name in values else int(name)

        pending = self.steps[::-1]
        while pending:
            kind, *rest = pending.pop()
            if kind == "assign":
                variables[str(rest[0])] = value_of(rest[1])
            elif kind == "copy":
                values.update({name: value_of(source) for name, source in rest[0].items()})
            elif kind == "if":
                pending += reversed(rest[2] if value_of(rest[0]) < value_of(rest[1]) else rest[3])
            else:
                seen.setdefault(rest[0], []).append(dict(variables))
                values[f"%v{rest[0]}"] = OPERATIONS.get(kind, callee)(*map(value_of, rest[1:])) & MASK
        return values[self.result], seen


class Machine:
    def __init__(self, function):
        self.function, self.target = function, function.target
        target = function.target
        assembly = Assembly(Platform())
        self.offsets = Code(function, assembly, [assembly.section(Header(".text"))], Symbol("f")).offsets
        self.stack, self.memory = target.stack_pointer.dwarf_number, {}
        self.registers = {number: -number for number in range(70)} | {self.stack: 1 << 20}
        for register, value in zip(target.integers.arguments, ARGUMENTS, strict=False):
            self.registers[register.dwarf_number] = value
        for index, value in enumerate(ARGUMENTS[len(target.integers.arguments) :]):
            self.memory[(1 << 20) + target.word * index] = value
        if not target.link_register:
            self.push("return address")
        self.on_entry = dict(self.registers)

    def push(self, value):
        self.registers[self.stack] -= self.target.word
        self.memory[self.registers[self.stack]] = value

    def read(self, operand):
        if isinstance(operand, Register):
            return self.registers[operand.dwarf_number]
        if isinstance(operand, SlotAddress):
            return self.read(operand.slot.base) + operand.slot.offset + operand.offset
        if isinstance(operand, InSlot):
            return self.memory[self.read(SlotAddress(operand.slot))]
        return operand.pattern

    def write(self, operand, value):
        if isinstance(operand, InSlot):
            self.memory[self.read(SlotAddress(operand.slot))] = value
        else:
            self.registers[operand.dwarf_number] = value

    def run(self):
        """Yields each instruction's address, and the instruction, before it runs."""
        instructions, starts, position = list(self.function.instructions()), {}, 0
        for block in self.function.blocks:
            starts[block], position = position, position + len(block.instructions)
        position = 0
        while instructions[position].opcode != "RET":
            instruction, position = instructions[position], position + 1
            if not isinstance(instruction, DebugValue):
                yield self.offsets[position - 1], instruction
                position = starts.get(self.step(instruction), position)

    def step(self, instruction):
        opcode, defs = instruction.opcode, instruction.defs
        inputs = [
            self.read(use)
            for use in instruction.uses[opcode == "CALL" :]
            if not isinstance(use, MachineBlock)
        ]
        if opcode.startswith("JUMP"):
            return instruction.uses[-1] if opcode == "JUMP" or inputs[0] == (opcode == "JUMP_IF") else None
        if opcode == "CALL":
            assert self.registers[self.stack] % self.target.stack_alignment == 0
            inputs = inputs or [self.memory[self.registers[self.stack] + at] for at in (0, self.target.word)]
            self.registers |= {register.dwarf_number: "clobbered" for register in self.target.clobbered}
            self.memory = {at: value for at, value in self.memory.items() if at >= self.registers[self.stack]}
            self.write(defs[0], callee(*inputs))
        elif opcode == "PUSH":
            for value in reversed(inputs):
                self.push(value)
        elif opcode == "POP":
            for register in defs:
                self.write(register, self.memory[self.registers[self.stack]])
                self.registers[self.stack] += self.target.word
        elif opcode == "STORE":
            self.memory[sum(inputs[1:])] = inputs[0]
        elif opcode in ("COPY", "SPILL", "RELOAD", "LOAD"):
            self.write(defs[0], self.memory[inputs[0]] if opcode == "LOAD" else inputs[0])
        else:
            self.write(
                defs[0],
                {**OPERATIONS, "and": int.__and__, "icmp_ult": int.__lt__}[opcode.lower()](*inputs) & MASK,
            )
        return None


class Debugger:
    def __init__(self, object_file):
        dwarf = ELFFile(io.BytesIO(object_file)).get_dwarf_info()
        unit = next(dwarf.iter_CUs())
        self.frame_rows = (
            (dwarf.EH_CFI_entries() if dwarf.has_EH_CFI() else dwarf.CFI_entries())[1].get_decoded().table
        )
        parse, lists = DWARFExprParser(unit.structs).parse_expr, LocationParser(dwarf.location_lists())
        function = next(entry for entry in unit.iter_DIEs() if entry.tag == "DW_TAG_subprogram")
        self.frame = parse(function.attributes["DW_AT_frame_base"].value)[0].op - 0x50
        self.places = []
        for entry in function.iter_children():
            name, attribute = (
                entry.attributes["DW_AT_name"].value.decode(),
                entry.attributes.get("DW_AT_location"),
            )
            found = lists.parse_from_attribute(attribute, unit["version"], entry) if attribute else []
            for item in found if isinstance(found, list) else [found]:
                span = range(getattr(item, "begin_offset", 0), getattr(item, "end_offset", 1 << 30))
                self.places.append((name, span, parse(item.loc_expr)))

    def caller(self, machine, address):
        """The caller's stack pointer, and its other registers."""
        row = [row for row in self.frame_rows if row["pc"] - self.frame_rows[0]["pc"] <= address][-1]
        top = machine.registers[row["cfa"].reg] + row["cfa"].offset
        saved = {
            number: machine.memory[top + rule.arg] for number, rule in row.items() if isinstance(number, int)
        }
        return top, machine.registers | saved

    def variables(self, machine, address):
        """Each variable that has a location here, with the kind of location and the value."""
        for name, span, (first, *_) in self.places:
            kind = first.op_name.removeprefix("DW_OP_").rstrip("0123456789")
            if address not in span:
                continue
            if kind == "reg":
                yield name, kind, machine.registers[first.op - 0x50]
            elif kind == "lit":
                yield name, kind, first.op - 0x30
            elif kind.endswith("entry_value"):
                yield name, "entry", machine.on_entry[first.args[0][0].op - 0x50]
            else:
                base = self.frame if kind == "fbreg" else first.op - 0x70
                yield name, "memory", machine.memory[machine.registers[base] + first.args[0]]


TARGETS = {
    "x86_64": X86_64,
    "aarch64": AARCH64,
    "i686": X86,
    "arm": ARM,
    "powerpc64": POWERPC64,
    "s390x": SYSTEMZ,
}
FRAMES = {"plain": ("none", ""), "pointer": ("all", ""), "realigned": ("none", "%wide = alloca i8, align 64")}


@pytest.mark.parametrize("level", [0, 2])
@pytest.mark.parametrize(
    ("triple", "frame"),
    [*product(["x86_64", "aarch64", "i686"], FRAMES), *product(["arm", "powerpc64", "s390x"], ["plain"])],
)
def test_code_and_locations_are_right(llc, in_unit, triple, level, frame):
    kinds, asked, target, (frame_pointer, alloca) = Counter(), 0, TARGETS[triple], FRAMES[frame]
    kept = [
        r.dwarf_number for r in (*target.integers.preserved, target.frame_pointer, target.link_register) if r
    ]
    for seed in range(8):
        program = Program(seed)
        source, (result, seen) = in_unit(program.source(target.word, alloca)), program.run()
        flags = f"-O{level} -mtriple={triple} -frame-pointer={frame_pointer} -filetype=obj"
        debugger = Debugger(llc(source, flags + " -verify-machineinstrs"))
        options = Options(optimize=level > 0, fast_selection=not level, frame_pointer=frame_pointer)
        module = parse_module(source.encode())
        machine = Machine(next(Pipeline(module, target, options, print).functions()))
        for address, instruction in machine.run():
            top, registers = debugger.caller(machine, address)
            assert top == 1 << 20, f"seed {seed}: the frame at {address:#x}"
            assert [registers[number] for number in kept] == [machine.on_entry[number] for number in kept]
            if (
                instruction.location
                and not instruction.phase
                and instruction.opcode.lower() in (*OPERATIONS, "call")
            ):
                expected = seen[instruction.location.fields["line"]].pop(0)
                asked += len(expected)
                for name, kind, value in debugger.variables(machine, address):
                    assert value == expected[name], f"seed {seed}: variable {name} at {address:#x}"
                    kinds[kind] += 1
        assert machine.read(target.integers.results[0]) == result
        assert all(machine.registers[number] == machine.on_entry[number] for number in (*kept, machine.stack))
    assert {"reg", "memory", "lit"} <= set(kinds)
    assert kinds.total() > asked / 2


@pytest.mark.parametrize("level", [0, 2])
def test_debug_records_do_not_change_the_code(llc, in_unit, level):
    def code(source):
        listing = llc(in_unit(source), f"-O{level} -asm-verbose=0").decode().partition(".Lfunc_end0")[0]
        return [line for line in listing.split("\n") if not line.startswith((".Ltmp", "\t.file"))]

    for seed in range(10):
        lines = Program(seed).source().split("\n")
        assert code("\n".join(lines)) == code("\n".join(line for line in lines if "#dbg_" not in line))
