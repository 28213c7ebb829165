"""Deep, circular, damaged and unsupported input."""

import contextlib
import io
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile

from pylit import Refusal

SAMPLES = sorted((Path(__file__).parents[2] / "sim-codegen").glob("*.ll"))
KINDS_OF_OUTPUT = (
    "-O0 -mtriple=x86_64",
    "-dwarf64 -generate-arange-section -basic-block-sections=all",
    "-mtriple=arm64-apple-ios -function-sections",
    "-mtriple=i686 -split-dwarf-file=a.dwo -accel-tables=Disable",
    "-mtriple=powerpc64 -emit-call-site-info",
)
DEPTH = 3000
EMPTY = "define void @f() { ret void }"


def calling(callee):
    return f"define void @f() {{ call void {callee}\n ret void }}"


def entry_count(listing, tag):
    """By the comments, since pyelftools recurses on nested entries."""
    return len(re.findall(rb"Abbrev \[.* DW_TAG_" + tag.encode() + b"\n", listing))


@pytest.mark.parametrize(
    ("tag", "node"),
    [
        ("pointer_type", "!DIDerivedType(tag: DW_TAG_pointer_type, baseType: {next})"),
        ("subroutine_type", "!DISubroutineType(types: !{{null, {next}}})"),
        ("class_type", "distinct !DICompositeType(tag: DW_TAG_class_type, scope: {next})"),
        (
            "member",
            "!DICompositeType(tag: DW_TAG_union_type, elements: "
            "!{{!DIDerivedType(tag: DW_TAG_member, baseType: {next})}})",
        ),
    ],
)
def test_long_chains_of_types(llc, in_unit, tag, node):
    nodes = [
        f"!{n + 10} = " + node.format(next=f"!{n + 11}" if n < DEPTH - 1 else "!3") for n in range(DEPTH)
    ]
    assert entry_count(llc(in_unit("\n".join(nodes), retained="!10")), tag) == DEPTH


def test_deep_blocks_and_inlining(llc, in_unit):
    nodes = ['!9 = distinct !DISubprogram(name: "g", unit: !0, spFlags: DISPFlagDefinition)']
    for n in range(10, 10 + DEPTH):
        outer, call = (f"!{n - 1}", f", inlinedAt: !{n + DEPTH - 1}") if n > 10 else ("!9", "")
        nodes.append(f"!{n} = distinct !DILexicalBlock(scope: {outer})")
        nodes.append(f"!{n + DEPTH} = distinct !DILocation(line: 1, scope: {'!9' if call else '!4'}{call})")
    location = f"!DILocation(line: 2, scope: !{9 + DEPTH}, inlinedAt: !{9 + 2 * DEPTH})"
    function = f"define void @f() !dbg !4 {{ ret void, !dbg {location} }}"
    assert entry_count(llc(in_unit("\n".join([function, *nodes]))), "inlined_subroutine") == DEPTH


@pytest.mark.parametrize(
    "node",
    [
        "distinct !DICompositeType(tag: DW_TAG_class_type, scope: !10)",
        "distinct !DICompositeType(tag: DW_TAG_variant_part, elements: !{!10})",
        "!DICompositeType(tag: DW_TAG_class_type, scope: !11)\n!12 = !DISubprogram(scope: !11, spFlags: 0)\n"
        "!11 = distinct !DISubprogram(spFlags: DISPFlagDefinition, unit: !0, declaration: !12)",
        "distinct !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !10)",
    ],
)
def test_a_node_inside_itself_is_an_error(llc, in_unit, node):
    with pytest.raises(llc.Failed, match=r"llc: error: '<stdin>': .*(leads back to it|its own elements)"):
        llc(in_unit("!10 = " + node, retained="!10"))


def test_an_expression_may_ignore_its_arguments(llc, in_unit):
    record = "!DIArgList(i64 1, i64 2), !DILocalVariable(scope: !4), !DIExpression(), !5"
    function = f"define void @f() !dbg !4 {{\n#dbg_value({record})\nret void, !dbg !5 }}"
    assert entry_count(llc(in_unit(function + "\n!5 = !DILocation(line: 1, scope: !4)")), "variable") == 1


@pytest.mark.parametrize("version", [2, 5])
@pytest.mark.parametrize(
    "value",
    [
        "i1 false",
        "i1 true",
        "i128 -1",
        "half 1.0",
        "ptr null",
        "{} zeroinitializer",
    ],
)
def test_any_constant_may_be_a_variable(llc, in_unit, value, version):
    widened = (
        "DW_OP_LLVM_convert, 1, DW_ATE_unsigned, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_stack_value"
    )
    records = [
        f'#dbg_value({value}, !DILocalVariable(name: "{n}", scope: !4, type: !3), !DIExpression({steps}), !5)'
        for n, steps in enumerate(["", widened, "DW_OP_LLVM_fragment, 0, 1"])
    ]
    lines = [
        "define void @f() !dbg !4 {",
        *records,
        "ret void, !dbg !5 }",
        "!5 = !DILocation(line: 1, scope: !4)",
    ]
    assert entry_count(llc(in_unit("\n".join(lines)), f"-dwarf-version={version}"), "variable") == 3


def test_modules_with_crossed_references_give_no_traceback(llc):
    rng, compiled = random.Random(0), 0
    for _ in range(400):
        text = rng.choice(SAMPLES).read_text()
        references = list(re.finditer(r"(?<=[ {])!\d+", text)) or [re.search("$", text)]
        old, new = rng.choice(references), rng.choice([rng.choice(references)[0], "null", "!{}"])
        with contextlib.suppress(llc.Failed, Refusal):
            flags = f"-filetype={rng.choice(['obj', 'asm'])} -dwarf-version={rng.randint(2, 5)}"
            flags += " " + rng.choice(KINDS_OF_OUTPUT)
            llc(text[: old.start()] + new + text[old.end() :], flags)
            compiled += 1
    assert compiled > 50


@pytest.mark.parametrize(
    ("flags", "source", "name"),
    [
        ("-mtriple=sparc", EMPTY, "sparc"),
        ("-mtriple=x86_64-pc-windows-msvc", EMPTY, "no listing"),
        (
            "-mtriple=i686-win32 -filetype=obj",
            '!llvm.module.flags = !{!0}\n!0 = !{i32 2, !"CodeView", i32 1}',
            "CodeView",
        ),
        ("-mtriple=powerpc-ibm-aix", EMPTY, "aix"),
        ("-march=arm", EMPTY, "only for the sake of its debug info"),
        ("-mcpu=lakemont", EMPTY, "lakemont"),
        ("-mattr=+avx,+amx-tile", EMPTY, "+amx-tile"),
        ("-global-isel", EMPTY, "-global-isel"),
        ("-mtriple=arm64-apple-ios -split-dwarf-file=a.dwo", EMPTY, "only for ELF"),
        ("-dwarf-version=6", EMPTY, "version 6"),
        ("-stop-after=machine-sink", EMPTY, "machine-sink"),
        ("-print-after=machine-sink", EMPTY, "machine-sink"),
        ("-run-pass=regalloc", EMPTY, "-run-pass"),
        ("-x mir -O0 -run-pass=none", "", "-O0"),
        ("", "define void @f(<vscale x 2 x i64> %v) { ret void }", "vscale"),
        ("", calling('asm sideeffect ".loc 1 2 3", ""()'), ".loc 1 2 3"),
        ("", calling('asm "nop\\0Abogus", ""()'), "bogus"),
        ("", calling('asm "", "I"(i32 99)'), "constraint 'I'"),
        ("", 'module asm "ret"', "ret"),
        ("", calling("@llvm.aarch64.hint(i32 0)"), "llvm.aarch64.hint"),
        ("", calling("(i64, i32, ...) @llvm.experimental.stackmap(i64 0, i32 0)"), "stackmap"),
        ("", 'define void @f() gc "ocaml" { ret void }', "garbage collection"),
        ("", 'define void @f() "function-instrument"="xray-always" { ret void }', "function-instrument"),
        ("", '!llvm.linker.options = !{!0}\n!0 = !{!"-l", !"m"}', "llvm.linker.options"),
        (
            "",
            '!llvm.module.flags = !{!0}\n!0 = !{i32 8, !"cf-protection-branch", i32 1}',
            "cf-protection-branch",
        ),
        ("", "@v = global <3 x i1> <i1 1, i1 0, i1 1>", "<3 x i1>"),
        ("", "@v = global i8 ptrtoint (ptr @v to i8)", "relocation"),
        ("", '@v = global i8 1, section ".bss"', ".bss"),
        ("", "@v = constant [268435457 x i8] zeroinitializer", "268435456 bytes"),
        ("-mtriple=aarch64-linux-android", "@v = thread_local global i8 1", "thread-local"),
        ("-mtriple=arm64-apple-ios", '@v = global i8 1, section "plain"', "plain"),
        ("-mtriple=arm -relocation-model=rwpi -filetype=obj", "@v = global i8 1", "rwpi"),
        ("-relocation-model=ropi", EMPTY, "only for ARM"),
        ("-code-model=large", EMPTY, "-code-model=large"),
        ("-minimize-addr-in-v5=Form", EMPTY, "=Form"),
        ("-experimental-debug-variable-locations -stop-after=regalloc", EMPTY, "machine IR"),
    ],
)
def test_refusals_name_what_is_lacking(llc, flags, source, name):
    with pytest.raises(Refusal, match=re.escape(name)):
        llc(source, flags)


def test_a_bad_value_of_a_flag_is_an_error(llc):
    with pytest.raises(llc.Failed, match="for the --debugger-tune option: Cannot find option named 'adb'"):
        llc(EMPTY, "-debugger-tune=adb")


def test_the_output_goes_beside_the_input(llc, tmp_path):
    aliases = "@far = alias i8, getelementptr (i8, ptr @near, i64 3)\n"
    aliases += "@near = alias i8, getelementptr (i32, ptr @v, i64 1)\n"
    (tmp_path / "a-b.ll").write_text(aliases + "@v = global [5 x i32] zeroinitializer\n" + EMPTY)
    assert llc("", "-filetype=obj a-b.ll") == b""
    file = ELFFile(io.BytesIO((tmp_path / "a-b.o").read_bytes()))
    symbols = {symbol.name: symbol for symbol in file.get_section_by_name(".symtab").iter_symbols()}
    assert (file["e_type"], file["e_machine"]) == ("ET_REL", "EM_X86_64")
    assert (symbols["v"]["st_size"], symbols["f"]["st_info"]["type"]) == (20, "STT_FUNC")
    assert (symbols["near"]["st_value"], symbols["far"]["st_value"]) == (4, 7)


@pytest.mark.skipif(not shutil.which("llvm-dwarfdump-22"), reason="needs LLVM 22")
@pytest.mark.parametrize("version", [2, 3, 4, 5])
def test_the_real_verifier_accepts_our_objects(llc, tmp_path, version):
    objects = []
    for sample in SAMPLES:
        # LLVM's verifier rejects a skeleton with children, though its llc writes them.
        source = sample.read_text().replace("emissionKind:", "splitDebugInlining: false, emissionKind:")
        for flags in KINDS_OF_OUTPUT:
            objects.append(tmp_path / f"{sample.stem}{len(objects)}.o")
            objects[-1].write_bytes(llc(source, f"{flags} -filetype=obj -dwarf-version={version}"))
    done = subprocess.run(
        ["llvm-dwarfdump-22", "--verify", *objects], capture_output=True, text=True, timeout=60
    )
    assert done.stdout.count("No errors.") == len(objects) > 10, done.stdout
