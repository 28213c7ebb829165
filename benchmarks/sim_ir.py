"""Parse and verify generated modules with the simulated `llvm-as`, beside the real one.

    python benchmarks/sim_ir.py [--llvm-as PATH] [--lines 25000 100000 400000]

Each tool runs as a process, so its start is included. The figures are CPU time, the best of several runs,
and peak memory.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

HEADER = """\
target triple = "x86_64-unknown-linux-gnu"
%struct.Pair = type { i32, ptr }
@total = global i32 0, align 4
declare i32 @consume(ptr noundef, i32 noundef)
attributes #0 = { nounwind uwtable "frame-pointer"="all" }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "generated.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DISubroutineType(types: !{!3, !3})
"""
# A loop as a C compiler writes it with -g. $n numbers the function, and so the nodes !${n}0 to !${n}9.
FUNCTION = Template("""\
define i32 @f$n(ptr noundef %pairs, i32 noundef %count) #0 !dbg !${n}0 {
entry:
  %sum = alloca i32, align 4
    #dbg_declare(ptr %sum, !${n}1, !DIExpression(), !${n}4)
  store i32 0, ptr %sum, align 4, !dbg !${n}4
  br label %loop, !dbg !${n}4
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
    #dbg_value(i32 %i, !${n}2, !DIExpression(), !${n}5)
  %more = icmp slt i32 %i, %count, !dbg !${n}5
  br i1 %more, label %body, label %exit, !dbg !${n}5
body:
  %0 = sext i32 %i to i64, !dbg !${n}6
  %1 = getelementptr inbounds %struct.Pair, ptr %pairs, i64 %0, i32 1, !dbg !${n}6
  %2 = load ptr, ptr %1, align 8, !dbg !${n}6
  %3 = call i32 @consume(ptr noundef %2, i32 noundef %i), !dbg !${n}7
  %4 = load i32, ptr %sum, align 4, !dbg !${n}8
  %5 = add nsw i32 %4, %3, !dbg !${n}8
  store i32 %5, ptr %sum, align 4, !dbg !${n}8
  %next = add nuw nsw i32 %i, 1, !dbg !${n}5
  br label %loop, !dbg !${n}5
exit:
  %6 = load i32, ptr %sum, align 4, !dbg !${n}9
  store i32 %6, ptr @total, align 4, !dbg !${n}9
  ret i32 %6, !dbg !${n}9
}
""")
NODES = Template("""\
!${n}0 = distinct !DISubprogram(name: "f$n", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!${n}1 = !DILocalVariable(name: "sum", scope: !${n}0, file: !1, line: $n, type: !3)
!${n}2 = !DILocalVariable(name: "i", scope: !${n}3, file: !1, line: $n, type: !3)
!${n}3 = distinct !DILexicalBlock(scope: !${n}0, file: !1, line: $n, column: 3)
!${n}4 = !DILocation(line: $n, column: 7, scope: !${n}0)
!${n}5 = !DILocation(line: $n, column: 12, scope: !${n}3)
!${n}6 = !DILocation(line: $n, column: 20, scope: !${n}3)
!${n}7 = !DILocation(line: $n, column: 25, scope: !${n}3)
!${n}8 = !DILocation(line: $n, column: 31, scope: !${n}3)
!${n}9 = !DILocation(line: $n, column: 40, scope: !${n}0)
""")


def module_text(lines: int) -> str:
    numbers = range(1, 1 + lines // (FUNCTION.template + NODES.template).count("\n"))
    return HEADER + "".join(part.substitute(n=n) for part in (FUNCTION, NODES) for n in numbers)


def measure(command: list[str], runs: int) -> tuple[float, float]:
    """Seconds of CPU and megabytes."""
    best = (float("inf"), 0.0)
    for _ in range(runs):
        process = subprocess.Popen(command, stderr=subprocess.PIPE)
        assert process.stderr
        complaints = process.stderr.read()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode or complaints:
            sys.exit(f"{command[0]} did not accept the module:\n{complaints.decode()}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        best = min(best, (usage.ru_utime + usage.ru_stime, megabytes))
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--llvm-as", default=shutil.which("llvm-as-22") or shutil.which("llvm-as"))
    parser.add_argument("--lines", type=int, nargs="+", default=[25_000, 100_000, 400_000])
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    if not options.llvm_as:
        parser.error("no llvm-as on PATH: name one with --llvm-as")
    simulated = [str(Path(sys.executable).with_name("pylit-tool")), "llvm-as"]
    print(f"{'lines':>8} {'simulated':>18} {'real':>18} {'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        for lines in options.lines:
            path = Path(folder, "module.ll")
            path.write_text(module_text(lines))
            ours, real = (
                measure([*tool, "-disable-output", str(path)], options.runs)
                for tool in (simulated, [options.llvm_as])
            )
            columns = " ".join(f"{seconds:8.2f} s {size:4.0f} MB" for seconds, size in (ours, real))
            print(f"{lines:8} {columns} {ours[0] / real[0]:6.1f}x")


if __name__ == "__main__":
    main()
