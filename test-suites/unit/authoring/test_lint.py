"""`--lint`, through the command."""

import re

RUN = "; RUN: cat %s | FileCheck %s\n"
LIVE = RUN + "; CHECK: a\n"


def findings(run):
    found = re.findall(r"(?m)^(.+?):(\d+):(\d+): warning: .* \[([-\w]+)\]\n.*\n  fix: (.*)", run.stdout)
    return [(path, int(line), int(column), rule, fix) for path, line, column, rule, fix in found]


def lint(project, texts, settings="features: [x86-registered-target, arm-registered-target, sse3]\n"):
    """For each text, the line, rule and fix of its findings."""
    project.write({"pylit.yaml": settings + "suffixes: [.test]\n"})
    project.write({f"{number}.test": text for number, text in enumerate(texts)})
    found = findings(project.pylit("--lint"))
    return {
        text: [(line, rule, fix) for path, line, _, rule, fix in found if path == f"{number}.test"]
        for number, text in enumerate(texts)
    }


def test_each_slip_is_found_with_its_fix(project):
    slips = {
        "; CHECK-NEXT ret void": ("missing-colon", "CHECK-NEXT:"),
        "; CHECK-NEXT; ret void": ("missing-colon", "CHECK-NEXT:"),
        "; CHECK add i32 %a": ("missing-colon", "CHECK:"),
        "; CHECK NEXT: b": ("missing-colon", "CHECK-NEXT:"),
        "; CHECK-EMPTY": ("missing-colon", "CHECK-EMPTY:"),
        "add r0, r1 // CHECK-NEXT add": ("missing-colon", "CHECK-NEXT:"),
        "; CHECK-DAG : b": ("space-before-colon", "CHECK-DAG:"),
        "; check-next: b": ("wrong-case", "CHECK-NEXT:"),
        "; CHECK-next: b": ("wrong-case", "CHECK-NEXT:"),
        "; CHECk: b": ("wrong-case", "CHECK:"),
        "; CHEKC-NOT: b": ("misspelled-directive", "CHECK-NOT:"),
        "; CHCK: b": ("misspelled-directive", "CHECK:"),
        "; CHECK-LABLE: b": ("misspelled-directive", "CHECK-LABEL:"),
        "; CHECKNEXT: b": ("misspelled-directive", "CHECK-NEXT:"),
        "; CHECK-COUNT: b": ("misspelled-directive", "CHECK-COUNT-<n>:"),
        "; CHECK-COUNT3: b": ("misspelled-directive", "CHECK-COUNT-3:"),
        "; CHECK{LITERAL}-NEXT: b": ("misspelled-directive", "CHECK-NEXT{LITERAL}:"),
        "; CHECK-DAG{LITTERAL}: b": ("misspelled-directive", "CHECK-DAG{LITERAL}:"),
        "; CHECK-LITERAL: [[0]]": ("misspelled-directive", "CHECK{LITERAL}:"),
        "; CHECK-NEXT{literal}: b": ("wrong-case", "CHECK-NEXT{LITERAL}:"),
        "; CHEKC{LITERAL}: b": ("misspelled-directive", "CHECK{LITERAL}:"),
        "; CHECK-NEXT{LITERAL} b": ("missing-colon", "CHECK-NEXT{LITERAL}:"),
        "; CHECK-NEXT axes = [[0], [1]]": ("missing-colon", "CHECK-NEXT{LITERAL}:"),
        "; CHECK-SAME-DAG: b": ("misspelled-directive", "CHECK-SAME:' or 'CHECK-DAG:"),
        "; CHECK-DAG-COUNT-2: b": ("misspelled-directive", "CHECK-DAG:' or 'CHECK-COUNT-2:"),
        "; CHECK-NEXT-NEXT: b": ("misspelled-directive", "CHECK-NEXT:"),
        "; Requires: sse3": ("wrong-case", "REQUIRES:"),
        "; Unsupported: system-windows": ("wrong-case", "UNSUPPORTED:"),
        "; RUN\u00a0: false": ("hidden-character", "RUN:"),
        "; XFAIL\uff1a *": ("hidden-character", "XFAIL:"),
        "; CHECK\u2013NEXT: b": ("hidden-character", "CHECK-NEXT:"),
        "; CHE\u200bCK: b": ("hidden-character", "CHECK:"),
        "; CHECK-NOT:\u00a0call f": ("hidden-character", "call f"),
        "; CHECK-NOT: call .* f": ("regex-outside-braces", "call {{.*}} f"),
        "; CHECK-NOT: r[0-9]+, {{.*}} x[a-f]{2}": (
            "regex-outside-braces",
            "r{{[0-9]+}}, {{.*}} x{{([a-f]{2})}}",
        ),
        "; CHECK-NOT: call {.*} f": ("regex-outside-braces", "call {{.*}} f"),
        "; CHECK-NOT: load|store": ("regex-outside-braces", "{{load|store}}"),
        "; CHECK-NOT: ^foo:": ("regex-outside-braces", "{{^}}foo:"),
        "; CHECK-NOT: ^ret$": ("regex-outside-braces", "{{^}}ret{{$}}"),
        r"; CHECK-NOT: llvm\.trap\(i\d+": ("regex-outside-braces", "llvm.trap(i{{[0-9]+}}"),
        r"; CHECK: {{[\w.]+}}": ("regex-escape", "[:alnum:]_"),
        "; RUN cat %s | FileCheck %s": ("missing-colon", "RUN:"),
        "; RUN : true": ("space-before-colon", "RUN:"),
        "; Run: cat %s": ("wrong-case", "RUN:"),
        "; RNU: cat %s": ("misspelled-directive", "RUN:"),
        "; REQUIRE: asserts": ("misspelled-directive", "REQUIRES:"),
        "; REQUIRES asserts && sse3": ("missing-colon", "REQUIRES:"),
        "; xfail: *": ("wrong-case", "XFAIL:"),
        "; ALOW_RETRIES: 2": ("misspelled-directive", "ALLOW_RETRIES:"),
        "; ALLOW-RETRIES: 2": ("misspelled-directive", "ALLOW_RETRIES:"),
        "; XFIAL: *": ("misspelled-directive", "XFAIL:"),
        "; REQUIRES: x86-registerd-target": ("unknown-feature", "x86-registered-target"),
        "; UNSUPPORTED: !SSE3": ("unknown-feature", "sse3"),
        r"; CHECK-NOT: tmp{{\d+}}": ("regex-escape", "[0-9]"),
        r"; CHECK: [[X:a\w*]]": ("regex-escape", "[[:alnum:]_]"),
        "; CHECK: [[VALUE:.*]] [[VALEU]]": ("undefined-variable", "VALUE"),
    }
    expected = {f"{LIVE}{line}\n": [(3, rule, f"write '{fix}'")] for line, (rule, fix) in slips.items()}
    assert lint(project, list(expected)) == expected


def test_prefixes_come_from_the_run_lines_after_substitution(project):
    cases = {
        LIVE + "; AVX-LABEL: f\n; AVX: g\n": [(3, "unused-prefix")],
        "; DEFINE: %{p} = SSE\n; RUN: FileCheck %s --check-prefix=%{p}\n; SSE: a\n; CHECK: b\n": [
            (4, "unused-prefix")
        ],
        "; RUN: cat %s\n; CHECK: a\n": [(2, "no-filecheck")],
        "; RUN cat %s | FileCheck %s\n; CHECK: a\n": [(1, "missing-colon")],
        "; RUN: cat %s \\\n": [(1, "invalid-script")],
        LIVE + "; CHECK: {{a\n": [(3, "invalid-check")],
        RUN + "; RUN: FileCheck %s --check-prefixes=CHECK,B\n; B: [[X:.]]\n; CHECK: [[X]]\n": [
            (4, "undefined-variable")
        ],
        "; RUN: split-file %s %t && FileCheck %t/in\n;--- in\n; CHECK: [[X]]\n": [(3, "undefined-variable")],
        "RUN: true\nIt tests the BACKEND.\nRUN: false\n": [(2, "stray-end")],
        "It tests the BACKEND.\nRUN: false\n": [(1, "stray-end")],
        "RUN: true\nTHE END. XFAIL: *\n": [(2, "stray-end")],
        "RUN: FileCheck %s --implicit-check-not='call.*f'\nCHECK: a\n": [(1, "regex-outside-braces")],
        "RUN: true\rRUN: false\rRUN: a\rRUN: b\r": [(1, "hidden-character")],
        "RUN: true\nREQUIRES: sse3\rRUN: false\n": [(2, "hidden-character")],
        "RUN: FileCheck %s --check-prefix=A-B\nA-B: a\nA-NEXT-B: b\nA:B: c\n": [
            (3, "misspelled-directive"),
            (4, "misspelled-directive"),
        ],
        "RUN: cat %s | FileCheck %s\nCHECK: a\nCHECK-NXT: b\n": [(3, "misspelled-directive")],
    }
    found = lint(project, list(cases))
    assert {text: [finding[:2] for finding in found[text]] for text in cases} == cases


def test_comments_begin_as_the_files_own_directives_do(project):
    cases = {}
    for sign in ("--", "(*", "<!--", "'", "dnl", "C", "..", "{-", "#|"):
        head = f"{sign} RUN: FileCheck %s\n{sign} CHECK: a\n"
        cases[f"{head}  {sign} CHECK-NXET: b\n{sign} RUN cat %s\n{sign} Check that it is gone.\n"] = [3, 4]
    for sign, code in [("--", "x = 1 --"), ("@", "mov r0 @"), ("#", "nop\t#"), ("//", "int x; /*")]:
        cases[f"{sign} RUN: FileCheck %s\n{sign} CHECK: a\n{code} CHECK-NXET: b\n"] = [3]
    cases["# RUN: FileCheck %s\nCHECK: a\nCHECK-NEXT b\nName: c\n"] = [3]
    cases["# RUN: split-file %s %t && FileCheck %t/c\n#--- c\nCHECK: a\nCHECK-NXET: b\n"] = [4]
    cases["// RUN: FileCheck %s\n// CHECK: a\nCHECK(x);\nCHECK_NOT (y);\ni -- CHEKC: 1\n"] = []
    found = lint(project, list(cases))
    assert {text: [finding[0] for finding in found[text]] for text in cases} == cases


def test_what_the_run_lines_do_with_filecheck(project):
    branch = "RUN: %if sse4 %{ TOOL %s %}\nRUN: FileCheck %s --check-prefix=A\nA: a\nCHECK: b\n"
    cases = {
        "RUN: cat %s || FileCheck %s\nCHECK: a\n": [(1, "no-filecheck")],
        "RUN: cat %s || FileCheck %s < %s\nCHECK: a\n": [],
        "RUN: cat %s > FileCheck %s\nCHECK: a\n": [(2, "no-filecheck")],
        "RUN: true\nRUN: echo 'a\n": [(2, "invalid-script")],
        "RUN: echo a |\n": [(1, "invalid-script")],
        "REQUIRES: shell\nRUN: case a in a) ;; esac\n": [],
        "RUN: true\nRUN:\nRUN: %if sse4 %{ a %} \nRUN: A=1\n": [],
        "RUN: cat %s | FileCheck %s.gone\n": [(1, "invalid-check")],
        "RUN: cat %s > %s.made\nRUN: FileCheck %s.made\nRUN: FileCheck %t\nRUN: not FileCheck %s.gone\n": [],
        "RUN: FileCheck %s --implicit-check-not='{{\\d}}'\nCHECK: a\n": [(1, "regex-escape")],
        branch.replace("TOOL", "cat"): [(4, "unused-prefix")],
        branch.replace("TOOL", "FileCheck"): [],
        branch.replace("TOOL", "%match"): [],
        "RUN: sh -c 'FileCheck %s'\nCHECK: a\nCHECK-NEXT b\n": [(3, "missing-colon")],
        "RUN: FileCheck %s --own-flag --check-prefix=A\nA: a\nA-NXET: b\n": [(3, "misspelled-directive")],
        "RUN: FileCheck %s --check-prefix=DISABLED\nDISABLED: a\nDISABLED-NXET: b\n": [
            (3, "misspelled-directive")
        ],
        LIVE + "; CHEKC: ret void\n" * 3: [(3, "unused-prefix")],
    }
    found = lint(project, list(cases), "substitutions: {'%match': FileCheck}\n")
    assert {text: [finding[:2] for finding in found[text]] for text in cases} == cases


def test_it_says_which_tests_it_cannot_read(project):
    other = "import lit.formats\nconfig.test_format = lit.formats.ExecutableTest()\n"
    project.lit_suite({"a.test": LIVE, "other/lit.local.cfg": other, "other/b.test": LIVE})
    run = project.pylit("--lint")
    assert (run.code, run.stdout) == (
        0,
        "Linted 1 test (and not 1 whose format is not ShTest): no findings\n",
    )
    run = project.pylit("--lint", "other")
    assert (run.code, run.stdout, "ShTest" in run.stderr) == (2, "", True)


def test_prose_and_deliberate_forms_are_no_findings(project):
    quiet = [
        "; Check that the load is gone.",
        "; Check: the load is gone.",
        "; Checks: 3",
        "\n; CHECK-NOT is needed here, since the order varies.",
        "\n; RUN lines are shared with the other test.",
        "; Run: the pass twice.",
        "; Requires: a target that has vectors",
        "; Unsupported: -O0\n; Unsupported: vectors\n; Requires: C++11\n; UNSUPPORTED -O0",
        "; KCEHC-NEXT: b",
        "; END.\n; RUN: false",
        "; This tests the BACKEND.",
        "; CHECK: a\r; CHECK: b",
        "; CHECK-NOT{LITERAL}: a.*b\n; CHECK-NOT: br ^bb1, a | b, i8* x[0], |v1| /* ... */ C:\\src",
        "; CHECK-NOT: _foo${{.*}} {{a|b}}\n; CHECK: caf\u00e9\u00a0: x",
        "; NOTE: ret void\n; FIXME: add i32\n; PR1234: crash",
        "; COM: CHECK-NEXT b",
        "; FIXME-CHECK-NEXT: b",
        "; RUNX: cat %s",
        "; CHECK-NEXT: ; CHECK-NEXT b",
        "; REQUIRES: arc-registered-target || sse4 || asserts",
        r"; CHECK: \d {{\\d}} [[@LINE]]",
        "; CHECK-NOT: [[LATER]]\n; CHECK: [[LATER:.*]]",
        "; RUN: FileCheck %s -DX=1 -D#N=2 --check-prefix=D\n; D: [[X]] [[#N+1]]",
        "; RUN: %if windows %{ FileCheck %s --check-prefix=WIN %}\n; WIN-LABEL: b",
        "; RUN: sh -c 'FileCheck %s --check-prefix=SH'\n; SH-LABEL: b",
        "; pylit: ignore[missing-colon]\n; CHECK-NEXT b",
        "; CHECK-NEXT b\n; pylit: ignore-file[wrong-case, missing-colon]",
    ]
    found = lint(project, [f"{LIVE}{text}\n" for text in quiet])
    assert {text: faults for text, faults in found.items() if faults} == {}


def test_expected_diagnostics_that_nothing_verifies(project):
    clang, mlir = "// RUN: clang -cc1 %s", "// RUN: mlir-opt %s -verify-diagnostics\n"
    expected = "\nint x; // expected-error {{a}}"
    cases = {
        clang + expected * 2: [(2, "add '-verify' to the compiler's command")],
        clang + "\n// c99-note@+1 {{a}}": [(2, "add '-verify=c99' to the compiler's command")],
        clang + " -verify=a\n// a-no-diagnostics" + expected: [(3, "add expected to -verify=, or write a")],
        clang + " -verify\n// expcted-error {{a}}": [(2, "write 'expected-error'")],
        clang + " -verify\n// expected-warn@-1 2 {{a}} expected-note {{b}}": [
            (2, "write 'expected-warning'")
        ],
        clang + " -verify=c99\n/* c99_Error-re {{a}} */": [(2, "write 'c99-error'")],
        mlir + "// expected-eror @+1 {{a}}": [(2, "write 'expected-error'")],
        mlir + "// expected error @below {{a}}": [(2, "write 'expected-error'")],
        mlir + "// expected-error {{a}}.": [(2, "write 'expected-error {{...}}', with nothing after it")],
        mlir + "// expected-error @+1 {{expected note {a}}}": [],
        clang + " -verify" + expected: [],
        clang + " %if a %{ -verify %}" + expected: [],
        clang + " -verify\n// FIXME-error {{a}} xpected-error {{a}}\n// The expected error is gone.": [],
        clang + '\nchar *s = "// expected-error {{a}}";': [],
        "// RUN: swiftc -verify %s" + expected: [],
    }
    found = lint(project, list(cases))
    assert {text: [(line, fix) for line, _, fix in found[text]] for text in cases} == cases


def test_a_check_file_is_found_from_the_folder_that_the_script_is_in(project):
    script = "RUN: cd %S && pushd Inputs\nRUN: popd\nRUN: echo a | FileCheck a.check\n"
    project.write({"Inputs/x": "", "a.check": "CHECK: a\nCHECK-NXET: b\n", "a.test": script})
    assert [finding[:2] for finding in findings(project.pylit("--lint", "a.test"))] == [("a.check", 2)]


def test_a_silencer_covers_only_its_rule_and_the_next_line(project):
    text = LIVE + "; pylit: ignore[wrong-case]\n; CHECK-NEXT b\n; check-next: c\n"
    assert [finding[:2] for finding in lint(project, [text])[text]] == [
        (4, "missing-colon"),
        (5, "wrong-case"),
    ]


def test_exit_code_and_suite_wide_silence(project):
    project.write({"a.test": "; RUN: touch %S/ran\n; CHECK: a\n"})
    assert project.pylit("--lint").code == 1
    assert not (project.root / "ran").exists()
    project.write({"pylit.yaml": "lint_ignore: [no-filecheck]"})
    run = project.pylit("--lint")
    assert (run.code, run.stdout) == (0, "Linted 1 test: no findings\n")
    project.write({"pylit.yaml": "lint_ignore: [no-filechek]"})
    run = project.pylit("--lint")
    assert run.code == 2
    assert "pylit.yaml:1: fatal: lint_ignore names" in run.stderr
    assert "did you mean 'no-filecheck'?" in run.stderr


def test_a_shared_check_file_has_the_prefixes_of_all_its_users(project):
    project.write(
        {
            "a.test": "RUN: FileCheck %S/Inputs/checks --check-prefix=AA\n",
            "b.test": "RUN: FileCheck %S/Inputs/checks --check-prefix=BB\n",
            "Inputs/checks": "AA-LABEL: a\nBB-LABEL: b\nCC-LABEL: c\n",
        }
    )
    for paths in (["a.test"], ["a.test", "b.test"]):
        found = findings(project.pylit("--lint", *paths))
        assert [finding[:4] for finding in found] == [("Inputs/checks", 3, 1, "unused-prefix")]


def test_the_way_a_file_is_saved_does_not_matter(project):
    text = b"; RUN : true\n" + LIVE.encode() + b"; CHECK-NEXT b\n"
    forms = [text, text.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + text, text[:-1], text[:-1] + b"\xff\x1b\n"]
    project.write({f"form {number}.test": form for number, form in enumerate(forms)})
    run = project.pylit("--lint")
    expected = [(1, 3, "space-before-colon"), (4, 3, "missing-colon")] * len(forms)
    assert [finding[1:4] for finding in findings(run)] == expected
    assert "\x1b" not in run.stdout


def test_it_names_the_package_that_it_lacks(project):
    project.write({"a.test": LIVE, "hide.py": "import sys\nsys.modules['regex'] = None\n"})
    run = project.pylit("--plugin", "hide.py", "--lint", "a.test")
    assert run.code == 2
    assert "--lint needs the Python package 'regex'" in run.stderr


def test_lint_refuses_a_watch_which_needs_a_run(project):
    run = project.lit_suite({"a.test": "RUN: false"}).pylit("--lint", "--watch")
    assert run.code == 2 and "--lint runs no test" in run.stderr
