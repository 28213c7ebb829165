"""Object files: their initial values, and their likeness to LLVM's."""

import io
import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile

SUITE = Path(__file__).parents[2] / "sim-codegen"
DATA = """
$shared = comdat any
@first = global i16 1
@record = global {i8, i32, ptr, float} {i8 1, i32 258, ptr getelementptr (i8, ptr @first, i32 5), float 1.5}
@shared = weak global i8 7, comdat
"""
needs_llvm = pytest.mark.skipif(not shutil.which("llc-22"), reason="needs LLVM 22")


@pytest.mark.parametrize(
    ("triple", "layout", "stored_addend"),
    [("x86_64", "<B3xIQf", 0), ("i686", "<B3xIIf", 5), ("powerpc64", ">B3xIQf", 0), ("armeb", ">B3xIIf", 5)],
)
def test_initial_values(llc, triple, layout, stored_addend):
    file = ELFFile(io.BytesIO(llc(DATA, f"-mtriple={triple} -filetype=obj")))
    symbols, data = file.get_section_by_name(".symtab"), file.get_section_by_name(".data").data()
    start = symbols.get_symbol_by_name("record")[0]["st_value"]
    assert struct.unpack_from(layout, data, start) == (1, 258, stored_addend, 1.5)
    [relocation] = file.get_section_by_name(".rel.data" if stored_addend else ".rela.data").iter_relocations()
    assert (relocation["r_offset"], symbols.get_symbol(relocation["r_info_sym"]).name) == (start + 8, "first")
    assert stored_addend or relocation["r_addend"] == 5
    group = file.get_section_by_name(".group")
    assert symbols.get_symbol(group["sh_info"]).name == "shared"
    assert struct.unpack(layout[0] + "II", group.data()) == (1, file.get_section_index(".data.shared"))


def run(command, data):
    return subprocess.run(command.split(), input=data, capture_output=True, check=True, timeout=60).stdout


@needs_llvm
@pytest.mark.parametrize("name", ["languages.ll", "members.ll", "type-units.ll"])
@pytest.mark.parametrize(
    "flags",
    [
        "-mtriple=x86_64 -dwarf-version=5 -generate-type-units",
        "-mtriple=x86_64 -dwarf-version=5 -generate-type-units -split-dwarf-file=a.dwo",
        "-mtriple=i686 -dwarf-version=4 -split-dwarf-file=a.dwo",
        "-mtriple=x86_64-apple-macosx -dwarf-version=4",
        "-mtriple=armeb -dwarf-version=3 -generate-arange-section",
        "-mtriple=i686-w64-mingw32 -dwarf-version=4",
        "-mtriple=x86_64-windows-gnu -dwarf-version=5",
    ],
)
def test_without_code_the_dwarf_is_llvms(llc, name, flags):
    def dump(object_file):
        text = run("llvm-dwarfdump-22 --all --verbose -", object_file).decode()
        return re.sub(
            r"(?s)\.debug_(gnu_)?pub(names|types) contents:.*?(?=\n\.|\Z)", "", text
        )  # Ties have no order.

    source, flags = (SUITE / name).read_text(), flags + " -filetype=obj"
    assert dump(llc(source, flags)) == dump(run("llc-22 " + flags, source.encode()))
