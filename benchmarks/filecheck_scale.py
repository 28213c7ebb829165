"""CPU time and peak memory of the `pyfilecheck` command on large and awkward inputs, beside LLVM's.

python benchmarks/filecheck_scale.py --native FileCheck-22 [WORD...]
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

FILLER = "  movq %rax, 8(%rsp)\t# spill\n"
Texts = tuple[Iterable[str], Iterable[str]]


def filler(thousands: int, last: str = "") -> Iterable[str]:
    return [*[FILLER * 1000] * thousands, last]


def functions(count: int) -> Texts:
    checks = (
        "CHECK-LABEL: @f{0}(\nCHECK-NEXT: [[A:%.*]] = add i32 [[X:%.*]], {0}\nCHECK-NEXT: ret i32 [[A]]\n"
    )
    code = "define i32 @f{0}(i32 %x) {{\n  %a = add i32 %x, {0}\n  ret i32 %a\n}}\n"
    return map(checks.format, range(count)), map(code.format, range(count))


def numbered(checks: str, line: str, count: int) -> Texts:
    return map(checks.format, range(count)), map(line.format, range(count))


SHAPES: dict[str, Callable[[], Texts]] = {
    "one directive": lambda: ("CHECK: r[[#N:]] = {{.*}}\nCHECK-NEXT: ret r[[#N]]\n", "r1 = 2\nret r1\n"),
    "90,000 directives": lambda: functions(30_000),
    "30,000 numeric blocks": lambda: numbered(
        "CHECK: r[[#N:]] = {0}\nCHECK-SAME: r[[#N+0]]\n", "r7 = {0} r7\n", 15_000
    ),
    "30,000 plain lines": lambda: numbered(
        "// CHECK: v_mov_b32 v{0}, s1 ; encoding: [0x01,0x02]\n",
        "\tv_mov_b32 v{0}, s1   ; encoding: [0x01,0x02]\n",
        30_000,
    ),
    "30,000 errors at @LINE": lambda: (
        ["CHECK: :[[@LINE-1]]:{{[0-9]+}}: error: invalid operand\n"] * 30_000,
        map("a.s:{0}:7: error: invalid operand\nv_mov v[0:1]\n      ^\n".format, range(30_000)),
    ),
    "30,000 CHECK-NOTs": lambda: numbered("CHECK-NOT: x{0}\n", "y", 30_000),
    "100 MB of input": lambda: ("CHECK-NOT: trap\nCHECK: end {{[0-9]+}}\n", filler(3500, "end 1\n")),
    "100 MB, failing": lambda: ("CHECK: movq %rbx, {{[0-9]+}}\n", filler(3500)),
    "100 MB, ignoring case": lambda: ("CHECK: END\n", filler(3500, "end\n")),
    "10 MB, a choice that never matches": lambda: ("CHECK-NOT: {{trap|mfence}}\n", filler(350)),
    "10 MB, near misses on every line": lambda: ("CHECK-NOT: movq {{%r[a-z]+}}, {{[a-z]+}}(\n", filler(350)),
    "10 MB, no text to look for": lambda: ("CHECK-NOT: {{[a-z]+[0-9]+}}\n", filler(350)),
    "3,000 CHECK-DAGs": lambda: (
        (f"CHECK-DAG: s{i}:\n" for i in reversed(range(3000))),
        (f"s{i}:\n{FILLER}" for i in range(3000)),
    ),
    "1,000 equal CHECK-DAGs": lambda: ("CHECK-DAG: {{mov[lq]}} %rax\n" * 1000, filler(1)),
    "a regex that backtracks": lambda: ("CHECK: {{(a|aa)+b}}\n", "a" * 2000 + " b\n"),
    "many .* on a long line": lambda: ("CHECK: " + "a{{.*}}" * 10 + "b{{$}}\n", "a" * 20_000 + "bc\n"),
}


def measure(command: list[str], folder: str) -> tuple[int, float, float]:
    """The exit code, the seconds of CPU and the megabytes at the peak."""
    process = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--native", default="FileCheck", help="LLVM's FileCheck")
    parser.add_argument("words", nargs="*", help="run only the shapes with one of these in their name")
    args = parser.parse_args()
    tools = [shutil.which(name) or sys.exit(f"no {name} on PATH") for name in (args.native, "pyfilecheck")]
    agree = True
    print(f"{'':36}{'LLVM':>18}{'pyfilecheck':>18}")
    for name, shape in SHAPES.items():
        if args.words and not any(word in name for word in args.words):
            continue
        with tempfile.TemporaryDirectory() as folder:
            for file, parts in zip(("check", "input"), shape(), strict=True):
                with Path(folder, file).open("w") as stream:
                    stream.writelines(parts)
            flags = ["check", "--input-file=input"]
            if "ignoring case" in name:
                flags.append("--ignore-case")
            results = [measure([tool, *flags], folder) for tool in tools]
        same = results[0][0] == results[1][0]
        agree &= same
        figures = "".join(f"{seconds:8.3f} s{megabytes:5.0f} MB" for _, seconds, megabytes in results)
        print(f"{name:36}{figures}{'' if same else '  EXIT CODES DIFFER'}", flush=True)
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
