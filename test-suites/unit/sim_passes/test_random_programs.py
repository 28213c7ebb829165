"""mem2reg and dce on generated functions: the meaning stays, and the text is the real opt's."""

import operator
import random
import re
import shutil
import subprocess
from itertools import count

import pytest

from pylit_sim.ir.parser import parse_module
from pylit_sim.ir.printer import print_module
from pylit_sim.ir.values import ConstantInt
from pylit_sim.passes import parse_pipeline

REAL_OPT = shutil.which("opt-22")
ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "xor": operator.xor}


def random_function(seed):
    """Any control flow, over slots that the entry sets, so that no run reads undef."""
    rng = random.Random(seed)
    slots = [f"%slot{n}" for n in range(rng.randint(1, 5))]
    blocks = [f"block{n}" for n in range(rng.randint(1, 8))]
    names = (f"%t{n}" for n in count())
    lines = ["declare i32 @observe(i32)", "define void @f(i32 %x) {", "entry:", "%pointer = alloca ptr"]
    lines += [f"{slot} = alloca i32\nstore i32 %x, ptr {slot}" for slot in slots]
    lines += [f"store ptr {slots[0]}, ptr %pointer", "%alias = load ptr, ptr %pointer", "br label %block0"]
    for block in blocks:
        lines.append(f"{block}:")
        values = ["%x", "1", "2"]
        for _ in range(rng.randint(0, 6)):
            slot, value = rng.choice([*slots, "%alias"]), rng.choice(values[-3:])
            operation = f"{rng.choice(list(ARITHMETIC))} i32 {value}, {rng.choice(values)}"
            right_side = rng.choice(
                [None, f"load i32, ptr {slot}", operation, f"call i32 @observe(i32 {value})"]
            )
            if right_side:
                values.append(next(names))
            lines.append(f"{values[-1]} = {right_side}" if right_side else f"store i32 {value}, ptr {slot}")
        choice, *targets = next(names), *(f"label %{rng.choice(blocks)}" for _ in range(rng.randint(1, 3)))
        cases = " ".join(f"i32 {n}, {target}" for n, target in enumerate(targets[1:]))
        lines += [
            f"{choice} = call i32 @observe(i32 {values[-1]})",
            f"switch i32 {choice}, {targets[0]} [{cases}]",
        ]
    return "\n".join([*lines, "}"]).encode()


def observations(module, seed):
    """What the function passes to `@observe`, which answers at random, in its first 40 blocks."""
    rng, function = random.Random(seed), module.functions[1]
    values, memory, seen = {function.args[0]: 77}, {}, []

    def read(value):
        return value.unsigned if isinstance(value, ConstantInt) else values[value]

    source, block = None, function.blocks[0]
    for _ in range(40):
        phis = [each for each in block.instructions if each.opcode == "phi"]
        values.update({phi: read(phi.operands[phi.blocks.index(source)]) for phi in phis})
        for step in block.instructions[len(phis) : -1]:
            if step.opcode == "alloca":
                values[step] = step
            elif step.opcode == "store":
                memory[read(step.operands[1])] = read(step.operands[0])
            elif step.opcode == "load":
                values[step] = memory[read(step.operands[0])]
            elif step.opcode == "call":
                seen.append(read(step.operands[0]))
                values[step] = rng.randrange(3)
            else:
                values[step] = ARITHMETIC[step.opcode](*map(read, step.operands)) % 2**32
        last = block.instructions[-1]
        taken = [n for n, case in enumerate(last.operands) if n and read(case) == read(last.operands[0])]
        source, block = block, last.targets[taken[0] if taken else 0]
    return seen


def transformed(text, pipeline):
    module = parse_module(text)
    parse_pipeline(pipeline).run(module, pytest.fail, verify_each=True)
    return module


@pytest.mark.parametrize("seed", range(120))
def test_the_function_does_the_same_with_no_slots(seed):
    text = random_function(seed)
    module = transformed(text, "debugify,mem2reg,dce")
    assert " alloca " not in print_module(module)
    assert observations(module, seed) == observations(parse_module(text), seed)


@pytest.mark.skipif(REAL_OPT is None, reason="needs LLVM 22's opt")
@pytest.mark.parametrize("seed", range(25))
def test_the_text_is_that_of_the_real_opt(seed):
    text, pipeline = random_function(seed), "debugify,mem2reg,dce"
    real = subprocess.run(
        [REAL_OPT, "-S", f"-passes={pipeline}"], input=text, capture_output=True, check=True
    )
    ours = print_module(transformed(text, pipeline))
    assert re.sub(" *; preds.*", "", ours) == re.sub(" *; preds.*", "", real.stdout.decode())


def test_thousands_of_blocks_and_copies_need_no_recursion():
    size = 2000
    lines = ["define i32 @f(i1 %c) {", *(f"%slot{n} = alloca i32" for n in range(size + 1))]
    lines.append("store i32 7, ptr %slot0")
    for n in range(size):
        lines += [f"%v{n} = load i32, ptr %slot{n}", f"store i32 %v{n}, ptr %slot{n + 1}"]
        lines += [f"br i1 %c, label %then{n}, label %join{n}", f"then{n}:", "store i32 7, ptr %slot0"]
        lines += [f"br label %join{n}", f"join{n}:"]
    lines += ["%first = load i32, ptr %slot0", f"%last = load i32, ptr %slot{size}"]
    lines += ["%sum = add i32 %first, %last", "ret i32 %sum", "}"]
    assert "%sum = add i32 7, 7" in print_module(transformed("\n".join(lines).encode(), "mem2reg"))
