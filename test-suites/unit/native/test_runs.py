"""Native preloading in a run of pylit: its flags, and the shells that it serves."""

import time
from contextlib import closing

import pytest

import pylit

# Only a copy has not been through exec, which the kernel notes in a flag of the process.
WHICH = """
#include <stdio.h>
#include <unistd.h>
int main(int argc, char **argv) {
  unsigned flags;
  fscanf(fopen("/proc/self/stat", "r"), "%*d %*s %*s %*d %*d %*d %*d %*d %u", &flags);
  puts(flags & 0x40 ? "copy" : "fresh");
  fflush(stdout);
  if (argc > 2) pause();
  return argc - 1;
}
"""
ON_PATH = 'import os; config.environment["PATH"] += ":" + os.path.dirname(__file__)\n'


@pytest.fixture
def which(project, bench):
    bench.build({"which.c": WHICH}, f"cc -w which.c -o '{project.root}/tool'")
    time.sleep(0.03)  # A file that has only just changed is still being built.
    return project


@pytest.mark.parametrize("bash", [False, True])
def test_each_way_to_call_a_program_is_served(which, bash):
    lines = ["tool", "not tool a", "env A=1 tool", "echo | cat | tool", "cd .. && tool 2>&1 < /dev/null"]
    tests = {f"{n}.test": f"RUN: {line} | grep copy" for n, line in enumerate(lines)}
    config = ON_PATH + f"config.test_format = lit.formats.ShTest({bash}, force_execute_external={bash})"
    run = which.lit_suite(tests, config).pylit("--preload=tool", "--debug", "-j1")
    assert set(run.statuses.values()) == {"PASS"}
    assert "tool is preloaded up to main" in run.stderr and "cannot preload" not in run.stderr


@pytest.mark.parametrize(
    ("flags", "config", "expected"),
    [
        ([], "", "fresh"),
        ([], "config.pylit_preload = ['tool']", "copy"),
        (["--no-preload"], "config.pylit_preload = ['tool']", "fresh"),
        (["--preload=tool"], "config.pylit_no_preload = True", "fresh"),
    ],
)
def test_flags_and_config(which, flags, config, expected):
    run = which.lit_suite({"a.test": f"RUN: tool | grep {expected}"}, ON_PATH + config).pylit(*flags)
    assert run.code == 0 and "preload" not in run.stderr


def test_the_yaml_key(which):
    files = {
        "pylit.yaml": "suffixes: .test\npath: .\npreload: tool\nno_preload: true",
        "a.test": "RUN: tool | grep fresh",
    }
    assert which.write(files).pylit().code == 0
    assert "must be true or false" in which.write({"pylit.yaml": "no_preload: tool"}).pylit().stderr


def test_a_timeout_ends_the_copy_and_keeps_its_output(which):
    tests = {"a.test": "RUN: tool a b", "b.test": "RUN: tool | grep copy"}
    run = which.lit_suite(tests, ON_PATH).pylit("--preload=tool", "--timeout=2", "-j1", "--order=lexical")
    assert list(run.statuses.values()) == ["TIMEOUT", "PASS"]
    assert "copy" in next(iter(run.tests.values()))["output"]
    (which.root / "tool").open("r+b").close()  # It would be busy if anything were left.


def test_a_tool_can_be_overwritten_while_the_worker_is_idle(which):
    which.lit_suite({"a.test": "RUN: tool | grep copy"}, ON_PATH)
    with closing(pylit.Runner(["--preload=tool"])) as runner:
        (test,) = runner.find(str(which.root))
        assert runner.run(str(which.root), test).status == "PASS"
        (which.root / "tool").write_text("#!/bin/sh")
        assert runner.run(str(which.root), test).status == "FAIL"


@pytest.mark.parametrize(
    ("bash", "command"),
    [
        (False, "cat /bin/false > %S/tool"),
        (True, "cat /bin/false > %S/tool"),
        (True, "if true; then cat /bin/false > %S/tool; fi"),
        (True, "for each in 1; do cp /bin/false %S/tool; done"),
    ],
)
def test_a_test_can_overwrite_a_tool(which, bash, command):
    tests = {"a.test": "RUN: tool | grep copy", "b.test": f"RUN: {command}\nRUN: not tool"}
    config = ON_PATH + f"config.test_format = lit.formats.ShTest({bash}, force_execute_external={bash})"
    run = which.lit_suite(tests, config).pylit("--preload=tool", "-j1", "--order=lexical")
    assert list(run.statuses.values()) == ["PASS", "PASS"]


def test_under_pytest_images_end_before_a_test_in_python(which):
    tests = {f"{name}.test": "RUN: tool | grep copy" for name in "ab"}
    which.lit_suite({**tests, "test_build.py": "def test_build(): open('tool', 'wb').close()"}, ON_PATH)
    assert "3 passed" in which.call("pytest", "--pylit-arg=--preload=tool").stdout


def test_the_time_to_make_an_image_is_not_the_tests(which):
    slow_loader = """
        import time
        from pylit.preload.native.loading import Loader
        load = Loader.load
        Loader.load = lambda *arguments: (time.sleep(4), load(*arguments))[1]
    """
    which.lit_suite({"a.test": "RUN: tool | grep copy", "slow.py": slow_loader}, ON_PATH)
    assert which.pylit("--preload=tool", "--plugin=slow.py", "--timeout=3").code == 0


SLOW_START = """
#include <time.h>
__attribute__((constructor)) static void start(void) { while (clock() < CLOCKS_PER_SEC / 50) {} }
"""


@pytest.mark.parametrize(
    ("tests", "calls", "workers", "is_preloaded"),
    [(1, 4, 1, False), (1, 20, 1, True), (8, 1, 1, True), (8, 1, 4, False)],
)
def test_a_worker_makes_no_image_that_its_few_calls_could_not_repay(
    project, bench, tests, calls, workers, is_preloaded
):
    bench.build({"slow.c": WHICH + SLOW_START}, f"cc -w slow.c -o '{project.root}/tool'")
    time.sleep(0.03)
    project.lit_suite({f"{n}.test": "RUN: tool\n" * calls for n in range(tests)}, ON_PATH)
    run = project.pylit(f"-j{workers}", "--debug")
    assert run.code == 0
    assert ("tool is preloaded" in run.stderr) == is_preloaded
