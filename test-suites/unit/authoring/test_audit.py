"""`--audit`, through the command. The "tool" of most tests is `cat` of a file with the output to check."""

import re

import pytest

RUN = "RUN: cat %s.out | FileCheck %s\n"
IR = """\
define i32 @test10(ptr %p) {
  %v = load i32, ptr %p, align 4
  ret i32 10
}
define i32 @test1(ptr %p) {
  %w = call i32 @last(ptr %p)
  ret i32 1
}
define i32 @last(ptr %q) {
  store i32 1, ptr @g
  ret i32 1
}
"""
ASSEMBLY = "\t.globl\ttest_udiv\ntest_udiv:  // @test_udiv\n\tmov\tw8, w0\n\tret\n.Lfunc_end0:\n"


def findings(run):
    return re.findall(r"(?m)^(.+?):(\d+):\d+: warning: .* \[([-\w]+)\]$", run.stdout)


def audit(project, tests):
    """`tests` are pairs of a text and an output. Gives the line and the rule of each one's findings."""
    project.write({"pylit.yaml": "suffixes: [.test]\n"})
    for number, (text, output) in enumerate(tests):
        project.write(
            {
                f"memcpy{number}.test": text,
                f"memcpy{number}.test.out": output.replace("NAME", f"memcpy{number}.test"),
            }
        )
    run = project.pylit("--audit")
    assert set(run.statuses.values()) <= {"PASS", "XFAIL"}, run.stdout
    found = findings(run)
    assert run.code == (1 if found else 0)
    return {
        test: [(int(line), rule) for path, line, rule in found if path == f"memcpy{number}.test"]
        for number, test in enumerate(tests)
    }


def test_checks_that_prove_nothing(project):
    cases = {
        (RUN + "CHECK: int y;\n", "int x; // CHECK: int y;\n"): (2, "self-match"),
        (RUN + "CHECK: bad\nCHECK: {{.*}}bad\n", "error: bad\nfoo // CHECK: bad\n"): (3, "self-match"),
        (RUN + "CHECK: memcpy\n", "; ModuleID = 'NAME'\n"): (2, "name-match"),
        (RUN + "CHECK-LABEL: test_udiv\nCHECK: udiv\n", ASSEMBLY): (3, "name-match"),
        (RUN + "CHECK-LABEL: @test1\nCHECK: ret i32 10\n", IR): (2, "wrong-label"),
        (RUN + "CHECK-LABEL: @last\nCHECK: ret i32 1\n", IR): (2, "wrong-label"),
        (
            RUN
            + "CHECK-LABEL: @test10(\nCHECK: ptr [[P:%.]]\nCHECK-LABEL: @test1(\nCHECK: @last(ptr [[P]])\n",
            IR,
        ): (5, "foreign-variable"),
        (RUN + "CHECK: load i32, ptr %[[P:.]]\nCHECK: @last(ptr %[[P]])\n", IR): (3, "foreign-variable"),
        (RUN + "CHECK: ret i32 10\nCHECK-NOT: load\nCHECK-LABEL: @test1(\n", IR): (3, "missed-not"),
        (RUN + "CHECK-LABEL: f1\nCHECK: b\n", "f10:\nb\nf1:\na\n"): (2, "wrong-label"),
        (RUN + "CHECK-LABEL: @la\nCHECK: store\ndefine void @la() {\n", IR): (2, "wrong-label"),
        (RUN + "CHECK: }\nCHECK-NOT: load\n", IR): (3, "missed-not"),
        (RUN + "CHECK-NOT: load\nCHECK: define\n", "; ModuleID\n" + IR): (2, "missed-not"),
        (RUN + "CHECK: good\nCHECK-NOT: bad\n", "bad\ngood\n"): (3, "missed-not"),
        (RUN + "CHECK-NOT: bad\nCHECK: good\n", "good\nbad\n"): (2, "missed-not"),
        (RUN + "CHECK: @test10\n\nCHECK-NOT: store\nCHECK-LABEL: define i32 @last\n", IR): (4, "missed-not"),
        (RUN + "CHECK: align 4\nCHECK-NOT: store\nCHECK-NEXT: ret\n", IR): (3, "empty-not-range"),
        (RUN + "CHECK: load{{.*}}\nCHECK-NOT: align\nCHECK-SAME: {{$}}\n", IR): (3, "empty-not-range"),
    }
    assert audit(project, list(cases)) == {test: [finding] for test, finding in cases.items()}


def test_sound_checks_of_the_same_shapes(project):
    tests = [
        (RUN + "CHECK: bad\n", "error: bad\nfoo // CHECK: bad\n"),
        ("RUN: FileCheck %s < %s\nCHECK: a\n", ""),
        (RUN + "CHECK: {{memcpy[0-9]*}}.test\n", "; ModuleID = 'NAME'\n"),
        (RUN + "CHECK: @memcpy\n", "; ModuleID = 'NAME'\ncall @memcpy\n"),
        (RUN + "CHECK-LABEL: test_udiv\nCHECK: mov\n", ASSEMBLY),
        (RUN + "CHECK-LABEL: @test\nCHECK: ret i32 10\n", IR),
        (RUN + "CHECK-LABEL: @last\nCHECK: store\n", IR),
        (RUN + "CHECK: call i32 [[F:@[a-z]+]]\nCHECK: define i32 [[F]]\n", IR),
        (RUN + "CHECK: load i32, ptr [[$P:%.]]\nCHECK: @last(ptr [[$P]])\n", IR),
        (
            RUN + "CHECK: @f([[T:%.]]\nCHECK: @g([[T]]\n",
            "%S = type {}\ndefine void @f(%S\ndefine void @g(%S\n",
        ),
        (RUN + "CHECK: load\nCHECK-NOT: store\nCHECK: ret\n", IR),
        (RUN + "CHECK: @last(ptr %p)\nCHECK-NOT: align\nCHECK-NOT: !dbg\nCHECK-NEXT: ret\n", IR),
        (RUN + "CHECK: error: b\nCHECK-NOT: error\n", "error: a\nerror: b\n"),
        (RUN + "pylit: ignore[name-match]\nCHECK: memcpy\n", "NAME"),
    ]
    assert audit(project, tests) == {test: [] for test in tests}


def test_streams_and_reasons(project):
    warns = "RUN: sh -c 'cat %s.out; echo warning: unused >&2' "
    refuses = "sh -c 'echo \"error: unknown argument $0\" >&2; exit 1' --fast"
    cases = {
        (warns + "| FileCheck %s --allow-empty\nCHECK-NOT: warning\n", ""): [(2, "wrong-stream")],
        (warns + "| FileCheck %s --allow-empty\nCHECK-NOT: other\n", ""): [(2, "wrong-stream")],
        (warns + "| FileCheck %s --implicit-check-not=unused\nCHECK: a\n", "a"): [(1, "wrong-stream")],
        (warns + "> %t\nRUN: FileCheck %s --input-file %t\nCHECK-NOT: warning\n", "a"): [(3, "wrong-stream")],
        (warns + "| FileCheck %s\nCHECK-NOT: other\n", "a"): [],
        (warns + "| FileCheck %s --allow-empty\nCHECK-NOT: {{.}}\n", ""): [],
        (
            "RUN: sh -c 'echo a; cat %s.out >&2' | FileCheck %s\nint old;\nCHECK-NOT: old\n",
            " 2 | int old;",
        ): [],
        (warns + "> %t\nRUN: cat < %t 2>&1 | FileCheck %s --allow-empty\nCHECK-NOT: warning\n", ""): [],
        (warns + "2>&1 | FileCheck %s\nCHECK-NOT: error\n", ""): [],
        ("XFAIL: *\nRUN: true\nRUN: no-such-tool | cat\n", ""): [(3, "wrong-reason")],
        (f"XFAIL: *\nRUN: {refuses} | FileCheck %s\nCHECK: a\n", ""): [(2, "wrong-reason")],
        ("XFAIL: *\n" + RUN + "CHECK: {{a\n", "a"): [(2, "wrong-reason")],
        ("XFAIL: *\n" + RUN + "CHECK: b\n", "a"): [],
        ("RUN: echo a | not FileCheck %s\nCHECK: {{a\n", ""): [(1, "wrong-reason")],
        ("RUN: echo a | not FileCheck %s --check-prefix=B\nCHECK: b\n", ""): [(1, "wrong-reason")],
        ("RUN: echo a | not FileCheck %s\nCHECK: b\n", ""): [],
        ("RUN: not sh -c no-such-tool\n", ""): [(1, "wrong-reason")],
        (f"RUN: not {refuses}\n", ""): [(1, "wrong-reason")],
        (f"RUN: not {refuses} 2>&1 | FileCheck %s\nCHECK: error:\n", ""): [(1, "wrong-reason")],
        (f"RUN: not {refuses} 2>&1 | FileCheck %s\nCHECK: unknown argument\n", ""): [],
        (f"RUN: not {refuses} 2>&1 | grep unknown\n", ""): [],
    }
    assert audit(project, list(cases)) == cases


def test_findings_are_placed_where_the_checks_were_written(project):
    checks = "CHECK: good\nCHECK-NOT: bad\n"
    project.write(
        {
            "Inputs/out": "bad\ngood\n",
            "Inputs/checks": checks,
            "apart.test": "RUN: FileCheck %S/Inputs/checks < %S/Inputs/out\n" * 2,
            "split.test": "RUN: split-file %s %t\nRUN: FileCheck %t/c < %S/Inputs/out\n#--- c\n" + checks,
            "made.test": "RUN: sed 1,2d %s > %t\nRUN: FileCheck %t < %S/Inputs/out\n" + checks,
        }
    )
    found = [finding[:2] for finding in findings(project.pylit("--audit"))]
    assert found == [("Inputs/checks", "2"), ("made.test", "2"), ("split.test", "5")]


@pytest.mark.parametrize(
    "later",
    [
        "RUN: FileCheck %s < %t.d/a\n",
        "RUN: cat %t.d/a | FileCheck %s\nRUN: echo a > %t.d/a\n",
        "RUN: mkdir -p %t.d && echo b >> %t.d/a && FileCheck %s < %t.d/a\n",
    ],
)
def test_a_file_of_an_earlier_run(project, later):
    project.write({"a.test": "RUN: mkdir -p %t.d && echo a > %t.d/a\n"})
    project.pylit()
    project.write({"a.test": later + "CHECK: a\n"})
    run = project.pylit("--audit")
    assert (run.code, findings(run)) == (1, [("a.test", "1", "stale-file")])
    assert "Output/a.test.tmp.d" in run.stdout
    assert [path.name for path in project.root.glob("**/Output/*")] == ["a.test.tmp.d"]


def test_leftovers_are_not_blamed_for_other_results(project):
    project.write({"a.test": "RUN: echo a > %t\n", "b.test": "RUN: echo a > %t && false\n"})
    project.pylit()
    run = project.pylit("--audit")
    assert (run.statuses, findings(run)) == ({"a.test": "PASS", "b.test": "FAIL"}, [])
    assert sorted(path.name for path in project.root.glob("**/Output/*")) == ["a.test.tmp", "b.test.tmp"]


def outputs(project):
    return {path.name: path.is_file() and path.read_text() for path in project.root.glob("**/Output/*")}


@pytest.mark.posix("signals")
@pytest.mark.parametrize(
    "later", ["REQUIRES: absent\nRUN: true\n", "RUN: sh -c 'kill -TERM $(cat %S/pid); exec sleep 60'\n"]
)
def test_a_test_that_is_skipped_or_stopped_keeps_its_files(project, later):
    project.write({"pylit.yaml": "suffixes: [.test]", "a.test": "RUN: echo old > %t\n"}).pylit()
    project.write({"a.test": later})
    done = project.call("sh", "-c", "echo $$ > pid; exec pylit --audit .")
    assert done.returncode == (143 if "kill" in later else 0)
    assert done.stdout.splitlines()[-1] == "Audited 0 of 1 test: none passed by running RUN lines"
    assert outputs(project) == {"a.test.tmp": "old\n"}


def test_what_a_killed_audit_set_aside_is_cleared_by_the_next(project):
    project.lit_suite({"a.test": "RUN: echo new > %t\n", "Output/.audit-a.test/old/a.test.tmp": "old"})
    assert project.pylit("--audit").code == 0
    assert outputs(project) == {"a.test.tmp": "new\n"}


def test_a_pass_on_a_retry_is_audited_and_a_failure_is_not(project):
    flaky = "ALLOW_RETRIES: 1\nRUN: echo >> %t\nRUN: count 2 < %t\nRUN: echo a | not FileCheck %s\n"
    run = project.write({"a.test": flaky, "b.test": "RUN: false\n"}).pylit("--audit")
    assert run.statuses == {"a.test": "FLAKYPASS", "b.test": "FAIL"}
    assert findings(run) == [("a.test", "4", "wrong-reason")]
    assert run.stdout.splitlines()[-1] == "Audited 1 of 2 tests: 1 finding in 1 file"


@pytest.mark.parametrize(
    ("result", "summary"),
    [
        ("lit.TestRunner.executeShTest(test, lit_config, False)", "Audited 1 test: 1 finding in 1 file"),
        ("lit.Test.PASS, ''", "Audited 0 of 1 test: none passed by running RUN lines"),
    ],
)
def test_a_suites_own_format_is_not_passed_unseen(project, result, summary):
    config = f"""
        import lit.Test, lit.TestRunner
        class Own(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                return {result}
        config.test_format = Own()
    """
    run = project.lit_suite({"a.test": "RUN: echo a | not FileCheck %s\n"}, config).pylit("--audit")
    assert (run.statuses, run.code, run.stdout.splitlines()[-1]) == ({"a.test": "PASS"}, 1, summary)


def test_it_refuses_to_run_nothing(project):
    run = project.write({"a.test": "RUN: true\n"}).pylit("--audit", "--no-execute")
    assert (run.code, "--no-execute" in run.stderr) == (2, True)


def test_the_summary_and_suite_wide_silence(project):
    project.write({"a.test": "RUN: echo a | not FileCheck %s\n"})
    run = project.pylit("--audit", "--ignore-fail")
    assert (run.code, run.stdout.splitlines()[-1]) == (1, "Audited 1 test: 1 finding in 1 file")
    project.write({"pylit.yaml": "lint_ignore: [wrong-reason]"})
    run = project.pylit("--audit")
    assert (run.code, run.stdout.splitlines()[-1]) == (0, "Audited 1 test: no findings")


@pytest.mark.parametrize(
    ("flag", "place"),
    [("--audit", "line=1,col=1,title=wrong-reason"), ("--lint", "line=2,col=3,title=wrong-case")],
)
def test_findings_become_annotations(project, flag, place):
    project.write({"a.test": "RUN: echo a | not FileCheck %s\n; check-next: a\n"})
    [line] = re.findall(r"(?m)^::.*", project.pylit(flag, "--annotations=github").stdout)
    assert re.match(rf"::warning file=\S*a.test,{place}::.*%0Afix: ", line)


def test_it_says_what_it_could_not_see(project):
    config = "import lit.formats\nconfig.suffixes = ['.test']\n"
    config += "config.test_format = lit.formats.ShTest(True, force_execute_external=True)\n"
    project.write(
        {"lit.cfg.py": config, "a.test": "RUN: for x in 1; do true; done\n", "b.test": "RUN: true\n"}
    )
    assert "Audited 2 tests (1 only in part" in project.pylit("--audit").stdout


@pytest.mark.parametrize("flag", ["--update-tests", "--update-handwritten", "--regenerate"])
def test_an_audit_does_not_go_with_an_update(project, flag):
    project.lit_suite({"a.test": "RUN: echo new > %t\nRUN: diff %t %S/ref.txt", "ref.txt": "old\n"})
    run = project.pylit("--audit", flag)
    assert run.code == 2 and "update them in a run of its own" in run.stderr
    assert (project.root / "ref.txt").read_text() == "old\n"
