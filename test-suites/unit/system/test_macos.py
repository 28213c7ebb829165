"""What pylit does for macOS, as far as another system can show it. Windows spawns its workers too."""

import sys

import pytest

from pylit import system

SPAWNING = """
if sys.platform == "linux":
    import types, pylit.system.posix.workers as workers
    workers.sys = types.SimpleNamespace(platform="darwin", maxsize=sys.maxsize)
    os.fork = None
"""


def test_spawned_workers_give_every_kind_of_result(project):
    expected = {"RUN: echo a | count 1": "PASS", "RUN: false": "FAIL", "REQUIRES: no\nRUN: :": "UNSUPPORTED"}
    files = {f"{number}.test": script for number, script in enumerate(expected)}
    run = project.lit_suite(files, SPAWNING).pylit("-j2")
    assert {script: run.statuses[name] for name, script in files.items()} == expected


def test_the_start_of_a_spawned_worker_is_no_part_of_a_tests_time(project):
    slow = """
        import time
        class SlowToLoad:
            def __reduce__(self):
                return time.sleep, (4,)
    """
    config = (
        SPAWNING + "sys.path.append(os.path.dirname(__file__))\nimport slow\nconfig.x = slow.SlowToLoad()"
    )
    run = project.lit_suite({"a.test": "RUN: :", "slow.py": slow}, config).pylit("--timeout=3")
    assert run.statuses == {"a.test": "PASS"}


def test_what_a_config_defines_reaches_spawned_workers(project):
    config = """
verdict = lambda: lit.Test.XFAIL
class Format(lit.formats.ShTest):
    def execute(self, test, lit_config):
        return verdict(), config.name
config.test_format = Format()
"""
    test = project.lit_suite({"a.test": ""}, SPAWNING + config).pylit().tests["a.test"]
    assert (test["code"], test["output"]) == ("XFAIL", "suite")


def test_a_config_that_cannot_be_pickled_is_an_error_that_says_so(project):
    run = project.lit_suite(
        {"a.test": "RUN: :"}, SPAWNING + "import threading\nconfig.x = threading.Lock()"
    ).pylit()
    assert (run.code, "by pickling" in run.stderr, "lock" in run.stderr) == (2, True, True)


@pytest.mark.posix("bash")
def test_dyld_variables_survive_a_bash_that_loses_them(project):
    bash = '#!/bin/sh\nunset DYLD_LIBRARY_PATH\nexec /bin/bash "$@"'
    config = """
        config.test_format = lit.formats.ShTest(True)
        config.environment["DYLD_LIBRARY_PATH"] = "a b's"
    """
    project.lit_suite({"bin/bash": bash, "a.test": 'RUN: test "$DYLD_LIBRARY_PATH" = "a b\'s"'}, config)
    (project.root / "bin/bash").chmod(0o755)
    assert project.pylit("--path=bin").statuses == {"a.test": "PASS"}


@pytest.mark.posix("user ids")
def test_the_features_are_lits(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("os.getuid", lambda: 501)
    assert system.host_features() == ["system-darwin", "symlinks", "non-root-user"]
