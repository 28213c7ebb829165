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
