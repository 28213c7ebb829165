"""With --toolchain=sim, tests that were written for LLVM get LLVM's verdict or none."""

import os
import shutil

import pytest

MODULE = """
@g = global i32 42, !dbg !10
define i32 @f(i32 %a, i32 %b) uwtable !dbg !3 {
    #dbg_value(i32 %a, !4, !DIExpression(), !6)
  %q = sdiv i32 %a, %b, !dbg !6
  ret i32 %q, !dbg !7
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug, globals: !{!10})
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 20, type: !8, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "top", arg: 1, scope: !3, file: !2, line: 20, type: !5)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 21, column: 3, scope: !3)
!7 = !DILocation(line: 22, column: 5, scope: !3)
!8 = !DISubroutineType(types: !{})
!9 = distinct !DIGlobalVariable(name: "g", scope: !0, file: !2, line: 10, type: !5, isDefinition: true)
!10 = !DIGlobalVariableExpression(var: !9, expr: !DIExpression())
"""
LLC = "llc -mtriple=x86_64 < %s"
LISTING = f"{LLC} | FileCheck %s"
DUMP = f"{LLC} -filetype=obj | llvm-dwarfdump -a - | FileCheck %s"
# The command, its checks, and the status. LLVM passes a test that PASSes and fails one that FAILs.
CASES = {
    "opcode": (LISTING, ["CHECK: retq"], "UNRESOLVED"),
    "our-opcode": (LISTING, ["CHECK: sdiv"], "UNRESOLVED"),
    "no-opcode": (LISTING, ["CHECK-LABEL: f:", "CHECK-NOT: idivl"], "UNRESOLVED"),
    "no-opcode-by-grep": (f"{LLC} | not grep idivl", [], "UNRESOLVED"),
    "same-code": (f"{LLC} -O0 > %t.a; {LLC} -O0 > %t.b; diff %t.a %t.b", [], "UNRESOLVED"),
    "no-opcode-by-link": (
        f"{LLC} -o %t.s; ln -sf %basename_t.tmp.s %t.link; FileCheck %s < %t.link",
        ["CHECK-NOT: idivl"],
        "UNRESOLVED",
    ),
    "no-opcode-in-folder": (f"mkdir -p %t; {LLC} -o %t/a.s; cd %t; not grep -r idivl", [], "UNRESOLVED"),
    "our-frame-directive": (
        f"{LLC} -frame-pointer=all | FileCheck %s",
        ["CHECK: .cfi_def_cfa_register"],
        "UNRESOLVED",
    ),
    "frame-start": (LISTING, ["CHECK: .cfi_startproc", "CHECK: .cfi_endproc"], "PASS"),
    "target-name": (f"{LLC} -march=x86-64", [], "PASS"),
    "architecture-as-target-name": (f"{LLC} -march=x86_64", [], "FAIL"),
    "language": (f"{LLC} -x c", [], "FAIL"),
    "empty-choice": (f"{LLC} -relocation-model=", [], "FAIL"),
    "allocator": (f"{LLC} -regalloc=greedy", [], "PASS"),
    "allocator-at-O0": (f"{LLC} -O0 -regalloc=greedy", [], "FAIL"),
    "our-pass-name": (f"{LLC} -stop-after=regalloc", [], "FAIL"),
    "no-error": (f"not {LLC}", [], "UNRESOLVED"),
    "machine-ir": (f"{LLC} -stop-after=finalize-isel | FileCheck %s", ["CHECK-NOT: IDIV32r"], "UNRESOLVED"),
    "printed-machine-ir": (
        f"{LLC} -print-after-all -o %t 2>&1 | FileCheck %s",
        ["CHECK: sdiv"],
        "UNRESOLVED",
    ),
    "data": (LISTING, ["CHECK: g:", "CHECK-NEXT: .long 42"], "PASS"),
    "wrong-data": (LISTING, ["CHECK: {{^}}g:", "CHECK-NEXT: .long 4321"], "FAIL"),
    "listed-line": (LISTING, ["CHECK: .loc 1 21 3"], "PASS"),
    "wrong-listed-line": (LISTING, ["CHECK: .loc 1 29 3"], "FAIL"),
    "wrong-listed-tag": (LISTING, ["CHECK: DW_TAG_typedef"], "FAIL"),
    "tags": (DUMP, ["CHECK: : DW_TAG_subprogram", "CHECK-NOT: DW_TAG", "CHECK: DW_TAG_formal"], "PASS"),
    "wrong-tag": (DUMP, ["CHECK: DW_TAG_typedef"], "FAIL"),
    "wrong-name": (DUMP, ['CHECK: DW_AT_name ("bottom")'], "FAIL"),
    "wrong-type": (DUMP, ['CHECK: DW_AT_type ({{.*}} "long")'], "FAIL"),
    "wrong-reference": (DUMP, ["CHECK: [[F:0x.*]]: DW_TAG_subprogram", "CHECK: DW_AT_type ([[F]]"], "FAIL"),
    "wrong-line": (DUMP, ["CHECK: DW_AT_decl_line (19)"], "FAIL"),
    "row": (DUMP, ["CHECK: 0x{{.*}} 22 5"], "PASS"),
    "wrong-row": (DUMP, ["CHECK: 0x{{.*}} 29 5 1 0 0 0 is_stmt"], "FAIL"),
    "wrong-bare-row": (DUMP.replace(" -a ", " --debug-line "), ["CHECK: 0x{{.*}} 29 5"], "FAIL"),
    "register": (DUMP, ["CHECK: DW_OP_reg3 RBX"], "UNRESOLVED"),
    "no-register": (DUMP, ["CHECK-NOT: DW_OP_reg3 RBX"], "UNRESOLVED"),
    "address": (DUMP, ["CHECK: DW_AT_high_pc (0x0000000000000777)"], "UNRESOLVED"),
    "no-frame-rule": (DUMP, ["CHECK-NOT: DW_CFA_undefined"], "UNRESOLVED"),
    "no-frames": (DUMP, ["CHECK-NOT: FDE"], "UNRESOLVED"),
    "apple": (DUMP.replace("x86_64", "x86_64-apple-macosx"), ["CHECK: Mach-O"], "PASS"),
    "windows": (DUMP.replace("x86_64", "x86_64-windows-gnu"), ["CHECK-NOT: DW_OP_reg3"], "UNRESOLVED"),
    "flags": (f"{LLC} -mcpu=x86-64 -relocation-model=pic -filetype=obj -o %t", [], "PASS"),
    "lookup": (f"{LLC} -filetype=obj | llvm-dwarfdump --lookup=1 -", [], "UNRESOLVED"),
    "object-bytes": (f"{LLC} -filetype=obj | cksum", [], "UNRESOLVED"),
    "verified": (f"{LLC} -filetype=obj | llvm-dwarfdump --verify -", [], "PASS"),
    "not-verified": (f"{LLC} -filetype=obj | not llvm-dwarfdump --verify -", [], "UNRESOLVED"),
    "no-object": ("not llvm-dwarfdump %s", [], "PASS"),
    "damaged-object": (r"printf '\177ELF' | not llvm-dwarfdump -", [], "UNRESOLVED"),
    "bitcode": ("llvm-as %s -o %t; opt < %t | llvm-dis | FileCheck %s", ["CHECK-NOT: udiv"], "PASS"),
    "bitcode-bytes": ("llvm-as < %s | cksum", [], "UNRESOLVED"),
    "ir": (f"{LLC} -o %t; opt -S %s | FileCheck %s", ["CHECK: sdiv", "CHECK-NOT: udiv"], "PASS"),
}

pytestmark = pytest.mark.skipif(not shutil.which("grep"), reason="needs the POSIX commands")


def write(project, config=""):
    for name, (command, checks, _) in CASES.items():
        project.write(
            {f"{name}.ll": "".join(f"; {line}\n" for line in (f"RUN: {command}", *checks)) + MODULE}
        )
    project.write({"pylit.yaml": f"suffixes: [.ll]\n{config}"})


def test_verdicts(project):
    write(project)
    assert project.pylit("--toolchain=sim").statuses == {
        f"{name}.ll": case[2] for name, case in CASES.items()
    }


@pytest.mark.skipif(not shutil.which("llc-22"), reason="needs LLVM 22")
def test_those_verdicts_are_llvms(project):
    write(project)
    statuses = project.pylit(f"--path={os.path.dirname(os.path.realpath(shutil.which('llc-22')))}").statuses
    judged = {f"{name}.ll": case[2] for name, case in CASES.items() if case[2] != "UNRESOLVED"}
    assert {name: statuses[name] for name in judged} == judged


def test_a_suite_of_the_simulators_own_checks_its_code(project):
    write(project, "toolchain: sim")
    statuses = project.pylit("--toolchain=sim").statuses
    assert "UNRESOLVED" not in statuses.values()
    assert (statuses["opcode.ll"], statuses["our-opcode.ll"]) == ("FAIL", "PASS")


def test_an_exception_in_the_simulator_is_no_crash(project):
    plugin = """
        import pylit
        from pylit_sim.passes import ModulePass

        @pylit.hookimpl
        def pylit_sim_passes():
            return [ModulePass("buggy", lambda _: {}["key"])]
    """
    config = "suffixes: [.ll]\ntoolchain: sim\nplugins: [buggy.py]"
    project.write(
        {"buggy.py": plugin, "pylit.yaml": config, "a.ll": "; RUN: not --crash opt -passes=buggy %s"}
    )
    (test,) = project.pylit().tests.values()
    assert test["code"] == "UNRESOLVED"
    assert "Traceback" in test["output"] and "KeyError: 'key'" in test["output"]


def test_a_test_of_llvms_machine_ir_reader_is_refused(project):
    llc, function = "llc -mtriple=amdgcn -mcpu=gfx900 %s -o -", "name: f\nbody: |\n  bb.0:\n    S_ENDPGM 0\n"
    merge = f"{llc} -run-pass=si-load-store-opt"
    embedding = f"# RUN: {merge}\n--- |\n  MODULE\n...\n---\n{function}"
    tests = {
        "merge.mir": f"# RUN: {merge}\n{function}",
        "none.mir": f"# RUN: {llc} -run-pass=none\n{function}",
        "negated.mir": f"# RUN: not {merge}\n{function}",
        "unread.mir": f"# RUN: {merge}\nnovelty: 1\n{function}",
        "module.mir": embedding.replace("MODULE", "define void @f() { %a = add i8 1, 1 ret void }"),
        "broken.mir": embedding.replace("MODULE", "define void @f() { %a = add i8 %a, 1 ret void }"),
        "old.mir": embedding.replace(
            "MODULE", "define void @f() { ret void } !0 = !DISubprogram(spFlags: 0, variables: !{})"
        ),
    }
    statuses = project.write({"pylit.yaml": "suffixes: [.mir]", **tests}).pylit("--toolchain=sim").statuses
    assert statuses == {**dict.fromkeys(tests, "UNRESOLVED"), "merge.mir": "PASS", "module.mir": "PASS"}


def test_ir_that_llvm_reads_otherwise_is_refused(project):
    modules = {
        "zero.ll": "!0 = !DIBasicType(size: 0)\n!1 = !DIBasicType()",
        "summary.ll": "^0 = gv: (guid: 1)\ndefine void @f() { entry: ret void }",
    }
    sound = {
        "two-zeros.ll": "!0 = !DIBasicType(size: 0)\n!1 = !DIBasicType(size: 0)",
        "summary-last.ll": "define void @f() { entry: ret void }\n^0 = gv: (guid: 1)\n^1 = flags: 8",
    }
    project.write({name: f"; RUN: opt -S %s\n{text}\n" for name, text in (modules | sound).items()})
    statuses = project.write({"pylit.yaml": "suffixes: [.ll]"}).pylit("--toolchain=sim").statuses
    assert statuses == dict.fromkeys(modules, "UNRESOLVED") | dict.fromkeys(sound, "PASS")
