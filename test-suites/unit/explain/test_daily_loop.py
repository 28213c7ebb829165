"""Repeats, known failures, annotations, and the way from a failure to its tool."""

import json
import re
import shutil

import pytest

THIRD_FAILS = "RUN: echo >> %S/count\nRUN: sh -c 'n=$(wc -l < count); echo run $n; test $n != {}'"


@pytest.mark.posix("sh")
def test_repeat_counts_the_failures_and_shows_the_first(project):
    files = {"a.test": THIRD_FAILS.format(3), "b.test": "XFAIL: *\nRUN: false", "c.test": "RUN: :"}
    run = project.lit_suite(files).pylit("--repeat=5")
    assert (run.code, run.statuses) == (1, {"a.test": "FAIL", "b.test": "XFAIL", "c.test": "PASS"})
    assert re.search(r"a.test \(\d of 3, failed 1 of 5\)", run.stdout)
    assert "# | run 3" in run.stdout
    assert (project.root / "count").read_text() == "\n" * 5


@pytest.mark.parametrize(("flag", "shown"), [("-v", "# | run 1"), ("--explain", "stdout | run 1")])
@pytest.mark.posix("sh")
def test_a_flaky_pass_shows_why_the_attempt_failed(project, flag, shown):
    run = project.lit_suite({"a.test": "ALLOW_RETRIES: 1\n" + THIRD_FAILS.format(1)}).pylit(flag)
    assert (run.code, run.statuses) == (0, {"a.test": "FLAKYPASS"})
    assert shown in run.stdout


def test_known_failures_come_from_a_file(project):
    files = dict.fromkeys(["a.test", "b.test", "c#1.test", "d e.test"], "RUN: false")
    known = "\ufeff# known\r\n a.test  # since the merge\r\n\r\nc#1.test\r\nsuite :: d e.test"
    run = project.lit_suite({**files, "known": known.encode()}).pylit("--xfail-from=known")
    assert run.statuses == {**dict.fromkeys(files, "XFAIL"), "b.test": "FAIL"}
    assert "cannot read 'absent'" in project.pylit("--xfail-from=absent").stderr


@pytest.mark.posix("any character in a file's name")
def test_annotations_stand_at_the_line_and_keep_text_as_text(project):
    files = {
        "a.test": "RUN: echo 100%% | FileCheck %s\nCHECK: b",
        "b,\n::error::.test": "\nRUN: false",
        "c.test": "RUN: split-file %s %t\nRUN: echo a | FileCheck %t/checks\n#--- checks\nCHECK: b",
        "d.test": "XFAIL: *\nRUN: true",
    }
    lines = (
        project.lit_suite(files).pylit("--annotations=github", "--order=lexical", "-j1").stdout.splitlines()
    )
    annotations = [line.split("::", 2)[1:] for line in lines if line.startswith("::error file")]
    assert [properties.partition(",title")[0] for properties, _ in annotations] == [
        "error file=a.test,line=2",
        "error file=b%2C%0A%3A%3Aerror%3A%3A.test,line=2",
        "error file=c.test,line=2",
        "error file=d.test",
    ]
    assert annotations[0][1].startswith("CHECK: expected string not found in input%0A")
    assert "100%25" in annotations[0][1]


def steps_of(run):
    return dict(re.findall(r"(?m)^  (input|command): (.*)", run.stdout))


@pytest.mark.parametrize(
    "line",
    [
        "cat %S/data | env WORD='a b' not sh %S/tool 2>&1 | FileCheck %s",
        "env WORD='a b' not sh %S/tool < %S/data > %t\nRUN: FileCheck %s --input-file=%t",
    ],
)
@pytest.mark.posix("sh")
def test_the_tools_command_can_be_pasted(project, line):
    files = {"it's/tool": 'echo "$WORD $SUITE $(cat) ${PWD##*/}"; exit 3', "it's/data": "fed"}
    project.lit_suite(
        {**files, "it's/a.test": f"RUN: {line}\nCHECK: no"}, "config.environment['SUITE'] = '$x'"
    )
    steps = steps_of(project.pylit("--explain"))
    pasted = project.call("sh", "-c", steps["command"])
    assert (pasted.returncode, pasted.stdout) == (3, "a b $x fed it's\n")
    if "|" in line:
        assert (project.root / steps["input"]).read_text() == pasted.stdout


@pytest.mark.posix("sh")
def test_a_simulated_tools_command_can_be_pasted(project):
    project.write({"pylit.yaml": "toolchain: sim", "a.ll": "; RUN: opt -S < %s | FileCheck %s\n; CHECK: no"})
    assert "ModuleID" in project.call("sh", "-c", steps_of(project.pylit("--explain"))["command"]).stdout


@pytest.mark.posix("sh")
def test_the_debugger_runs_the_tool_that_failed_first(project):
    files = {
        "a.test": "RUN: echo fed | env A=1 sh -c 'echo $A $(cat); exit 1' | count 1",
        "b.test": "RUN: false",
    }
    run = project.lit_suite(files).pylit("--debugger=sh -c 'echo under; \"$@\"' sh", "-j1", "--order=lexical")
    assert run.code == 1
    assert run.stdout.endswith("under\n1 fed\n")
    assert "there is no program 'no-such'" in project.pylit("--debugger=no-such").stderr


@pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not installed")
def test_gdb_keeps_its_own_input_and_gives_the_tool_the_tests(project):
    project.lit_suite({"a.test": "RUN: echo fed | sed 's/e/ e e /' | FileCheck %s\nCHECK: no"})
    assert "f e e d\n" in project.pylit("--debugger=gdb -q -nx", input="run\n").stdout


def test_the_manuals_problem_matcher_reads_failures_and_findings(project):
    manual = (project.checkout / "docs/failures.md").read_text()
    pattern = json.loads(re.search(r'(?s)matcher.json"\n(.*?)```', manual)[1])["pattern"]["regexp"]
    project.lit_suite({"a b.test": "RUN: echo x:1: y | FileCheck %s\nCHECK: z\nCHECK-NXET: c"})
    lines = (project.pylit("--explain").stdout + project.pylit("--lint").stdout).splitlines()
    matches = filter(None, (re.match(pattern, line) for line in lines))
    assert [found.groups()[:4] for found in matches] == [
        ("a b.test", "2", None, None),
        ("a b.test", "3", "1", "warning"),
    ]


@pytest.mark.posix("test, sleep and touch")
def test_a_repeated_test_that_is_cut_off_keeps_its_failure(project):
    project.lit_suite({"a.test": "RUN: test ! -e %S/once || sleep 600\nRUN: touch %S/once && false"})
    run = project.pylit("--repeat=2", "--max-time=3", "a.test")
    assert (run.code, run.statuses) == (1, {"a.test": "FAIL"})


def test_a_repeated_test_that_loses_its_worker_keeps_its_first_failure(project):
    config = """
        class Dying(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                if hasattr(Dying, "has_run"):
                    os._exit(3)
                Dying.has_run = True
                return lit.Test.FAIL, "the first failure\\n"
        config.test_format = Dying()
    """
    output = project.lit_suite({"a.test": ""}, config).pylit("--repeat=3").tests["a.test"]["output"]
    assert "the first failure" in output and "exited with status 3" in output


def test_repeat_shows_a_later_run_that_needed_a_retry(project):
    script = "ALLOW_RETRIES: 1\nRUN: echo >> %S/runs\nRUN: not count 2 < %S/runs"
    assert project.lit_suite({"a.test": script}).pylit("--repeat=3").statuses == {"a.test": "FLAKYPASS"}
