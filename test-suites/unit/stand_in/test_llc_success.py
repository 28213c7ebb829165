"""In LLVM's place, llc does not succeed on valid IR on which LLVM's code generator fails."""

import shutil
import subprocess

import pytest

LLC = shutil.which("llc-22")
LINUX, WINDOWS, APPLE = "x86_64-linux", "x86_64-windows-msvc", "x86_64-apple-macosx"
DESCRIBED = """define void @f() !dbg !3 { ret void }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: %s)
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition%s)"""
INVOKE = "invoke void @g() to label %a unwind label %b b:"
MACROS = 'macros: !{!DIMacro(type: DW_MACINFO_define, name: "M")}'
TYPED = ", type: !DISubroutineType(types: !{})"


def calling(call, attributes=""):
    return f"declare void @g()\ndefine void @f() {attributes} {{ {call} ret void }}"


def doubling(type_, attributes=""):
    return f"define {type_} @f({type_} %a) {attributes} {{ %b = fadd {type_} %a, %a ret {type_} %b }}"


REJECTED = {
    "target-intrinsic": (LINUX, calling("call void @llvm.x86.xresldtrk()")),
    "unlowered-intrinsic": (LINUX, calling("call void @llvm.instrprof.cover(ptr null, i64 0, i32 0, i32 0)")),
    "bundle": (LINUX, calling('call void @g() ["tag"()]')),
    "called-convention": ("armv7", calling("call x86_stdcallcc void @g()")),
    "own-convention": ("riscv64", "define coldcc void @f() { ret void }"),
    "musttail": ("powerpc64le-linux", calling("musttail call void @g()")),
    "long-double": ("aarch64", doubling("x86_fp80")),
    "double-double": (LINUX, doubling("ppc_fp128")),
    "bfloat": ("s390x", doubling("bfloat")),
    "target-type": (LINUX, 'define target("t") @f(target("t") %a) { ret target("t") %a }'),
    "short-processor": (LINUX, calling("", '"target-cpu"="pentium4"')),
    "foreign-processor": ("riscv64", calling("", '"target-cpu"="x86-64"')),
    "no-sse": (LINUX, doubling("double", '"target-features"="-sse,-sse2"')),
    "shadow-stack": ("aarch64-linux", calling("call void @g()", "shadowcallstack")),
    "interrupt": ("armv7", calling("", '"interrupt"="other"')),
    "same-symbol": (LINUX, '@"\\01a" = global i8 0\n@a = global i8 1'),
    "appending": (LINUX, "@a = appending global [1 x i8] [i8 1]"),
    "tagged": (LINUX, "@a = global i8 1, sanitize_memtag"),
    "comdat-kind": (LINUX, "$a = comdat largest\n@a = global i8 1, comdat"),
    "comdat-key": (WINDOWS, "$k = comdat any\n@a = global i8 1, comdat($k)"),
    "common-alias": (LINUX, "@a = common global i8 0\n@b = alias i8, ptr @a"),
    "ifunc": (WINDOWS, "@a = ifunc void (), ptr @r\ndefine ptr @r() { ret ptr null }"),
    "section-symbol": (LINUX, '@".text" = global i8 1'),
    "common-alignment": (APPLE, "@a = common global i8 0, align 65536"),
    "hook": (LINUX, calling("", '"instrument-function-entry-inlined"="other"')),
    "patchable": ("aarch64", calling("", '"patchable-function"="prologue-short-redirect"')),
    "mcount": ("s390x", calling("", '"mnop-mcount"')),
    "aggregate-va-arg": (
        LINUX,
        "define {i32, i32} @f(ptr %p) { %a = va_arg ptr %p, {i32, i32} ret {i32, i32} %a }",
    ),
    "systemz-va-arg": ("s390x", "define i32 @f(ptr %p) { %a = va_arg ptr %p, i32 ret i32 %a }"),
    "outer-frame": ("s390x", "define ptr @f() { %a = call ptr @llvm.returnaddress(i32 2) ret ptr %a }"),
    "landingpad": (
        LINUX,
        calling(f"{INVOKE} %c = landingpad i8 cleanup resume i8 %c a:", "personality ptr @g"),
    ),
    "untyped-subprogram": (LINUX, DESCRIBED % ("FullDebug", "")),
    "inlined-strings": (f"{LINUX} -dwarf-version=5 -debugger-tune=dbx", DESCRIBED % ("FullDebug", TYPED)),
    "section-references": (
        f"{LINUX} -dwarf-version=5 -dwarf-sections-as-references=Enable",
        DESCRIBED % ("FullDebug", TYPED),
    ),
    "apple-macros": (f"{APPLE} -dwarf-version=5", DESCRIBED % (f"FullDebug, {MACROS}", TYPED)),
    "untyped-lines": (APPLE, DESCRIBED % ("LineTablesOnly", "")),
}
ACCEPTED = {
    "intrinsic": (LINUX, calling("%a = call i32 @llvm.ctpop.i32(i32 1) call void @llvm.trap()")),
    "convention": ("i686", calling("call x86_stdcallcc void @g()")),
    "foreign-convention": (LINUX, calling("call arm_aapcscc void @g()")),
    "x86-long-double": (LINUX, doubling("x86_fp80")),
    "processor": (LINUX, calling("", '"target-cpu"="x86-64" "target-features"="-sse"')),
    "ignored-processor": ("aarch64", calling("", '"target-cpu"="x86-64"')),
    "known-hook": (LINUX, calling("", '"instrument-function-entry-inlined"="mcount"')),
    "used": (LINUX, "@a = global i8 0\n@llvm.used = appending global [1 x ptr] [ptr @a]"),
    "coff-comdat": (WINDOWS, "$a = comdat largest\n@a = global i8 1, comdat"),
    "typed-subprogram": (LINUX, DESCRIBED % ("FullDebug", TYPED)),
    "lines": (LINUX, DESCRIBED % ("LineTablesOnly", "")),
}
CASES = REJECTED | ACCEPTED


def write(project, config=""):
    for name, (triple, module) in CASES.items():
        project.write({f"{name}.ll": f"; RUN: llc -mtriple={triple} -filetype=obj %s -o %t\n{module}\n"})
    return project.write({"pylit.yaml": f"suffixes: [.ll]\n{config}"})


def test_only_what_llvm_compiles_passes(project):
    assert write(project).pylit("--toolchain=sim").statuses == {
        f"{name}.ll": "PASS" if name in ACCEPTED else "UNRESOLVED" for name in CASES
    }


def test_a_suite_of_the_simulators_own_compiles_them_all(project):
    assert set(write(project, "toolchain: sim").pylit().statuses.values()) == {"PASS"}


@pytest.mark.skipif(LLC is None, reason="needs LLVM 22")
def test_llvm_compiles_the_same():
    def compiles(triple, module):
        command = [LLC, *f"-mtriple={triple}".split(), "-filetype=obj"]
        quick = {"LLVM_DISABLE_SYMBOLIZATION": "1"}
        done = subprocess.run(command, input=module.encode(), capture_output=True, env=quick, check=False)
        assert b"<stdin>:" not in done.stderr  # The module parses.
        return done.returncode == 0

    assert {name for name, case in CASES.items() if compiles(*case)} == set(ACCEPTED)


def test_an_error_of_the_simulators_own_does_not_satisfy_not(project):
    module = DESCRIBED % ("FullDebug", f"{TYPED}, scope: !3")
    project.write({"pylit.yaml": "suffixes: [.ll]", "a.ll": f"; RUN: not llc %s -o %t\n{module}\n"})
    (test,) = project.pylit("--toolchain=sim").tests.values()
    assert test["code"] == "UNRESOLVED"
    assert "leads back to it" in test["output"]
