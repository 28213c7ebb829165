"""In LLVM's place, the tools read a command line and old spellings as LLVM 22 does, or refuse."""

import os
import shutil

import pytest

MODULE = """
; CHECK: IR Dump After
define void @f() {
  %dead = add i32 1, 2
  ret void
}
"""
DUMP = "llvm-dwarfdump %S/a.o"
IN_FOLDER = "rm -rf %t; mkdir %t; cd %t; cp %s a.ll"
# The command and the status, which is LLVM's unless it is UNRESOLVED.
CASES = {
    "alias-last": ("opt -S -passes=verify -p dce %s | not grep add", "PASS"),
    "alias-first": ("opt -S -p dce -passes=verify %s | not grep add", "FAIL"),
    "repeated": ("opt -S -S=0 -S %s -o %t.a -o - | grep add", "PASS"),
    "earlier-choice": ("llc -filetype=x -filetype=null %s", "FAIL"),
    "earlier-number": ("llc -dwarf-version=x -dwarf-version=4 %s -o %t", "FAIL"),
    "earlier-offset": (f"{DUMP} --debug-info=x --debug-info=11", "FAIL"),
    "earlier-allocator": ("llc -regalloc=x -regalloc=fast %s -o %t", "UNRESOLVED"),
    "octal": (f"{DUMP} -r 010", "PASS"),
    "plus": (f"{DUMP} -r +1", "FAIL"),
    "negative": (f"{DUMP} -r -1", "FAIL"),
    "too-large": ("opt -non-global-value-max-name-size=4294967295 %s -o %t", "FAIL"),
    "section-with-value": (f"{DUMP} --debug-str=1", "FAIL"),
    "section-with-empty-value": (f"{DUMP} --debug-info=", "PASS"),
    "three-dashes": (f"{DUMP} ---verbose", "UNRESOLVED"),
    "value-like-a-flag": (f"{IN_FOLDER}; {DUMP} -o -v; test -f ./-v", "PASS"),
    "empty-output-opt": ("opt -S %s -o= | grep add", "PASS"),
    "empty-output-as": (f"{IN_FOLDER}; llvm-as a.ll -o=; llvm-dis a.bc -o=; grep ModuleID a.ll", "PASS"),
    "empty-output-dump": (f"not {DUMP} -o= 2> %t; grep 'unable to open output' %t", "PASS"),
    "ignored-output": ("opt -disable-output %s -o %t 2>&1 | count 0", "FAIL"),
    "empty-stop": ("llc -stop-after=prologepilog -stop-before= %s -o %t", "PASS"),
    "windows-object": (f"{IN_FOLDER}; llc -mtriple=x86_64-windows -filetype=obj a.ll; test -f a.obj", "PASS"),
    "no-null-file": (f"{IN_FOLDER}; llc -filetype=null a.ll; test -f a.null", "FAIL"),
    "after-missing-file": ("not llvm-dwarfdump %t.none %S/a.o | count 0", "PASS"),
    "one-section": (f"{DUMP} --verify --debug-line | grep Units", "FAIL"),
    "response-file": ("echo %s > %t; not opt @%t -o %t.bc", "UNRESOLVED"),
    "our-pass-name": ("llc -print-after=regalloc %s -o %t 2>&1 | FileCheck %s", "UNRESOLVED"),
    "start-at-O0": ("llc -O0 -start-after=codegenprepare -stop-before=finalize-isel %s -o %t", "UNRESOLVED"),
    "old-flag": ("llc -disable-fp-elim %s -o %t", "UNRESOLVED"),
    "old-style": (f"{DUMP} --style=llvm5", "UNRESOLVED"),
}
RETIRED = {
    "variables": "!0 = !DISubprogram(isDefinition: false, variables: !{})",
    "inlined-at": "!0 = !DILocalVariable(scope: !{}, inlinedAt: null)",
    "no-expression": '!0 = !DIGlobalVariableExpression(var: !DIGlobalVariable(name: "g"))',
}
READERS = ("llvm-as", "opt", "llc")
STATUSES = {f"{name}.ll": status for name, (_, status) in CASES.items()}
STATUSES |= {f"retired-{name}-{tool}.ll": "FAIL" for name in RETIRED for tool in READERS}

pytestmark = pytest.mark.skipif(not shutil.which("grep"), reason="needs the POSIX commands")


@pytest.fixture(autouse=True)
def object_file(project, run_tool):
    project.write({"a.o": run_tool("llc -mtriple=x86_64 -filetype=obj", MODULE).stdout})


def write(project, config=""):
    for name, (command, _) in CASES.items():
        project.write({f"{name}.ll": "".join(f"; RUN: {each}\n" for each in command.split("; ")) + MODULE})
    for name, node in RETIRED.items():
        project.write({f"retired-{name}-{tool}.ll": f"; RUN: {tool} %s -o %t\n{node}\n" for tool in READERS})
    return project.write({"pylit.yaml": f"suffixes: [.ll]\n{config}"})


def test_verdicts(project):
    assert write(project).pylit("--toolchain=sim").statuses == STATUSES


@pytest.mark.skipif(not shutil.which("llc-22"), reason="needs LLVM 22")
def test_llvm_passes_the_same(project):
    folder = os.path.dirname(os.path.realpath(shutil.which("llc-22")))
    expected = {name: status.replace("UNRESOLVED", "FAIL") for name, status in STATUSES.items()}
    assert write(project).pylit(f"--path={folder}").statuses == expected


def test_a_suite_of_the_simulators_own_keeps_the_old_spellings(project):
    statuses = write(project, "toolchain: sim").pylit("--filter=old-|retired-").statuses
    assert list(statuses.values()) == ["PASS"] * (2 + len(RETIRED) * len(READERS))
