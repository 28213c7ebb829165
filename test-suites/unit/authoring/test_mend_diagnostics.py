"""Expected diagnostics: what `--update-handwritten` makes of them, and how their failures are shown.

A case is the test as a diff, with `-` and `+` in the first column.
"""

import re
import shutil
from textwrap import dedent

import pytest

VERIFY = "// RUN: CLANG -verify %s\n"


def tool(name):
    return shutil.which(f"{name}-22") or pytest.skip(f"needs {name}-22")


def sides(case):
    diff = dedent(case).lstrip("\n")
    return [re.sub(r"(?m)^[-+ ] ?", "", re.sub(rf"(?m)^\{other}.*\n", "", diff)) for other in "+-"]


def update(suite, cases, tools, form=str):
    """Each case's outcome, with the text that it should have."""
    wanted = {}
    for name, case in cases.items():
        texts = [text if "RUN:" in text else VERIFY + text for text in sides(case)]
        before, wanted[name] = (form(re.sub("CLANG|MLIR", lambda x: tools[x[0]], text)) for text in texts)
        suite.add(name, before.encode())
    return {name: (outcome, wanted[name]) for name, outcome in suite.run("--update-handwritten").items()}


def assert_mended(suite, cases, tools, form=str):
    outcomes = update(suite, cases, tools, form)
    for outcome, text in outcomes.values():
        assert outcome.status == "FIXED", outcome.report
        assert outcome.text == text
    return {name: outcome.report for name, (outcome, _) in outcomes.items()}


@pytest.fixture
def clang():
    return {"CLANG": f"{tool('clang')} -cc1 -x c"}


CLANG_CASES = {
    "add, reword, remove": """
        - int a = x;
        + int a = x; // expected-error {{use of undeclared identifier 'x'}}
        - int b = y; // expected-error{{unknown identifier}}
        + int b = y; // expected-error{{undeclared identifier}}
        - int c = 1; // expected-error {{gone}}
        + int c = 1;
        - int d = 1; // Why. expected-warning {{unused}}
        + int d = 1; // Why.
        - int e = z; /* expected-warning {{undeclared}} */
        + int e = z; /* expected-error {{undeclared}} */
          const char *s = "// expected-error {{a string}}";
        """,
    "offsets stay right": """
        - // expected-error@+3 {{'x'}}
        + // expected-error@+2 {{'x'}}
        - // expected-warning@+2 {{gone}}
          // About a.
          int a = x;
        + // expected-error@+1 {{use of undeclared identifier 'y'}}
          int b = y;
        - // expected-error@+1 {{'z'}}
        + // expected-error@+2 {{'z'}}
          // About c.
          int c = z;
        """,
    "a marker": """
          int f(int); // #f
        - int a = sizeof f(); // expected-error {{too few}} expected-note@#f {{'f' defined here}}
        + int a = sizeof f(); // expected-error {{too few}} expected-note@#f {{'f' declared here}}
        """,
    "counts": """
        - int a = x + x + x; // expected-error 2 {{'x'}}
        + int a = x + x + x; // expected-error 3 {{'x'}}
        - int b = y; // expected-error 2 {{'y'}}
        + int b = y; // expected-error {{'y'}}
        - int c = z + z;
        + int c = z + z; // expected-error 2 {{use of undeclared identifier 'z'}}
        """,
    "a regex stays one": """
        - int a = x; // expected-error-re {{use of unknown identifier '{{[a-z]}}'}}
        + int a = x; // expected-error-re {{use of undeclared identifier '{{[a-z]}}'}}
        """,
    "no path is pinned": """
        - int a = (struct { int x; }){0};
        + int a = (struct { int x; }){0}; // expected-error-re {{initializing 'int' with an expression of \
incompatible type 'struct (unnamed at {{.*}})'}}
        """,
    "a continued comment": """
        - int a = x; // expected-warning {{gone}} \\
        -            // expected-error {{'x'}} \\
        -            // expected-note {{gone too}}
        + int a = x; // expected-error {{'x'}}
        """,
    "a header that is meant to be missing": """
        - #include "new.h" // expected-error {{'old.h' file not found}}
        + #include "new.h" // expected-error {{'new.h' file not found}}
        """,
    "a macro": """
        + // expected-error@+1 {{'#' is not followed by a macro parameter}}
          #define M(x) #y \\
            1
        """,
    "none any more": """
        + // expected-no-diagnostics
        - int a = 1; // expected-error {{undeclared}}
        + int a = 1;
        """,
    "some now": """
        - // expected-no-diagnostics
        - int a = x;
        + int a = x; // expected-error {{use of undeclared identifier 'x'}}
        """,
    "prefixes": """
          // RUN: CLANG -verify=expected,one -Dx=1 %s
          // RUN: CLANG -verify=expected,two -Dy=1 %s
        - int a = x; // expected-error {{'x'}}
        + int a = x; // two-error {{'x'}}
        - int b = y;
        + int b = y; // one-error {{use of undeclared identifier 'y'}}
        - int c = z;
        + int c = z; // expected-error {{use of undeclared identifier 'z'}}
        """,
    "a line that only one run reads": """
          // RUN: CLANG -verify -DONE %s
          // RUN: CLANG -verify %s
          int a = x; // expected-error {{'x'}}
          #ifdef ONE
        - int b = y;
        + int b = y; // expected-error {{use of undeclared identifier 'y'}}
          #endif
        """,
    "parts": """
          // RUN: split-file %s %t
          // RUN: CLANG -verify %t/a.c
          // RUN: CLANG -verify %t/b.c
          //--- a.c
        - int a = x; // expected-error {{undeclared identifier 'y'}}
        + int a = x; // expected-error {{undeclared identifier 'x'}}
          //--- b.c
        + // expected-no-diagnostics
        - int b = 1; // expected-error {{'y'}}
        + int b = 1;
        """,
    "with checks": """
          // RUN: CLANG -verify -emit-llvm -o - %s | FileCheck %s
        - // CHECK: @a = global i32 1
        + // CHECK: @a = global i32 2
        - int a = 2; // expected-warning {{gone}}
        + int a = 2;
          char b = 1000; // expected-warning {{changes value}}
        """,
}


def test_clang(suite, clang):
    reports = assert_mended(suite, CLANG_CASES, clang)
    assert "'expected-error {{gone}}' (line 4) is removed" in reports["add, reword, remove"]
    assert "warning" not in reports["counts"]


def test_every_other_byte_is_kept(suite, clang):
    cases = {name: CLANG_CASES[name] for name in ("offsets stay right", "a continued comment", "some now")}
    assert_mended(suite, cases, clang, lambda text: "\ufeff" + text.replace("\n", "\r\n")[:-2])


def test_what_is_refused(suite, clang):
    cases = {
        "file not found": '  #include "missing.h"\n  // expected-no-diagnostics\n',
        "too many errors": "  // RUN: CLANG -verify -ferror-limit 1 %s\n  int a = x;\n  int b = y;\n",
        "unknown warning option": "  // RUN: CLANG -verify -Wgone %s\n  int a; // expected-warning {{why}}\n",
        "only some RUN lines get": """
              // RUN: CLANG -verify -Dx=1 %s
              // RUN: CLANG -verify %s
              int a = x;
              int b = y; // expected-error {{'y'}}
            """,
        "cannot keep its regexes": "  int a = x; // expected-error-re {{identifier number {{[0-9]+}}}}\n",
        "does not tell what came": """
              // RUN: CLANG -verify -verify-ignore-unexpected=error %s
              int a = x; // expected-error {{other words}}
            """,
        "carriage return": "  int a;\rint b; // expected-error {{gone}}\n",
        "crashed": "  #pragma clang __debug crash\n  int a; // expected-error {{gone}}\n",
    }
    for reason, (outcome, text) in update(suite, cases, clang).items():
        assert (outcome.text, outcome.status) == (text, "FAIL")
        assert reason in outcome.report.partition("Not updated: ")[2]


def test_an_error_in_the_command_line_does_not_come_to_be_expected(suite):
    case = """
          // RUN: MLIR -verify-diagnostics -pass-pipeline='builtin.module(gone)' %s
          // expected-error @below {{not allowed}}
          func.func private @f()
        """
    outcome, text = update(suite, {"a": case}, {"MLIR": tool("mlir-opt")})["a"]
    assert outcome[:2] == ("FAIL", text)
    assert "only a person can mend what it gets" in outcome.report


def test_a_warning_tells_of_an_error_that_gives_way_to_another(suite, clang):
    case = """
        - int a = x; // expected-error {{division by zero}}
        + int a = x; // expected-error {{use of undeclared identifier 'x'}}
        """
    assert "now expects a quite different error" in assert_mended(suite, {"a": case}, clang)["a"]


def test_function_changes_no_expected_diagnostics(suite, clang):
    test = VERIFY.replace("CLANG", clang["CLANG"]) + "void f(void) {}\nint g(void) { return x; }\n"
    suite.add("a", test)
    outcome = suite.run("--update-handwritten", "--function=f")["a"]
    assert outcome[:2] == ("FAIL", test)
    assert "only without --function" in outcome.report


def test_mlir(suite):
    case = """
          // RUN: MLIR -split-input-file -verify-diagnostics %s
        + // expected-note @below {{previously defined here}}
          func.func @f(%a: i32) {
        -   // expected-error @below {{second definition of SSA value}}
        +   // expected-error @below {{redefinition of SSA value}}
        -   // expected-remark @below {{gone}}
            %a = arith.constant 1 : i32
          }
          // -----
          func.func @g() -> i32 {
        -   // expected-warning @+1 {{has 0 operands}}
        +   // expected-error @+1 {{has 0 operands}}
            return
          }
        """
    assert_mended(suite, {"a": case}, {"MLIR": tool("mlir-opt")})


PLUGIN = r"""
    import re
    from pylit import ToolSpec, hookimpl
    from pylit_authoring.diagnostics import Dialect, Missing, Report, Seen

    class Toy(Dialect):
        directive = re.compile(r"(?P<prefix>want)-(?P<severity>error)(?:@(?P<place>\S+))? <(?P<text>.*)>")
        comment, opener = re.compile("#.*"), "#"

        def prefixes(self, argv):
            return ["want"] if argv[0] == "toy" else []

        def report(self, stderr):
            rows = [line.split(":", 3) for line in stderr.splitlines()]
            missing = [Missing(p, int(n), "error", text) for kind, p, n, text in rows if kind == "missing"]
            seen = [Seen(p, int(n), "error", text) for kind, p, n, text in rows if kind == "seen"]
            return Report(missing, seen)

        def write(self, prefix, severity, text, is_regex, place, times):
            return f"want-error@{place} <{text}>" if place else f"want-error <{text}>"

    def toy(context):
        path = context.argv[1]
        source = context.read(path).decode()
        lines = enumerate(source.split("\n"), 1)
        errors = {n: f"no such word: {line.split()[0]}" for n, line in lines if line.startswith("?")}
        faults = []
        for each in Toy().read(source):
            if each.text in errors.get(each.target, ""):
                del errors[each.target]
            else:
                faults.append(f"missing:{path}:{each.line}:{each.text}\n")
        faults += [f"seen:{path}:{n}:{text}\n" for n, text in errors.items()]
        context.stderr.write("".join(faults).encode())
        return int(bool(faults))

    @hookimpl
    def pylit_tools():
        return [ToolSpec("toy", toy)]

    @hookimpl
    def pylit_diagnostic_dialects():
        return [Toy()]
    """
TOY = """
      # RUN: toy %s
    - ?one # want-error <no such name: ?one>
    + ?one # want-error <no such word: ?one>
    - ?two
    + ?two # want-error <no such word: ?two>
    - fine # want-error <gone>
    + fine
    """


@pytest.fixture
def toy_suite(suite):
    suite.project.write({"toy.py": PLUGIN, "pylit.yaml": "suffixes: [.test]\nplugins: [toy.py]\n"})
    return suite


def test_a_plugin_adds_a_dialect(toy_suite):
    assert_mended(toy_suite, {"a": TOY}, {})


def test_only_update_handwritten_changes_them(toy_suite):
    toy_suite.add("a", before := sides(TOY)[0])
    status, text, report = toy_suite.update()["a"]
    assert (status, text) == ("FAIL", before)
    assert "--update-handwritten mends those too" in report


def test_the_failure_view_shows_expected_against_seen(toy_suite):
    toy_suite.add("a", sides(TOY)[0])
    view = """\
          a.test:1: `toy` exited with status 1
          a.test:2: the expected error came with other words
            expected | no such name: ?one
                     |         ^^^^
                seen | no such word: ?one
                     |         ^^^^
          a.test:3: unexpected error
            seen | no such word: ?two
          a.test:4: the expected error was not given
            expected | gone
        """
    assert dedent(view) in re.sub("(?m)^  ", "", toy_suite.run("--explain")["a"].report)
