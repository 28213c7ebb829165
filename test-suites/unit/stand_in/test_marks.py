"""The runner's side of standing in, with a toy toolchain: which verdicts survive a tool's marks."""

import shutil

import pytest

PLUGIN = r'''
import pylit

TEXT = b"""name: first
  op r1
  op r2
size 12 at 0x40
id 7 of first
link 7
note b
note a
end
"""
INVENTIONS = [
    pylit.Invention("opcodes", rb"^  op.*", rb"op|mov|r\d+"),
    pylit.Invention("addresses", rb"(?<=at )\w+", rb"0x[0-9a-f]+", "likely"),
    pylit.Invention("numbering", rb"\d+", rb"\d+", "label", within=rb"^(id|link).*"),
    pylit.Invention("the order of notes", rb"^note.*", rb"comment", "order"),
    pylit.Invention("trailers", rb"\Z", rb"trailer", "likely"),
]


def cc(context):
    name = context.argv[2] if context.argv[1:2] == ["-o"] else "-"
    context.write(name, TEXT)
    context.mark(name, TEXT, INVENTIONS)
    return 0


def show(context):
    text = context.read(context.argv[1])
    context.write("-", text)
    context.mark("-", text, [], source=context.argv[1])
    return 0


@pylit.hookimpl
def pylit_tools():
    tools = {"cc": cc, "show": show, "wrap": lambda context: context.run(context.argv[1:])}
    return [pylit.ToolSpec(name, tool, toolchain="toy") for name, tool in tools.items()]
'''
CHECK = "RUN: cc | FileCheck %s"
# The lines of a test; its status when the toolchain is its own; and when it stands in, or the reason.
CASES = {
    "modelled": ([CHECK, "CHECK: name: first", "CHECK-NOT: second"], "PASS", "PASS"),
    "modelled-wrong": ([CHECK, "CHECK: name: second"], "FAIL", "FAIL"),
    "modelled-forbidden": ([CHECK, "CHECK-NOT: first"], "FAIL", "FAIL"),
    "beside-an-invention": ([CHECK, "CHECK: size 13 at 0x40"], "FAIL", "FAIL"),
    "missed": ([CHECK, "CHECK: mov r1"], "FAIL", "opcodes"),
    "found": ([CHECK, "CHECK: op r1"], "PASS", "opcodes"),
    "absent": ([CHECK, "CHECK-NOT: mov"], "PASS", "opcodes"),
    "absent-regex": ([CHECK, "CHECK-NOT: {{second|mov}}"], "PASS", "opcodes"),
    "absent-elsewhere": ([CHECK, "CHECK: size", "CHECK-NOT: mov"], "PASS", "PASS"),
    "absent-implicit": ([CHECK + " --implicit-check-not=mov", "CHECK: end"], "PASS", "opcodes"),
    "absent-any-case": ([CHECK + " --ignore-case", "CHECK-NOT: MOV"], "PASS", "opcodes"),
    "absent-trailer": ([CHECK, "CHECK: end", "CHECK-NOT: trailer"], "PASS", "trailers"),
    "present": ([CHECK, "CHECK-NOT: r2"], "FAIL", "opcodes"),
    "negated": (["RUN: cc | not FileCheck %s", "CHECK: mov"], "PASS", "opcodes"),
    "expected-failure": ([CHECK, "XFAIL: *", "CHECK: mov"], "XFAIL", "opcodes"),
    "lines-between": ([CHECK, "CHECK: name", "CHECK-NEXT: size"], "FAIL", "opcodes"),
    "modelled-between": ([CHECK, "CHECK: size", "CHECK-NEXT: link"], "FAIL", "FAIL"),
    "likely-found": ([CHECK, "CHECK: at 0x40"], "PASS", "PASS"),
    "likely-missed": ([CHECK, "CHECK: at 0x44"], "FAIL", "addresses"),
    "label-spelled": ([CHECK, "CHECK: id 8"], "FAIL", "numbering"),
    "label-compared": ([CHECK, "CHECK: size [[N:[0-9]+]]", "CHECK: link [[N]]"], "FAIL", "FAIL"),
    "order": ([CHECK, "CHECK: note a", "CHECK: note b"], "FAIL", "the order of notes"),
    "order-absent": ([CHECK, "CHECK-NOT: note c"], "PASS", "PASS"),
    "modelled-order": ([CHECK, "CHECK: link", "CHECK: name"], "FAIL", "FAIL"),
    "one-real-failure": ([CHECK, "CHECK: mov", "CHECK-LABEL: size", "CHECK: second"], "FAIL", "FAIL"),
    "later-real-failure": ([CHECK, "RUN: false", "CHECK-NOT: mov"], "FAIL", "FAIL"),
    "file": (["RUN: cc -o %t", "RUN: FileCheck %s --input-file=%t", "CHECK-NOT: mov"], "PASS", "opcodes"),
    "redirected": (["RUN: cc > %t", "RUN: FileCheck %s < %t", "CHECK-NOT: mov"], "PASS", "opcodes"),
    "appended": (["RUN: cc > %t; echo >> %t; FileCheck %s < %t", "CHECK-NOT: mov"], "PASS", "opcodes"),
    "overwritten": (["RUN: cc > %t; echo > %t; FileCheck %s < %t", "CHECK-NOT: mov"], "PASS", "PASS"),
    "copied": (["RUN: cc -o %t; cp %t %t2; cat %t2 | FileCheck %s", "CHECK-NOT: mov"], "PASS", "opcodes"),
    "copied-wrong": (["RUN: cc -o %t; cp %t %t2; cat %t2 | FileCheck %s", "CHECK: second"], "FAIL", "FAIL"),
    "shown": (["RUN: cc -o %t; show %t | FileCheck %s", "CHECK-NOT: mov"], "PASS", "opcodes"),
    "shown-unmarked": (["RUN: echo > %t; show %t | FileCheck %s", "CHECK-NOT: mov"], "PASS", "PASS"),
    "unread": (["RUN: cc -o %t; ls %t; rm %t; cc"], "PASS", "PASS"),
    "grep": (["RUN: cc | not grep mov"], "PASS", "opcodes"),
    "grep-alternative": ([r"RUN: cc -o %t; not grep 'second\|mov' %t"], "PASS", "opcodes"),
    "grep-modelled": (["RUN: cc | grep first | count 2"], "PASS", "PASS"),
    "grep-modelled-wrong": (["RUN: cc | grep first | count 3"], "FAIL", "FAIL"),
    "grep-then-check": (["RUN: cc | grep size | FileCheck %s", "CHECK-NOT: 0x44"], "PASS", "addresses"),
    "grep-leaves-it-out": (["RUN: cc | grep size | FileCheck %s", "CHECK-NOT: mov"], "PASS", "PASS"),
    "grep-inverted": (["RUN: cc | grep -v first"], "PASS", "opcodes"),
    "grep-only-matching": (["RUN: cc -o %t; not grep mov -o %t"], "PASS", "opcodes"),
    "undefined-in-turn": (
        [CHECK, "CHECK: mov [[R:r.]]", "CHECK-LABEL: size", "CHECK: [[R]]"],
        "FAIL",
        "opcodes",
    ),
    "read-into-a-word": (["RUN: cc -o %t", "RUN: echo %{readfile:%t} > %t2"], "PASS", "opcodes"),
    "substituted": (["RUN: echo $(cc) | not grep mov"], "PASS", "opcodes"),
    "substituted-count": (["RUN: test $(cc | grep -c first) = 2"], "PASS", "PASS"),
    "count": (["RUN: cc | count 9"], "PASS", "opcodes"),
    "diff": (["RUN: cc -o %t; cc -o %t2; diff %t %t2"], "PASS", "opcodes"),
    "folder": (["RUN: mkdir -p %t; cc -o %t/a; not grep -r mov %t"], "PASS", "opcodes"),
    "other-program": (["RUN: cc | sort | FileCheck %s", "CHECK: end"], "PASS", "opcodes"),
    "child-process": (["RUN: sh -c 'cc || true'"], "PASS", "outside pylit's shell"),
    "under-a-tool": (["RUN: wrap cc"], "PASS", "outside pylit's shell"),
}

pytestmark = pytest.mark.skipif(not shutil.which("grep"), reason="needs the POSIX commands")


def run(project, config):
    files = {f"{name}.test": "\n".join(lines) + "\n" for name, (lines, _, _) in CASES.items()}
    project.write(
        {"pylit.yaml": f"suffixes: [.test]\nplugins: [toy.py]\n{config}", "toy.py": PLUGIN, **files}
    )
    return {name.removesuffix(".test"): test for name, test in project.pylit("--toolchain=toy").tests.items()}


def test_marks_mean_nothing_to_a_suite_that_names_the_toolchain(project):
    statuses = {name: test["code"] for name, test in run(project, "toolchain: toy").items()}
    assert statuses == {name: own for name, (_, own, _) in CASES.items()}


def test_a_verdict_that_rests_on_an_invention_is_withheld(project):
    tests = run(project, "")
    found = {}
    for name, (_, _, expected) in CASES.items():
        code, output = tests[name]["code"], tests[name]["output"]
        found[name] = expected if code == "UNRESOLVED" and f" {expected}" in output else code
    assert found == {name: expected for name, (_, _, expected) in CASES.items()}
    assert "absent.test:2: CHECK-NOT: mov\nThe verdict rests on opcodes" in tests["absent"]["output"]
    assert "RUN at line 1: grep mov\nThe verdict rests on opcodes" in tests["grep"]["output"]
