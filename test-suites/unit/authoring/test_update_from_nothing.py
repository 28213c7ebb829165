"""New checks are strong, stand where a reader looks, and hold in any folder."""

import re
import shutil
from textwrap import dedent

import pytest

from pylit_authoring.update.sources import lines_before

RUN = "// RUN: TOOL1 | FileCheck %s\n"


def function(name):
    return f"define void @{name}() {{\n  ret void\n}}\n"


def outline(outcome):
    """The code of the test, and among it the names in its LABELs."""
    assert outcome.status == "FIXED", outcome.report
    lines = [
        re.sub(r".*-LABEL: .*?([@\w{}\[\]+-]+)(?:\(.*|:| \{)$", r"\1", x) for x in outcome.text.splitlines()
    ]
    return [line.strip() for line in lines if line and not line.lstrip().startswith("//")]


def test_plain_text_is_anchored(suite):
    damaged = ["total: 100\nok\n", "subtotal: 1\nok\n", "bad\ntotal: 1\nok\n", "total: 1\nok\ntrap\n"]
    suite.add("a", RUN, "total: 1\nok\n")
    assert suite.update()["a"].status == "FIXED"
    for number, output in enumerate(damaged):
        suite.add(str(number), suite.read("a"), output)
    outcomes = suite.run()
    assert [outcomes[name].status for name in "a0123"] == ["PASS", "FAIL", "FAIL", "FAIL", "FAIL"]
    # Mended, each is just what it would have been from nothing.
    for number, output in enumerate(damaged):
        suite.add(f"new{number}", RUN, output)
    outcomes = suite.update()
    assert [outcomes[name].text.split() for name in "0123"] == [
        outcomes[f"new{x}"].text.split() for x in "0123"
    ]


def test_an_operand_that_grows_at_its_end_is_noticed(suite):
    body = ["%1 = load i32, ptr @g, align 1", "%10 = add i32 %1, 2", "ret i32 %1"]
    output = function("f").replace("ret void", "\n  ".join(body))
    suite.add("a", RUN, output)
    assert suite.update()["a"].status == "FIXED"
    for number, line in enumerate(body):
        suite.add(str(number), suite.read("a"), output.replace(line, line + "600"[number]))
    outcomes = suite.run()
    assert [outcomes[name].status for name in "a012"] == ["PASS", "FAIL", "FAIL", "FAIL"]


def test_what_a_compiler_says_beside_its_result_is_checked(suite):
    assembly = "# -- Begin function f\nf:\n\tretq\n.Lfunc_end0:\n"
    outputs = [
        "error: invalid WORD in inline asm\n" + assembly,
        assembly + "<my file>:1:2: warning: WORD\n",
        "Cost of WORD: 3\n; ModuleID = 'a'\n" + function("f"),
        function("f") + "!0 = !{}\nremark: a.c:1:2: WORD inlined\n",
    ]
    for number, output in enumerate(outputs):
        suite.add(str(number), RUN, output)
    outcomes = suite.update()
    assert {outcome.status for outcome in outcomes.values()} == {"FIXED"}
    assert "remark: a.c:1:2: WORD inlined" in outcomes["3"].text  # It is no label of a block.
    for number, output in enumerate(outputs):
        suite.prints(str(number), output.replace("WORD", "other"))
    assert {outcome.status for outcome in suite.run().values()} == {"FAIL"}
    assert {outcome.status for outcome in suite.update().values()} == {"FIXED"}


def test_checks_stand_above_their_source_function_unless_it_is_out_of_turn(suite):
    source = "static void late() {}\nvoid first() {}\nvoid second() {}\n"
    suite.add("a", RUN + source, function("first") + function("late") + function("second"))
    outcome = suite.update()["a"]
    assert outline(outcome) == [
        "static void late() {}",
        "@first",
        "void first() {}",
        "@late",
        "@second",
        "void second() {}",
    ]
    assert "printed out of turn: 'late'" in outcome.report


def test_symbols_lead_to_their_definitions():
    cpp = dedent("""\
        #define BODY { }
        namespace n {
        struct A { int get() const; };
        A::A() : v(1) {}
        int A::get() const { if (v) { return '}'; } }
        int operator+(A a, int b) {}
        int add(int a) {} // int add(char) {
        int add(long a) {}
        }
        template <typename T>
        __attribute__((noinline)) T same(T t) {}
        int get() {}
        """)
    symbols = {
        "_ZN1n1AC2Ev": 3,
        "_ZNK1n1A3getEv": 4,
        "_ZN1nplENS_1AEi": 5,
        "_ZN1n3addEi": 6,
        "_ZN1n3addEl": 7,
        "_Z4sameIiET_S0_": 9,
        "?get@@YAHXZ": 11,
    }
    assert lines_before([*symbols, "made"], cpp.splitlines()) == symbols
    rust = "#[no_mangle]\npub fn get(v: [u8; 4]) {}\nimpl<'a> S<'a> {\n    fn twice(&'a self) {}\n}\n"
    symbols = {"get": 0, "_ZN1a1S5twice17h0123456789abcdefE": 3, "_RNvMCs6DVs0jJXxOA_1aNtB2_1S5twice": 3}
    assert lines_before(list(symbols), rust.splitlines()) == symbols


def test_function_takes_the_name_in_the_source(suite):
    suite.add("a", RUN + "void f() {}\nvoid g() {}\n", function("_Z1fv") + function("_Z1gv"))
    assert outline(suite.update("--function=g")["a"]) == ["void f() {}", "@_Z1gv", "void g() {}"]


def test_assembly_is_checked_at_its_instructions(project):
    source = "# RUN: cat %S/out | FileCheck %s\n\nli a0, 0x12345\n\n# A remark.\nadd a0,a1,a2\n"
    output = b"\tlui\ta0, 18\n\taddi\ta0, a0, 837\n\tadd\ta0, a1, a2\n"
    project.write({"pylit.yaml": "suffixes: [.s]\n", "a.s": source, "out": output})
    assert project.pylit("--update-tests").statuses == {"a.s": "FIXED"}
    assert (project.root / "a.s").read_text().splitlines()[3:] == [
        "# CHECK-NOT:  {{.}}",
        "li a0, 0x12345",
        "# CHECK:      {{^}}  lui a0, 18{{$}}",
        "# CHECK-NEXT: {{^}}  addi a0, a0, 837{{$}}",
        "",
        "# A remark.",
        "add a0,a1,a2",
        "# CHECK-NEXT: {{^}}  add a0, a1, a2{{$}}",
        "# CHECK-NOT:  {{.}}",
    ]


def test_each_part_of_a_split_input_has_its_checks_and_its_aliases(suite):
    def part(step, operation):
        return f"#map = affine_map<(d0) -> (d0 + {step})>\nmodule {{\n{operation}}}\n\n"

    source = ["func.func @f() {\n}\n", "t.op\n", "func.func @f() {\n}\n"]
    own = "  func.func @f() {\n    t.op #map\n  }\n"
    output = "// -----\n".join([part(1, own), part(2, "  t.op #map\n"), part(3, own)])
    suite.add("a", RUN + "// -----\n".join(source), output)
    outcome = suite.update()["a"]
    assert outline(outcome) == [
        "@f",
        "func.func @f() {",
        "}",
        "module",
        "t.op",
        "@f",
        "func.func @f() {",
        "}",
    ]
    for step, text in enumerate(outcome.text.split("// -----\n"), 1):
        assert f"#[[MAP:[a-z0-9]+]] = affine_map<(d0) -> (d0 + {step})>" in text
        assert "t.op #[[MAP]]" in text
    suite.prints("a", output.replace("#map", "#map7").replace("+ 2", "+ 5"))
    assert suite.update()["a"].text == outcome.text.replace("+ 2", "+ 5")


def test_what_differs_between_machines_is_not_pinned(suite):
    def output(folder, digit, version):
        path = f"{folder}/a.c"
        return dedent(f"""\
            @alloc_{digit * 32} = constant [{len(path) + 1} x i8] c"{path}\\00"
            @0 = constant %struct.ident_t {{ i32 0, i32 2, i32 0, i32 {len(path)}, ptr @s }}
            define void @_ZN1a1f17h{digit * 16}E() !dbg !0 {{
              call void @_RNvCs{digit * 11}_4core5panic(ptr @alloc_{digit * 32}, i64 4)
            }}
            !0 = distinct !DICompileUnit(file: !1, producer: "clang version {version}")
            !1 = !DIFile(filename: "a.c", directory: "{folder}", checksum: "{digit * 32}")
            """)

    suite.add("ir", RUN, output(suite.project.root, "1", "22.1.0"))
    suite.add("text", RUN, "object at 0x7f3a5c0012d0, mask 0x7fffffffffff\n")
    assert {outcome.status for outcome in suite.update().values()} == {"FIXED"}
    suite.prints("ir", output("/elsewhere", "2", "23.0.0git"))
    suite.prints("text", "object at 0x55d0c0de4a10, mask 0x7fffffffffff\n")
    assert {outcome.status for outcome in suite.run().values()} == {"PASS"}
    suite.prints("ir", output("/elsewhere", "2", "23.0.0git").replace("i64 4", "i64 5"))
    suite.prints("text", "object at 0x55d0c0de4a10, mask 0x7ffffffffffe\n")
    assert {outcome.status for outcome in suite.run().values()} == {"FAIL"}


C = "const char *f(void) { return __FILE__; }\n"
RUST = '#![crate_type = "lib"]\n#[no_mangle]\npub fn get(v: &[u8; 4], i: usize) -> u8 { v[i] }\n'


@pytest.mark.parametrize(
    ("command", "name", "source"),
    [
        ("clang -g -S -emit-llvm -o -", "a.c", C),
        ("clang -g -S -o -", "a.c", C),
        ("clang -Xclang -ast-dump -fsyntax-only", "a.c", C),
        ("rustc -O --emit=llvm-ir -o -", "a.rs", RUST),
    ],
)
def test_checks_for_real_compilers_hold_in_another_folder(project, command, name, source):
    tool, _, flags = command.partition(" ")
    program = shutil.which(tool) or shutil.which(f"{tool}-22") or pytest.skip(f"needs {tool}")
    config = "import os\nconfig.suffixes = ['.c', '.rs']\nconfig.environment.update(os.environ)\n"
    project.lit_suite({name: f"// RUN: {program} {flags} %s | FileCheck %s\n{source}"}, config)
    assert project.pylit("--update-tests").statuses == {name: "FIXED"}
    moved = project.root / "moved-elsewhere"
    moved.mkdir()
    for file in [*project.root.glob("lit.cfg*"), project.root / name]:
        shutil.move(file, moved)
    assert project.pylit("moved-elsewhere").statuses == {name: "PASS"}


def test_an_assemblers_errors_stand_at_their_instructions(project):
    assembler = """
        import sys
        for number, line in enumerate(sys.stdin, 1):
            if line.startswith("bad"):
                print(f"<stdin>:{number}:1: error: no\\n{line}^")
        """
    run = "# RUN: %python %S/as.py < %s | FileCheck %s\n"
    project.write({"pylit.yaml": "suffixes: [.s]\n", "as.py": assembler, "a.s": run + "bad 1\nnop\nbad 2\n"})
    assert project.pylit("--update-tests").statuses == {"a.s": "FIXED"}
    lines = (project.root / "a.s").read_text().splitlines()
    for statement in ("bad 1", "bad 2"):
        assert lines[lines.index(statement) + 1].endswith("{{^}}<stdin>:{{[0-9]+}}:1: error: no{{$}}")
        assert lines[lines.index(statement) + 2] == f"# CHECK-NEXT: {{{{^}}}}{statement}{{{{$}}}}"


@pytest.mark.parametrize(
    ("name", "variable"),
    [("run", "RUN_"), ("dry.run", "DRY_RUN_"), ("unsupported", "UNSUPPORTED_"), ("b", "B1")],
)
def test_a_variable_is_not_named_like_a_directive(suite, name, variable):
    function = "define i32 @f() {{\n  %{0} = {1} i32 1, 2\n  ret i32 %{0}\n}}\n".format
    test = "; RUN: TOOL1 | FileCheck %s --check-prefix=A\n; RUN: TOOL2 | FileCheck %s --check-prefix=B\n"
    suite.add("a", test, function(name, "add"), function(name, "sub"))
    outcome = suite.update()["a"]
    assert outcome.status == "FIXED"
    assert f"[[{variable}:%.*]] = add" in outcome.text
