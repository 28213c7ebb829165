"""Preloading of native tools beside lit, on `opt %s | FileCheck %s` tests, with no flag to ask for it.

Needs `pip install lit`, and `apt-get install llvm-22 llvm-22-tools`. The statically linked `opt`, which is
what a build of LLVM has by default, also needs `llvm-22-dev` and a C++ compiler.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from runner_timing import compare, runner, write_suite

TEST = """\
; RUN: opt -S -passes={passes} < %s | FileCheck %s
define i32 @f(i32 %x) {{
  %unused = mul i32 %x, %x
  %sum = add i32 %x, {number}
  ret i32 %sum
}}
; CHECK-LABEL: @f(
; CHECK-NEXT: %sum = add i32 %x, {number}
; CHECK-NEXT: ret i32 %sum
"""
MAIN = """\
extern "C" int optMain(int, char **, void *, long);
int main(int argc, char **argv) { return optMain(argc, argv, nullptr, 0); }

// Debian's libraries expect the Polly plugin, which is another package. This one adds no pass.
struct Plugin { unsigned api; const char *name, *version; void (*add)(void *); void *hook; };
Plugin getPollyPluginInfo() { return {2, "none", "0", [](void *) {}}; }
"""


def generated_tests(count: int) -> list[str]:
    pipelines = ["dce", "instcombine", "early-cse"]
    return [TEST.format(passes=pipelines[n % 3], number=n + 1) for n in range(count)]


def link_static_opt(folder: Path, llvm_config: str) -> Path:
    def ask(*flags: str) -> list[str]:
        return subprocess.check_output([llvm_config, "--link-static", *flags], text=True).split()

    folder.mkdir()
    libraries = [each for each in ask("--libs", "--system-libs") if "Polly" not in each and each != "-lzstd"]
    libraries = ["-lLLVMOptDriver", *libraries, "-l:libzstd.so.1"]  # That name needs no -dev package.
    command = [
        "c++",
        "-xc++",
        "-",
        "-xnone",
        "-o",
        folder / "opt",
        *ask("--ldflags"),
        "-Wl,--as-needed",
        *libraries,
    ]
    subprocess.run(command, input=MAIN, text=True, check=True)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llvm-config", default="llvm-config-22")
    parser.add_argument("--linked", nargs="+", choices=["shared", "static"], default=["shared", "static"])
    parser.add_argument("--tests", type=int, default=600)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    llvm = subprocess.check_output([options.llvm_config, "--bindir"], text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        suite = write_suite(Path(folder, "suite"), generated_tests(options.tests))
        for linked in options.linked:
            tools = llvm if linked == "shared" else link_static_opt(Path(folder, "bin"), options.llvm_config)
            paths = [f"--path={tools}", f"--path={llvm}"]
            contenders = {
                "lit": runner("lit", *paths, suite),
                "pylit": runner("pylit", *paths, suite),
                "pylit --no-preload": runner("pylit", "--no-preload", *paths, suite),
            }
            compare(f"{options.tests} tests, {linked} opt", contenders, options.rounds)


if __name__ == "__main__":
    main()
