"""--verify on an object with RELA relocations, which hide the bytes under them from a dump."""

import io
import shutil
import subprocess

import pytest
from elftools.elf.elffile import ELFFile

from pylit import Refusal

DWARFDUMP = shutil.which("llvm-dwarfdump-22")
MODULE = """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug, retainedTypes: !{!3})
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DIFile(filename: "a.c", directory: "/src")
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
"""
RELOCATION = 24  # the size of one
# The section, the bytes to change in it, and what is reported.
DAMAGE = {
    "string-offset": (".debug_str_offsets", {9: 0x7F}, "is not the start of a string"),
    "abbreviation-offset": (".debug_info", {9: 0x7F}, "under a relocation"),
    "symbol": (".rela.debug_str_offsets", {12: 0x7F}, "past the end of .symtab"),
    "three-at-once": (".rela.debug_str_offsets", {RELOCATION: 8, 2 * RELOCATION: 8}, "more than two"),
    "length": (".rela.debug_str_offsets", {0: 0, 16: 0x7F}, "has a relocation"),
    "unended-abbreviations": (".debug_abbrev", {-2: 0x80}, "no terminator"),
}


@pytest.fixture
def sound(run_tool):
    return run_tool("llc -mtriple=x86_64 -dwarf-version=5 -accel-tables=Disable -filetype=obj", MODULE).stdout


def damaged(sound, name, changes):
    section, data = ELFFile(io.BytesIO(sound)).get_section_by_name(name), bytearray(sound)
    for place, value in changes.items():
        data[section["sh_offset"] + place % section["sh_size"]] = value
    return bytes(data)


@pytest.mark.parametrize(("name", "changes", "message"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_found(run_tool, sound, name, changes, message):
    assert run_tool("llvm-dwarfdump --verify -", sound).code == 0
    data = damaged(sound, name, changes)
    outcome = run_tool("llvm-dwarfdump --verify -", data)
    assert outcome.code == 1
    assert message in outcome.stdout.decode() + outcome.stderr
    if DWARFDUMP:
        assert subprocess.run([DWARFDUMP, "--verify", "-"], input=data, capture_output=True).returncode


def test_a_relative_relocation_outside_the_frames_is_refused(run_tool, sound):
    with pytest.raises(Refusal, match="PC-relative"):
        run_tool("llvm-dwarfdump --verify -", damaged(sound, ".rela.debug_info", {8: 2}))


def test_an_error_that_llvm_may_not_see_does_not_satisfy_not(project, sound):
    files = {
        "a.o": damaged(sound, ".debug_line", {8 + 1: 1}),  # The header's length: LLVM only warns.
        "a.test": "RUN: not llvm-dwarfdump --verify %S/a.o",
        "b.o": damaged(sound, ".debug_str_offsets", {9: 0x7F}),
        "b.test": "RUN: llvm-dwarfdump --verify %S/b.o",
        "pylit.yaml": "suffixes: [.test]",
    }
    run = project.write(files).pylit("--toolchain=sim")
    assert run.statuses == {"a.test": "UNRESOLVED", "b.test": "UNRESOLVED"}
    assert all("not as lenient" in test["output"] for test in run.tests.values())
