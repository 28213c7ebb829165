"""The GoogleTest format, on a real program where GoogleTest is installed."""

import shutil
import subprocess

import pytest

CONFIG = """
    config.test_format = lit.formats.GoogleTest("unit", "Tests")
    config.environment.update(lit_config.params)
"""
SOURCE = r"""
#include <gtest/gtest.h>
#include <unistd.h>
struct Core : testing::Test {
  static void TearDownTestSuite() { EXPECT_FALSE(getenv("UNTIDY")) << "in the tear-down"; }
};
TEST_F(Core, Passes) {}
TEST_F(Core, Fails) { EXPECT_EQ(1, 2) << "\xff"; }
TEST_F(Core, Skips) { GTEST_SKIP(); }
TEST_F(Core, DISABLED_Off) { FAIL(); }
TEST_F(Core, Misbehaves) {
  if (getenv("CRASH")) abort();
  if (getenv("QUIT")) _exit(0);
  if (getenv("HANG")) sleep(100);
  if (getenv("LEAK")) atexit([] { _exit(23); });
}
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("gtest") / "CoreTests"
    command = ["c++", "-xc++", "-", "-o", path, "-lgtest", "-lgtest_main", "-pthread"]
    if (
        not shutil.which("c++")
        or subprocess.run(command, input=SOURCE.encode(), capture_output=True).returncode
    ):
        pytest.skip("GoogleTest is not installed")
    return {"unit/CoreTests": path.read_bytes()}


def test_each_case_is_reported(run, program, tmp_path):
    output = run(CONFIG, program, status=1)
    assert "Failed Tests (1):\n  suite :: unit/CoreTests/Core/Fails\n" in output
    assert "Skipped: 1" in output and "Passed : 2" in output
    assert [path.name for path in (tmp_path / "unit").iterdir()] == ["CoreTests"]


@pytest.mark.parametrize(
    "flags, text",
    [
        (["-DCRASH=1"], "exit: -6"),
        (["-DQUIT=1"], "shard JSON output does not exist"),
        (["-DLEAK=1"], "exit: 23"),
        (
            ["-DHANG=1", "--timeout=1"],
            "[ RUN      ] Core.Misbehaves\n\n--\nexit: -9\n--\nReached timeout of 1 ",
        ),
    ],
)
def test_a_shard_that_ends_badly_fails(run, program, flags, text):
    assert text in run(CONFIG, program, "-DGTEST_FILTER=*Misbehaves", *flags, status=1)


def test_a_timeout_keeps_the_log_when_the_alarm_is_late(run, program):
    late = """
    import pylit.system as system, time
    ring, kill = system.call_time, system.kill_trees
    system.call_time = lambda worker: (time.sleep(0.2), ring(worker))
    system.kill_trees = lambda *pids: (time.sleep(0.4), kill(*pids))
    """
    flags = ["-DGTEST_FILTER=*Misbehaves", "-DHANG=1", "--timeout=1"]
    assert "[ RUN      ] Core.Misbehaves" in run(CONFIG + late, program, *flags, status=1)


@pytest.mark.posix("programs with no suffix")
def test_a_program_that_cannot_list_its_cases_fails(run):
    output = run(CONFIG, {"unit/BrokenTests": "not a program"}, status=1)
    assert "FAIL: suite :: unit/BrokenTests/failed_to_discover_tests_from_gtest" in output


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--filter=Core.Passes", {"Passes": "PASS"}),
        ("--filter=Core/(Pass|Fail) --no-gtest-sharding", {"Passes": "PASS", "Fails": "FAIL"}),
        ("--filter=CoreTests --filter-out=Fails|Misb -DCRASH=1", {"Passes": "PASS"}),
        (
            "--filter-out=Misb -DCRASH=1 --no-gtest-sharding",
            {"Passes": "PASS", "Fails": "FAIL"},
        ),
        ("--filter-out=Fails -DGTEST_FILTER=*Fails:*Passes", {"Passes": "PASS"}),
        ("--filter=Fails --xfail=unit/CoreTests/Core/Fails", {"Fails": "XFAIL"}),
        ("--filter=Passes --xfail=unit/CoreTests/Core/Passes", {"Passes": "XPASS"}),
        (
            "--filter=Pass|Fail --no-gtest-sharding --xfail=unit/CoreTests",
            {"Passes": "PASS", "Fails": "XFAIL"},
        ),
        (
            "--filter=Pass --no-gtest-sharding --xfail=unit/CoreTests",
            {"Passes": "PASS", "CoreTests": "XPASS"},
        ),
        (
            "--filter=Fail|Misb --no-gtest-sharding --xfail=Core/Fails -DLEAK=1",
            {"Fails": "XFAIL", "Misbehaves": "PASS", "CoreTests": "FAIL"},
        ),
    ],
)
def test_one_case_can_be_named(project, program, flags, expected):
    (project.lit_suite(program, CONFIG).root / "unit/CoreTests").chmod(0o755)
    run = project.pylit(*flags.split())
    ran = {name.split("/")[-1]: code for name, code in run.statuses.items() if code != "EXCLUDED"}
    assert ran == expected
    assert run.code == int(not {"FAIL", "XPASS"}.isdisjoint(expected.values()))


def test_a_chosen_case_that_the_program_does_not_run_is_not_lost(run):
    program = """if True:
        import os, sys
        if sys.argv[1:]:
            print("Core/0.  # TypeParam = int", "A/1  # GetParam() = 4", "B", "DISABLED_C", sep="\\n  ")
        else:
            open(os.environ["GTEST_OUTPUT"][5:], "w").write("{}")
    """
    output = run(CONFIG, {"unit/OddTests.py": program}, "--filter-out=Core/0/B", status=1)
    assert "Unresolved Tests (1):\n  suite :: unit/OddTests.py/Core/0/A/1\n" in output


def test_a_filter_does_not_hide_a_failure_outside_the_cases(run):
    program = """if True:
        import json, os, sys
        if sys.argv[1:]:
            print("Core.", "A", "B", sep="\\n  ")
        else:
            cases = [{"name": "A"}, {"name": "", "failures": [{"failure": "in the tear-down"}]}]
            with open(os.environ["GTEST_OUTPUT"][5:], "w") as report:
                json.dump({"testsuites": [{"name": "Core", "testsuite": cases}]}, report)
            sys.exit(1)
    """
    assert "in the tear-down" in run(CONFIG, {"unit/OddTests.py": program}, "--filter-out=Core/B", status=1)


def test_an_expected_failure_does_not_excuse_a_failed_tear_down(run, program):
    flags = ["--no-gtest-sharding", "--xfail=Core/Fails"]
    assert "Expectedly Failed: 1" in run(CONFIG, program, *flags)
    assert "in the tear-down" in run(CONFIG, program, *flags, "-DUNTIDY=1", status=1)


def test_machines_of_different_sizes_share_out_every_case(project, program):
    cores = "import lit.util; lit.util.usable_core_count = lambda: int(lit_config.params['cores'])"
    (project.lit_suite(program, f"{CONFIG}    {cores}").root / "unit/CoreTests").chmod(0o755)
    first = project.pylit("-Dcores=4", "--num-shards=2", "--run-shard=1")
    second = project.pylit("-Dcores=1", "--num-shards=2", "--run-shard=2")
    ran = sorted(name.split("/")[-1] for name in [*first.statuses, *second.statuses])
    assert ran == ["Fails", "Misbehaves", "Passes"]


def test_a_failed_case_is_remembered_when_only_others_have_run_since(project, program):
    (project.lit_suite(program, CONFIG).root / "unit/CoreTests").chmod(0o755)
    assert project.pylit("--no-gtest-sharding").code == 1
    assert project.pylit("--no-gtest-sharding", "--filter=Passes").code == 0
    run = project.pylit("--no-gtest-sharding", "--filter-failed")
    assert [name.split("/")[-1] for name, code in run.statuses.items() if code == "FAIL"] == ["Fails"]
