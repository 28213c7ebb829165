"""llvm-dwarfdump on objects that are assembled here byte by byte, and beside the real tool."""

import contextlib
import io
import random
import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from elftools.dwarf.enums import ENUM_DW_AT, ENUM_DW_FORM
from elftools.elf.elffile import ELFFile

from pylit import Refusal, ToolContext
from pylit.shell.commands import Commands
from pylit.tools.context import ShellState
from pylit_sim.dump import SECTION_FLAGS
from pylit_sim.dwarf.assembly import uleb
from pylit_sim.ir.dwarf_names import TAGS
from pylit_sim.tools import dwarfdump, llc

SAMPLE = Path(__file__).parents[2] / "sim-dump" / "Inputs" / "first.ll"
ATTRIBUTES = {**ENUM_DW_AT, "DW_AT_language_name": 0x90, "DW_AT_language_version": 0x91}


def call(tool, data, *arguments):
    out, err = io.BytesIO(), io.BytesIO()
    host = Commands({}, [])
    code = tool.main(ToolContext(["tool", *arguments], io.BytesIO(data), out, err, ShellState(".", {}), host))
    return code, out.getvalue(), err.getvalue().decode()


def dump(data, *arguments):
    code, out, err = call(dwarfdump, data, *arguments, "-")
    return code, out.decode("latin-1"), err


def elf(**sections):
    """An x86-64 object with these .debug_ sections."""
    named = [(f".debug_{name}".encode(), data) for name, data in sections.items()]
    names = b"\0.shstrtab\0" + b"".join(name + b"\0" for name, _ in named)
    body, table = b"", bytes(64)
    for name, data in [(b".shstrtab", names), *named]:
        kind = 3 if data is names else 1
        table += struct.pack(
            "<IIQQQQIIQQ", names.index(name + b"\0"), kind, 0, 0, 64 + len(body), len(data), 0, 0, 1, 0
        )
        body += data
    header = struct.pack("<HHIQQQIHHHHHH", 1, 62, 1, 0, 0, 64 + len(body), 0, 64, 0, 0, 64, len(named) + 2, 1)
    return b"\x7fELF\2\1\1".ljust(16, b"\0") + header + body + table


class Entry:
    """An attribute's form follows from its Python type; `type` and its kin take other entries."""

    def __init__(self, tag, *children, **attributes):
        self.tag, self.children, self.attributes, self.offset = tag, children, attributes, 0

    def encode(self, abbreviations, info):
        self.offset = len(info)
        shape = [TAGS[f"DW_TAG_{self.tag}"], bool(self.children)]
        values = b""
        for name, value in self.attributes.items():
            form, data = encoded(name, value)
            shape += [ATTRIBUTES[f"DW_AT_{name}"], ENUM_DW_FORM[f"DW_FORM_{form}"]]
            values += data
        info += bytes([abbreviations.setdefault(tuple(shape), len(abbreviations) + 1)]) + values
        for child in self.children:
            child.encode(abbreviations, info)
        if self.children:
            info += b"\0"

    def reachable(self, found):
        for other in (*self.children, *self.attributes.values()):
            if isinstance(other, Entry) and other not in found:
                found.append(other)
                other.reachable(found)
        return found


def encoded(name, value):
    if isinstance(value, Entry):
        return "ref4", struct.pack("<I", value.offset)
    if isinstance(value, str):
        return "string", value.encode() + b"\0"
    if isinstance(value, bytes):
        return "exprloc", bytes([len(value)]) + value
    if name == "low_pc":
        return "addr", struct.pack("<Q", value)
    return "ref4" if name == "type" else "data4", struct.pack("<I", value)


def unit(*entries, **attributes):
    """An object with one DWARF 4 unit, which holds these entries and all that they refer to."""
    everything = Entry("compile_unit", *entries).reachable([])
    nested = [child for entry in everything for child in entry.children]
    outermost = (entry for entry in everything if entry not in nested)
    root = Entry("compile_unit", *outermost, language=4, **attributes)
    for _ in range(2):  # The first round finds the offsets.
        abbreviations, info = {}, bytearray(11)
        root.encode(abbreviations, info)
    info[:11] = struct.pack("<IHIB", len(info) - 4, 4, 0, 8)
    table = b"".join(uleb(n) for shape, code in abbreviations.items() for n in (code, *shape, 0, 0))
    return elf(info=bytes(info), abbrev=table + b"\0")


def of(tag, target, *children, **attributes):
    return Entry(f"{tag}_type", *children, type=target, **attributes)


@pytest.mark.parametrize(
    ("language", "version", "title"),
    [(4, 202002, "C++20"), (4, 201104, "C++14"), (4, 202302, "ISO C++"), (25, 1, "Rust"), (99, 1, "Unknown")],
)
def test_a_languages_version_is_named(language, version, title):
    data = unit(language_name=language, language_version=version)
    assert f"DW_AT_language_version\t({title})" in dump(data)[1]
    assert f"\t({version} {title})" in dump(data, "-v")[1]


INT = Entry("base_type", name="int")
ALIAS = Entry("typedef", name="alias", type=INT)
RECORD = Entry("structure_type", name="S")
THIS = Entry("formal_parameter", type=of("pointer", of("const", RECORD)), artificial=1)
VECTOR = Entry("class_type", Entry("template_type_parameter", type=INT), name="vector")


@pytest.mark.parametrize(
    ("entry", "name"),
    [
        (Entry("pointer_type"), "void *"),
        (Entry("class_type", Entry("template_type_parameter", type=ALIAS), name="T"), "T<int>"),
        (of("const", of("pointer", of("volatile", INT))), "volatile int *const"),
        (of("reference", of("array", INT, Entry("subrange_type", count=2))), "int (&)[2]"),
        (of("array", INT, Entry("subrange_type", lower_bound=1, upper_bound=3)), "int[[1, 4)]"),
        (of("pointer", of("subroutine", INT, Entry("unspecified_parameters"))), "int (*)(...)"),
        (of("ptr_to_member", of("subroutine", INT, THIS), containing_type=RECORD), "int (S::*)() const"),
        (
            Entry("class_type", Entry("template_type_parameter", type=VECTOR), name="list"),
            "list<vector<int> >",
        ),
        (Entry("class_type", Entry("template_value_parameter", type=INT, const_value=7), name="N"), "N<7>"),
    ],
)
def test_type_names(entry, name):
    text = dump(unit(Entry("variable", name="v", type=entry)), "--name=v")[1]
    assert re.search(r'DW_AT_type\t\(\w+ "(.*)"\)', text)[1] == name


def test_a_type_that_contains_itself_has_a_finite_name():
    pointer = Entry("pointer_type")
    pointer.attributes["type"] = pointer
    assert '"<recursive type> *"' in dump(unit(pointer))[1]


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("91 78", "DW_OP_fbreg -8"),
        ("77 08 06", "DW_OP_breg7 RSP+8, DW_OP_deref"),
        ("a3 01 55 9f", "DW_OP_entry_value(DW_OP_reg5 RDI), DW_OP_stack_value"),
        ("9e 02 09 40", "DW_OP_implicit_value 0x2 0x09 0x40"),
        ("30 0c 01", "DW_OP_lit0, <decoding error> 0c 01"),
    ],
)
def test_expressions(expression, text):
    assert (
        f"DW_AT_location\t({text})\n" in dump(unit(Entry("variable", location=bytes.fromhex(expression))))[1]
    )


@pytest.mark.parametrize(
    "name", ["GNU_call_site_target_clobbered", "GNU_call_site_data_value", "string_length"]
)
def test_an_exprloc_is_an_expression_whatever_its_attribute(name):
    text = dump(unit(Entry("variable", **{name: b"\x70\x30"})))[1]
    assert f"DW_AT_{name}\t(DW_OP_breg0 RAX+48)" in text


def test_lists_follow_their_base_address():
    pairs = struct.pack("<4Q", 2**64 - 1, 0x100, 1, 2)
    data = elf(loc=pairs + b"\1\0\x50" + bytes(16), ranges=pairs + bytes(16))
    assert "[0x0000000000000101, 0x0000000000000102): DW_OP_reg0 RAX" in dump(data, "--debug-loc")[1]
    assert dump(data, "--debug-ranges")[1].endswith(
        "0000000000000001 0000000000000002\n00000000 <End of list>\n"
    )


@pytest.mark.parametrize("section", ["addr", "loclists", "rnglists"])
@pytest.mark.parametrize(
    ("version", "segment", "error"), [(5, 0, ""), (6, 0, "version 6"), (5, 1, "segment selector size 1")]
)
def test_a_table_of_an_unknown_shape_is_an_error(section, version, segment, error):
    status, _, errors = dump(elf(**{section: struct.pack("<IHBBI", 8, version, 4, segment, 0)}), "-a")
    assert status == bool(error)
    assert error in errors


def code(tag, start, size, *children):
    return Entry(tag, *children, low_pc=start, high_pc=size)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([code("subprogram", 0, 8, code("lexical_block", 4, 4))], "No errors."),
        ([code("subprogram", 0, 8, code("lexical_block", 4, 5))], "not contained in its parent's ranges"),
        ([code("subprogram", 4, 0, code("lexical_block", 4, 4))], "not contained in its parent's ranges"),
        ([code("subprogram", 0, 8), code("subprogram", 7, 8)], "overlapping address ranges"),
        ([Entry("variable", type=3)], "invalid DIE reference"),
        ([Entry("variable", type=Entry("label"))], "DW_AT_type with incompatible tag DW_TAG_label"),
        ([Entry("variable", abstract_origin=INT)], "points to DIE with incompatible tag"),
        ([Entry("variable", decl_file=1)], "invalid file index 1"),
        ([Entry("variable", location=b"\1")], "invalid DWARF expression"),
        ([Entry("subprogram", Entry("call_site"))], "has no DW_AT_call attribute"),
        ([Entry("inlined_subroutine", Entry("call_site"))], "nested within inlined subroutine"),
    ],
)
def test_verify(entries, message):
    status, text, _ = dump(unit(*entries), "--verify")
    assert message in text
    assert status == (message != "No errors.")


@pytest.mark.parametrize(
    ("abbreviation", "message"),
    [
        (b"\x24\0\3\x08", "No errors."),
        (b"\0\0\3\x08", "requires a non-null tag"),
        (b"\x24\0\0\x08", "malformed abbreviation"),
        (b"\x24\0\3\0", "malformed abbreviation"),
    ],
)
def test_verify_finds_a_zero_in_an_abbreviation(abbreviation, message):
    status, text, _ = dump(elf(abbrev=b"\1" + abbreviation + bytes(3)), "--verify")
    assert message in text
    assert status == (message != "No errors.")


@pytest.mark.parametrize(("index", "message"), [(0, "No errors."), (1, "list entry has no address")])
def test_verify_looks_up_the_base_of_a_location_list(index, message):
    # A unit with DW_AT_addr_base, and a variable whose list only sets the base.
    abbreviations = b"\1\x11\1\x73\x17\0\0" + b"\2\x34\0\2\x17\0\0" + b"\0"
    info = struct.pack("<IHBBI" + "BI" * 2 + "B", 19, 5, 1, 8, 0, 1, 8, 2, 12, 0)
    addresses = struct.pack("<IHBBQ", 12, 5, 8, 0, 0x100)
    lists = struct.pack("<IHBBI3B", 11, 5, 8, 0, 0, 1, index, 0)
    status, text, _ = dump(elf(info=info, abbrev=abbreviations, addr=addresses, loclists=lists), "--verify")
    assert message in text
    assert status == index


def test_a_damaged_section_is_reported_and_the_next_is_printed():
    status, text, errors = dump(elf(abbrev=b"\1\x11\0\3", str=b"name\0"), "-a")
    assert (status, errors) == (
        1,
        "error: -: .debug_abbrev at offset 0x4: unexpected end of data while reading 1 bytes\n",
    )
    assert text.endswith('0x00000000: "name"\n')


def test_a_truncated_file_is_an_error():
    data = unit(INT)
    for size in range(4, len(data), 7):
        status, text, errors = dump(data[:size])
        assert (status, text) == (1, "")
        assert errors.startswith("error: -: truncated or malformed ELF file: ")


@pytest.mark.parametrize(
    ("data", "flag", "named"),
    [
        (elf(), "--statistics", "--statistics"),
        (elf(gdb=b"").replace(b".debug_gdb", b".zdebug_gd"), "-a", "GNU-style"),
        (b"\0asm", "-a", "WebAssembly"),
    ],
    ids=["flag", "compression", "format"],
)
def test_refusals_name_what_is_missing(data, flag, named):
    with pytest.raises(Refusal, match=named):
        dump(data, flag)


@pytest.mark.parametrize("version", [4, 5])
def test_damage_never_crashes(version):
    original = call(llc, SAMPLE.read_bytes(), "-O0", "-filetype=obj", f"-dwarf-version={version}")[1]
    rng = random.Random(version)
    statuses = set()
    for _ in range(150):
        data = bytearray(original)
        for _ in range(rng.choice([1, 4])):
            data[rng.randrange(len(data))] = rng.choice([0, 0x80, 0xFF, rng.randrange(256)])
        with contextlib.suppress(Refusal):
            statuses.add(dump(data, *rng.choice([["-a", "-v"], ["--verify"]]))[0])
    assert statuses == {0, 1}


PROGRAM = b"""
template <class T, int N> struct Row { T cells[N]; T (Row::*pick)(int) const; };
int other(int);
static inline int twice(int x) { return other(x) + other(x + 1); }
int total(Row<const char *, 2> &row, int n) { int sum = 0; while (n--) sum += twice(n); return sum; }
int next(int n) { return n + 1; }
"""


@pytest.mark.parametrize("compiler", ["gcc", "clang-22"])
@pytest.mark.parametrize(
    "flags",
    ["-O0 -gdwarf-2", "-O2 -gdwarf-4", "-O2 -gdwarf-5", "-O2 -gdwarf-5 -gdwarf64 -ffunction-sections"],
)
def test_agrees_with_llvm(compiler, flags, tmp_path):
    real = shutil.which("llvm-dwarfdump-22")
    if not (real and shutil.which(compiler)):
        pytest.skip(f"needs llvm-dwarfdump-22 and {compiler}")
    extra = [] if compiler == "gcc" else ["-gpubnames"]
    command = [compiler, *flags.split(), *extra, "-xc++", "-c", "-", "-o", tmp_path / "a.o"]
    subprocess.run(command, input=PROGRAM, check=True)
    data = (tmp_path / "a.o").read_bytes()
    # LLVM cannot walk gcc's location sections, which hold more than lists.
    sections = [f"--{flag}" for flag in SECTION_FLAGS if compiler != "gcc" or "loc" not in flag]
    for mode in (sections, ["-v", *sections]):
        expected = subprocess.run([real, *mode, "-"], input=data, capture_output=True, check=True).stdout
        assert dump(data, *mode)[1] == expected.decode("latin-1")


@pytest.mark.parametrize("encoding", [0x00, 0x03, 0x04, 0x0B, 0x0C, 0x13, 0x14, 0x1B, 0x1C], ids=hex)
def test_exception_pointers_agree_with_llvm(encoding):
    assembler, real = shutil.which("llvm-mc-22"), shutil.which("llvm-dwarfdump-22")
    if not (assembler and real):
        pytest.skip("needs LLVM 22")
    source = (
        '.section .tables,"a"\n.zero 20\ntable: .long 0\n.text\nnop\n.cfi_startproc\n'
        f".cfi_personality {encoding}, table\n.cfi_lsda {encoding}, table\nnop\n.cfi_endproc\n"
    )
    command = [assembler, "-triple=x86_64-linux", "-filetype=obj"]
    data = subprocess.run(command, input=source.encode(), capture_output=True, check=True).stdout
    expected = subprocess.run([real, "--eh-frame", "-"], input=data, capture_output=True, check=True).stdout
    assert dump(data, "--eh-frame")[1] == expected.decode()


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("units", "references a non-existing CU"),
        ("buckets", "not covered by the hash table"),
        ("hashes", "hash"),
        ("strings", "hashes to"),
        ("rows", "error: "),
        ("abbreviations", "mismatched Tag of DIE"),
        ("pool", "references a non-existing DIE"),
    ],
)
def test_verify_finds_damage_in_each_table_of_the_name_index(table, message):
    data = bytearray(call(llc, SAMPLE.read_bytes(), "-filetype=obj", "-dwarf-version=5")[1])
    assert dump(bytes(data), "--verify")[1].endswith("Verifying .debug_names...\nNo errors.\n")
    position = data.index(b"LLVM0700")
    buckets, names, abbreviations = struct.unpack_from("<3I", data, position - 16)
    sizes = {"": 8, "units": 4, "buckets": 4 * buckets, "hashes": 4 * names, "strings": 4 * names}
    sizes |= {"rows": 4 * names, "abbreviations": abbreviations, "pool": 0}
    position += sum(list(sizes.values())[: list(sizes).index(table)])
    if table in ("units", "strings"):  # A relocation fills these in, so the damage goes into its addend.
        file = ELFFile(io.BytesIO(data))
        relocations = file.get_section_by_name(".rela.debug_names")
        position = relocations["sh_offset"] + (40 if table == "strings" else 16)
    if table == "buckets":
        data[position : position + sizes[table]] = bytes(sizes[table])
    else:
        data[position + (table in ("abbreviations", "pool"))] ^= 1
    status, text, _ = dump(bytes(data), "--verify")
    assert status == 1
    assert message in text
