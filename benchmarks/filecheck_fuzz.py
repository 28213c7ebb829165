"""Compare pyfilecheck with LLVM's FileCheck on generated cases: exit code and stderr, byte for byte.

    python benchmarks/filecheck_fuzz.py --native FileCheck-22 --cases 100000

Case N depends on N alone, so `--first N --cases 1` repeats it.
"""

import argparse
import difflib
import io
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from pyfilecheck.cli import main as pyfilecheck


class Case(NamedTuple):
    """Texts are Latin-1, so that a character stands for a byte."""

    flags: list[str]
    checks: str
    input: str


WORDS = ["add", "Add", "mul", "ret", "r1", "r12", "7", "0x1f", "-3", "a.b", "[x]", "{y}", "\xc3\xa9"]
HOLES = [
    *["{{.*}}", "{{^}}", "{{$}}", "{{r[0-9]+}}", "{{add|mul}}", "{{[[:space:]]+}}", "{{ *}}", "{{(r1)?}}"],
    *["[[R:r[0-9]+]]", "[[R]]", "[[$G:[a-z]+]]", "[[$G]]", "[[E:x?]]", "[[E]]", "[[S:.*]]", "[[S]]"],
    *["[[#N:]]", "[[#N]]", "[[#N+5]]", "[[#%#x,H:]]", "[[#H]]", "[[#]]", "[[@LINE]]", "[[#@LINE+4]]"],
]
SUFFIXES = ["", "", "", "-NEXT", "-SAME", "-NOT", "-NOT", "-DAG", "-DAG", "-DAG", "-LABEL", "-COUNT-2"]
FLAGS = [
    *["--match-full-lines", "--strict-whitespace", "--ignore-case", "--enable-var-scope", "--allow-empty"],
    *["--allow-deprecated-dag-overlap", "--allow-unused-prefixes", "-DR=r1", "-D$G=add", "-D#N=2", "-DE="],
    *["--implicit-check-not=Add", "--implicit-check-not={{r12|7}}", "-implicit-check-not=[[#@LINE]]"],
    *["--check-prefixes=CHECK,CHECK-A", "--comment-prefixes=NOTE", "-v", "-v", "-vv", "-vv", "--color"],
    *["--dump-input=always", "--dump-input=never", "--dump-input-context=0", "--dump-input-context=1"],
    *[f"--dump-input-filter={lines}" for lines in ("all", "annotation-full", "annotation", "error")],
]
ATOMS = [*"aaabbb1 ", ".", "\\.", "\\d", "[ab]", "[^a]", "[a-d]", "[0-9]", "[[:alpha:]]", "[[:space:]]", "ab"]
RARE_ATOMS = ["^", "$", "[[:<:]]", "[[:>:]]", "()", "A", "[^B]", "[[.a.]-b]"]
QUANTIFIERS = ["", "", "", "", "*", "+", "?", "{2}", "{1,2}", "{0,2}", "{1,3}", "{2,}", "{2,4}"]
FORMATS = ["", "", "%u,", "%d,", "%x,", "%X,", "%#x,", "%.3u,", "%.2d,", "%#.4X,", "%.2,", " %d , "]
NOISE = [
    *"[]{}()#:,+-*|\\$@%.^=_ \t\r\n0179xN\0\xff",
    *["[[", "]]", "{{", "}}", "[[#", "[:", ":]", "[.", "[=", "-NOT", "-COUNT-", "{LITERAL}", "COM:", "CHECK"],
]


def flags(random: Random, most: int) -> list[str]:
    return random.sample(FLAGS, random.randint(0, most))


def directives(random: Random) -> Case:
    """Every kind of directive and flag. The checks mostly follow the input, so that they get far."""
    lines = [random.choices(WORDS, k=random.randint(0, 4)) for _ in range(random.randint(1, 16))]
    newline = random.choice(["\n"] * 8 + ["\r\n", "\r\r\n"])
    text = newline.join(
        random.choice(["", "", " ", "\t"]) + random.choice([" ", " ", "  ", "\t"]).join(line)
        for line in lines
    )
    checks = []
    for line in lines[:: random.randint(1, 3)]:
        words = [random.choice(HOLES) if random.random() < 0.25 else word for word in line]
        suffix = random.choice(SUFFIXES if checks else ["", "-DAG", "-NOT", "-LABEL"])
        words = random.choices(WORDS + HOLES[3:6], k=2) if suffix == "-NOT" else words[random.randint(0, 1) :]
        prefix = random.choice(["CHECK"] * 12 + ["CHECK-A", "COM: CHECK", "NOTE: CHECK", "XCHECK"])
        modifier = "{LITERAL}" if random.random() < 0.05 else ""
        if words or checks:
            checks.append(f"; {prefix}{suffix if words else '-EMPTY'}{modifier}:{' '.join(['', *words])}")
    return Case(flags(random, 5), newline.join(checks) + "\n", text + random.choice(["", newline, newline]))


def regex(random: Random, depth: int = 2) -> str:
    def piece() -> str:
        if random.random() < 0.04:
            return random.choice(RARE_ATOMS)
        atom = f"({regex(random, depth - 1)})" if depth and random.random() < 0.3 else random.choice(ATOMS)
        return atom + random.choice(QUANTIFIERS)

    branches = random.choice([1, 1, 1, 2, 2, 3])
    return "|".join("".join(piece() for _ in range(random.randint(1, 2))) for _ in range(branches))


def regexes(random: Random) -> Case:
    """Captures side by side, which show how a match is divided."""
    parts = [f"[[A:{regex(random)}]]", f"[[B:{regex(random, 1)}]]"]
    for extra in ("{{" + regex(random, 1) + "()}}", random.choice("ab "), "[[A]]"):
        if random.random() < 0.25:
            parts.insert(random.randint(extra == "[[A]]", len(parts)), extra)
    text = "".join(random.choices("aaaabbbb1. dA\n", k=random.randint(1, 30)))
    chosen = [flag for flag in ("--ignore-case", "--match-full-lines") if random.random() < 0.1]
    return Case(["-v", *chosen], f"CHECK: {''.join(parts)}\nCHECK: <[[A]]|[[B]]>\n", text)


def ambiguities(random: Random) -> Case:
    """Regexes over two letters, which can divide a match in many ways."""

    def piece() -> str:
        branches = random.sample(
            ["a", "b", "ab", "ba", "aab", "a?", "b*", "a+", "(ab)", "."], random.randint(1, 3)
        )
        return f"({'|'.join(branches)}){random.choice(QUANTIFIERS)}"

    holes = [f"[[{name}:{piece()}{piece() * random.randint(0, 1)}]]" for name in "ABC"]
    checks = f"CHECK: {''.join(holes)}{random.choice(['', '', 'b', '!', '[[A]]', '[[B]]!'])}\n"
    return Case(
        ["-v", "--dump-input=always"], checks, "".join(random.choices("ab", k=random.randint(1, 9))) + "!"
    )


def expression(random: Random, depth: int = 2) -> str:
    kind = random.randrange(6 if depth else 3)
    if kind < 2:
        return random.choice(["N", "N", "N", "M", "@LINE", "$K"])
    if kind == 2:
        return random.choice(["0", "1", "7", "-2", "0x10", "010", "0b11", str(2**63), str(2**64 + 1)])
    left, right = expression(random, depth - 1), expression(random, depth - 1)
    if kind == 3:
        return f"{random.choice(['add', 'sub', 'mul', 'div', 'max', 'min'])}({left}, {right})"
    return ("({})" if kind == 4 else "{}").format(left + random.choice(["+", "-", " + ", " - "]) + right)


def numbers(random: Random) -> Case:
    def number() -> str:
        value = random.choice([0, 1, 7, 8, 14, 255, -3, 2**63, 2**64 - 1, -(2**63), 10**25])
        return random.choice(["{}", "{}", "{:x}", "{:X}", "{:#x}", "{:04}", "0x{:04X}"]).format(value)

    use = random.choice(FORMATS) + random.choice(["", "", "M:", "N:", "==", "M: == "]) + expression(random)
    checks = f"CHECK: a [[#{random.choice(FORMATS)}N:]]\nCHECK: [[#{use}]]\nCHECK: [[#M]] [[#N]]\n"
    defines = [f"-D#{random.choice(FORMATS)}{name}={expression(random, 1)}" for name in ("M", "$K")]
    chosen = ["-v", "-D#M=3", "-D#$K=4", "--ignore-case", "--enable-var-scope", random.choice(defines)]
    text = f"a {number()}\n{' '.join(number() for _ in range(6))}\n"
    return Case([flag for flag in chosen if random.random() < 0.4], checks, text)


def damaged(random: Random) -> Case:
    """A case of another family with a few bytes changed, for the errors of malformed checks."""
    case = random.choice([directives, regexes, numbers])(random)
    checks = case.checks
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(checks) + 1)
        checks = checks[:at] + random.choice(["", *NOISE]) + checks[at + random.randint(0, 2) :]
    return case._replace(checks=checks)


FAMILIES: list[Callable[[Random], Case]] = [directives, regexes, directives, numbers, damaged, ambiguities]
Answer = tuple[int, str]


class Comparison:
    def __init__(self, native: str, folder: Path, cache: Path | None) -> None:
        self.native = native
        self.folder = folder
        self.cache = cache
        lines = cache.read_text().splitlines() if cache and cache.exists() else []
        self.known = {key: (code, stderr) for key, code, stderr in map(json.loads, lines)}

    def answers(self, case: Case) -> tuple[Answer, Answer]:
        """LLVM's answer and ours."""
        (self.folder / "check").write_bytes(case.checks.encode("latin-1"))
        argv, text, stderr = ["FileCheck", "check", *case.flags], case.input.encode("latin-1"), io.BytesIO()
        code = pyfilecheck(argv, io.BytesIO(text), io.BytesIO(), stderr, str(self.folder), {})
        key = repr(tuple(case))
        return self.known.get(key) or self.ask(key, argv, text), (code, stderr.getvalue().decode("latin-1"))

    def ask(self, key: str, argv: list[str], text: bytes) -> Answer:
        environment = {"LLVM_DISABLE_SYMBOLIZATION": "1"}
        try:
            done = subprocess.run(
                argv,
                executable=self.native,
                input=text,
                capture_output=True,
                cwd=self.folder,
                env=environment,
                timeout=2,
            )
            answer = done.returncode, done.stderr.decode("latin-1")
        except subprocess.TimeoutExpired:
            answer = -1, ""
        if self.cache:
            with self.cache.open("a") as file:
                print(json.dumps([key, *answer]), file=file)
        return answer


def show(number: int, case: Case, theirs: Answer, ours: Answer) -> None:
    print(f"case {number}: exit {ours[0]}, LLVM's {theirs[0]}: {case!a}")
    difference = difflib.unified_diff(theirs[1].split("\n"), ours[1].split("\n"), n=1, lineterm="")
    for line in list(difference)[3:13]:
        print("   ", ascii(line)[1:-1], flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--native", default="FileCheck", help="LLVM 22's FileCheck")
    parser.add_argument("--cases", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--show", type=int, default=5, help="differences to print for each family")
    parser.add_argument("--cache", type=Path, help="a file that keeps LLVM's answers between runs")
    args = parser.parse_args()
    native = shutil.which(args.native) or sys.exit(f"no {args.native} on PATH; name it with --native")
    tally: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        comparison = Comparison(native, Path(folder), args.cache)
        for number in range(args.first, args.first + args.cases):
            family = FAMILIES[number % len(FAMILIES)]
            case = family(Random(number))
            theirs, ours = comparison.answers(case)
            if theirs[0] < 0:
                outcome = "LLVM crashed or hung"
            elif theirs == ours:
                outcome = "same"
            else:
                outcome = "stderr differs" if theirs[0] == ours[0] else "exit code differs"
            tally[family.__name__, outcome] += 1
            if outcome.endswith("differs") and tally[family.__name__, outcome] <= args.show:
                show(number, case, theirs, ours)
    for (name, outcome), count in sorted(tally.items()):
        print(f"{name:12}{outcome:22}{count:7}")
    return int(any(outcome.endswith("differs") for _, outcome in tally))


if __name__ == "__main__":
    sys.exit(main())
