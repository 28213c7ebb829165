"""What fails under the `pylit` command must not be green under pytest."""

import pytest

BASE = {"pytest.ini": "[pytest]", "a/test_ok.py": "def test_ok(): pass"}
YAML, FAILS = "suffixes: [.t]", "RUN: false"
CONFIG = "import lit.formats\nconfig.suffixes = ['.t']\nconfig.test_format = lit.formats.ShTest()\n"


def summary(project, *arguments):
    return project.call("pytest", "-q", "-pno:hypothesispytest", *arguments).stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        ({"t/lit.cfg.py": CONFIG, "t/dist/x.t": FAILS}, ["--ignore-glob=*.cfg.py"]),
        ({"t/my.cfg.py": CONFIG, "t/x.t": FAILS}, ["--pylit-arg=--config-prefix=my"]),
        ({"build/t/pylit.yaml": YAML, "build/t/x.t": FAILS}, [".", "build"]),
        ({"build/t/pylit.yaml": YAML, "build/t/x.t": FAILS}, [".", "build/t", "build/t/x.t"]),
        ({"build/x.t": FAILS}, ["-o", "pylit_paths=build"]),
    ],
)
def test_a_test_that_the_walk_does_not_meet_runs(project, files, arguments):
    if "." in arguments and pytest.version_tuple < (9,):
        pytest.skip("pytest 8 loses or repeats overlapping paths by itself")
    assert summary(project.write(BASE | files), *arguments).startswith("1 failed, 1 passed")


def test_a_missing_folder_in_pylit_paths_is_an_error(project):
    assert summary(project.write(BASE), "-o", "pylit_paths=typo/t").startswith("1 error")
    assert summary(project, "-o", "pylit_paths=typo/t", "a").startswith("1 passed")


@pytest.mark.posix("symlinks")
def test_links(project):
    project.write(BASE | {"t/pylit.yaml": YAML, "t/sub/x.t": FAILS})
    (project.root / "a/folder").symlink_to("../t/sub")
    (project.root / "a/file.t").symlink_to("../t/sub/x.t")
    if pytest.version_tuple >= (9,):
        assert summary(project, "a", "a/folder").startswith("1 failed, 1 passed")
    assert summary(project, "a/file.t").startswith("1 failed")


@pytest.mark.posix("symlinks")
def test_a_config_that_is_a_broken_link_is_an_error(project):
    (project.write(BASE | {"t/x.t": FAILS}).root / "t/lit.cfg").symlink_to("gone")
    assert summary(project).startswith("1 error")


@pytest.mark.parametrize(
    ("files", "change", "outcome"),
    [
        ({"t/a.t": "RUN: :", "t/x.t": FAILS}, {"t/pylit.yaml": "nope: 1"}, "1 error"),
        ({"t/x[0].t": FAILS}, {}, "1 failed"),
        pytest.param({"t/x::y.t": FAILS}, {}, "1 failed", marks=pytest.mark.posix("a colon in a name")),
        (
            {
                "t/build/pylit.yaml": YAML,
                "t/build/x.t": FAILS,
                "t/dist/pylit.yaml": YAML,
                "t/dist/x.t": "RUN: :",
            },
            {},
            "1 failed",
        ),
    ],
)
def test_last_failed_forgets_no_failure(project, files, change, outcome):
    project.write(BASE | {"t/pylit.yaml": YAML, "a/test_ok.py": "def test_ok(): assert False"} | files)
    assert summary(project).startswith("2 failed")
    assert outcome in summary(project.write(BASE | change), "--lf")


SPLITTING_FORMAT = """
class Format(lit.formats.ShTest):
    @staticmethod
    def post_process_shard_results(selected, found):
        for test in selected:
            test.result.code = lit.Test.FAIL
        return selected, found
config.test_format = Format()
"""


@pytest.mark.parametrize(
    "config", ["config.parallelism_group = lambda test: lit_config.error('no')", SPLITTING_FORMAT]
)
def test_what_the_command_finds_at_the_end_of_a_run(project, config):
    project.lit_suite({"a.test": "RUN: :"}, config)
    assert project.pylit().code != 0
    assert summary(project).startswith("1 failed")


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        ({"t/lit.cfg.py": CONFIG}, []),
        ({"t/pylit.yaml": YAML}, ["a", "t", "--lf"]),
        ({}, ["-o", "pylit_paths=t"]),
    ],
)
def test_a_suite_with_no_tests_is_an_error(project, files, arguments):
    done = project.write(BASE | files | {"t/x.txt": "text"}).call("pytest", *arguments)
    assert (done.returncode, "the suite in 't' contains no tests" in done.stdout) == (2, True), done.stdout


def test_a_suite_with_no_tests_fails_under_xdist(project):
    done = project.write(BASE | {"t/pylit.yaml": YAML}).call("pytest", "-n2")
    assert (done.returncode, "the suite in 't' contains no tests" in done.stdout) == (1, True), done.stdout


def test_an_empty_suite_beside_another_is_a_warning(project):
    project.write(BASE | {"t/pylit.yaml": YAML, "u/pylit.yaml": YAML, "u/x.t": "RUN: :"})
    assert project.pylit("t", "u").code == 0
    assert summary(project).startswith("2 passed, 1 warning")
    assert summary(project, "-Werror").startswith("1 error")


def test_python_tests_in_a_suites_folder_can_run_alone(project):
    assert summary(project.write(BASE | {"pylit.yaml": YAML}), "a").startswith("1 passed in")


def test_namesakes_outside_the_rootdir_are_told_apart(project):
    project.write(BASE | {"t/pylit.yaml": YAML, "t/x.t": "RUN: :", "u/pylit.yaml": YAML, "u/x.t": FAILS})
    assert summary(project, "--rootdir=a", "-n1", "--dist=loadfile", "t", "u").startswith(
        "1 failed, 1 passed"
    )


def test_last_failed_runs_a_test_outside_the_rootdir(project):
    project.write(
        BASE | {"a/test_ok.py": "def test_ok(): assert False", "t/pylit.yaml": YAML, "t/x.t": FAILS}
    )
    assert summary(project, "--rootdir=a", "a", "t").startswith("2 failed")
    assert summary(project.write(BASE), "--rootdir=a", "a", "t", "--lf").startswith("1 failed, 1 passed")


@pytest.mark.skipif(pytest.version_tuple < (9,), reason="pytest 8 loses or repeats overlapping paths")
def test_builds_that_their_source_excludes_run_if_they_are_named(project):
    config = "config.excludes = ['debug', 'release']; config.substitutions.append(('%tool', ':'))"
    project.lit_suite({"a.test": "RUN: %tool"}, config)
    for build, tool in {"debug": "true", "release": "false"}.items():
        site = f"""
            lit_config.load_config(config, "lit.cfg.py")
            config.test_source_root = {str(project.root)!r}
            config.substitutions.insert(0, ("%tool", "{tool}"))
        """
        project.write({f"{build}/lit.site.cfg.py": site})
    assert summary(project, ".", "debug", "release").startswith("1 failed, 2 passed")


OWN_COLLECTOR = """
import pytest
class Failing(pytest.Item):
    def runtest(self): assert False
class File(pytest.File):
    def collect(self): yield Failing.from_parent(self, name="style")
def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".t": return File.from_parent(parent, path=file_path)
"""


def test_another_plugins_test_of_the_same_file_runs(project):
    project.write({"conftest.py": OWN_COLLECTOR, "pylit.yaml": YAML, "x.t": "RUN: :"})
    assert summary(project).startswith("1 failed, 1 passed")
