"""The `lit` package that configs import, in both of lit's generations."""

import pytest

TRUE = {"a.t": "RUN: true"}


def test_it_wins_over_a_lit_that_a_launcher_has_imported(project):
    launcher = "import lit, pylit\npylit.main()"
    project.lit_suite(
        {"lit.py": "", "launch.py": launcher, "a.test": "RUN: :"}, "assert not hasattr(lit, 'nothing')"
    )
    assert project.pylit(command=("python", "launch.py")).statuses == {"a.test": "PASS"}


@pytest.mark.posix("sh")
def test_its_formats_reach_workers_that_are_spawned_and_not_forked(project):
    launcher = "import os, pylit\nif __name__ == '__main__':\n    del os.fork\n    pylit.main()"
    files = {"launch.py": launcher, "a.test": "RUN: echo | count 1", "sub/b.test": "#!/bin/sh\nexit 1"}
    project.lit_suite({**files, "sub/lit.local.cfg": "config.test_format = lit.formats.ExecutableTest()"})
    (project.root / "sub/b.test").chmod(0o755)
    assert project.pylit(command=("python", "launch.py")).statuses == {"a.test": "PASS", "sub/b.test": "FAIL"}


def test_a_plain_config_imports_only_what_it_names(run):
    config = "print(sorted(name for name in sys.modules if name.partition('.')[0] == 'lit'))"
    assert "['lit', 'lit.TestingConfig', 'lit.formats']" in run(config, TRUE)


def test_a_configs_annotations_are_evaluated(run):
    config = """
        from dataclasses import dataclass, fields
        from typing import ClassVar

        @dataclass
        class Device:
            count: ClassVar[int] = 0
            name: str

        assert [(field.name, field.type) for field in fields(Device)] == [("name", str)]
    """
    run(config, TRUE)


def test_a_config_that_postpones_annotations_may_define_a_dataclass(run):
    local = "from __future__ import annotations\nimport dataclasses\n"
    local += "@dataclasses.dataclass\nclass Device:\n    name: str\n"
    local += "config.substitutions.append(('%device', Device('gpu').name))"
    run("", {"lit.local.cfg": local, "a.t": "RUN: echo %device | grep gpu"})


@pytest.mark.posix("bash")
def test_names_that_lit_23_dropped(run):
    config = """
        lit_config.maxIndividualTestTime = 30
        config.test_format = lit.formats.ShTest(True)
        lit.util.mkdir_p(os.path.join(os.path.dirname(__file__), "made", "here"))
        config.substitutions.append(("%word", lit.util.to_string(b"text")))
        assert lit.BooleanExpression.BooleanExpression.evaluate("linux && a", {"a"}, "x86_64-linux-gnu")
    """
    assert "PASS" in run(config, {"a.t": "RUN: x=%word; test $x = text -a -d %T -a -d %S/made/here"})


@pytest.mark.posix("bash")
def test_a_script_outcome_unpacks_into_four_names_or_five(run):
    config = """
        class StandIn:
            isWindows, maxIndividualTestTime = False, 0

        class Probe(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                own = lit.LitConfig.LitConfig(progname="lit", path=[], quiet=False, order="smart", params={})
                run = lit.TestRunner.executeScriptInternal
                out, err, code, timeout = run(test, own, "", ["seq 50000"], ".", debug=False)
                assert len(out.split()) == 50000
                out, err, code, timeout, update = run(test, StandIn(), "", ["false"], ".")
                assert (code, timeout) == (1, None)
                script = ["seq 500000", "exit 7"]
                out, err, code, timeout = lit.TestRunner.executeScript(test, lit_config, "", script, None)
                assert len(out.split()) == 500000
                return lit.Test.PASS, f"status {code}"

        config.test_format = Probe()
    """
    assert "status 7" in run(config, TRUE)


def test_a_custom_format_keeps_paths_as_one_word(run):
    config = """
        class Stepwise(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                runner = lit.TestRunner
                folder, base = runner.getTempPaths(test)
                substitutions = runner.getDefaultSubstitutions(test, folder, base)
                script = runner.applySubstitutions(runner.parseIntegratedTestScript(test), substitutions)
                return runner._runShTest(test, lit_config, False, script, base)

        config.test_format = Stepwise()
    """
    assert "PASS" in run(config, {"a b;false;.t": "RUN: cat %s > %t && diff %s %t"})


def test_a_line_that_does_not_parse_has_no_outcome(run):
    config = """
        class Careless(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                lit.TestRunner.executeScriptInternal(test, lit_config, "", ["echo 'open"], ".")
                return lit.Test.PASS, ""

        config.test_format = Careless()
    """
    assert "shell parser error" in run(config, TRUE, status=1)


def test_parsing_a_command_line(run):
    config = """
        from lit.ShUtil import Command, Pipeline, Seq, ShParser
        assert ShParser("a 'b c' 2>&1 | d && e").parse() == Seq(
            Pipeline([Command(["a", "b c"], [((">&", 2), "1")]), Command(["d"], [])]),
            "&&",
            Pipeline([Command(["e"], [])]),
        )
    """
    run(config, TRUE)


@pytest.mark.posix("sh")
def test_a_cached_command_runs_once(run, tmp_path):
    config = """
        for _ in range(2):
            assert lit_config.run_command_cached("echo x | tee -a calls", shell=True) == b"x\\n"
        assert lit_config.run_command_cached(["false"], allow_failure=True) is None
        lit_config.run_command_cached(["false"])
    """
    assert "fatal: Failed to run ['false']" in run(config, TRUE, status=2)
    assert (tmp_path / "calls").read_text() == "x\n"


def test_a_patch_of_the_runner_is_an_error_that_names_its_line(run):
    config = "import lit.TestRunner\nlit.TestRunner.getDefaultSubstitutions = lambda *_: []"
    output = run(config, TRUE, status=2)
    assert "lit.cfg:6: " in output
    assert "would not call a replacement for lit.TestRunner.getDefaultSubstitutions" in output


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("lit.Test.Test", "type('Strict', (lit.Test.Test,), {})"),
        ("lit.Test.Result", "type('Strict', (lit.Test.Result,), {})"),
        ("lit.BooleanExpression.BooleanExpression", "object"),
        ("lit.BooleanExpression.BooleanExpression.evaluate", "staticmethod(lambda *_: True)"),
        ("lit.TestRunner.IntegratedTestKeywordParser._handleCommand", "classmethod(print)"),
        ("lit.TestRunner.CommandDirective.needs_continuation", "lambda self: False"),
        ("lit.ShUtil.ShParser.parse", "lambda self: None"),
        ("lit.util.which", "lambda *_: None"),
        ("lit.util.executeCommand", "lambda *_, **__: ('', '', 1)"),
    ],
)
def test_a_patch_that_no_test_would_see_is_an_error(run, name, value):
    output = run(f"{name} = {value}", TRUE, status=2)
    assert "lit.cfg:5: " in output
    assert f"would not call a replacement for {'.'.join(name.split('.')[-2:])};" in output.replace("lit.", "")


def test_a_config_may_patch_its_own_subclass_and_add_names(run):
    config = """
        class Lenient(lit.BooleanExpression.BooleanExpression):
            pass
        Lenient.parseAll = lambda self: True
        lit.Test.Lenient = lit.util.Lenient = Lenient
        config.unsupported = lit.Test.Lenient("absent", ()).parseAll()
    """
    assert "UNSUPPORTED: " in run(config, TRUE)


def test_modules_that_refuse_patches_can_go_to_a_spawned_worker(run):
    config = """
        import pickle
        for module in (lit.Test, lit.TestRunner, lit.util):
            assert pickle.loads(pickle.dumps(module)) is module
    """
    assert "PASS: " in run(config, TRUE)


@pytest.mark.posix("workers that are forked")
def test_a_patched_method_of_test_is_called(run):
    config = "lit.Test.Test.isExpectedToFail = lambda self: False"
    assert "\nFAIL: " in run(config, {"a.t": "RUN: false\nXFAIL: *"}, status=1)


@pytest.mark.posix("workers that are forked")
def test_a_patched_format_changes_the_config_of_one_test_only(run):
    config = """
        usual = lit.formats.ShTest.execute
        def execute(self, test, lit_config):
            test.config.substitutions.append(("%name", test.path_in_suite[-1]))
            return usual(self, test, lit_config)
        lit.formats.ShTest.execute = execute
    """
    run(config, {name: f"RUN: test %name = {name}" for name in ("a.t", "b.t")})


def test_a_format_changes_the_suites_config_for_one_test_only(run):
    config = """
        class Format(lit.formats.ShTest):
            def execute(self, test, lit_config):
                test.suite.config.available_features.add(test.path_in_suite[-1])
                return super().execute(test, lit_config)
        config.test_format = Format()
    """
    files = {
        "a/lit.local.cfg": "",
        "a/first.t": "RUN: false",
        "own.t": "REQUIRES: own.t\nRUN: false",
        "the-last.t": "UNSUPPORTED: first.t, own.t\nRUN: false",
    }
    assert "Failed: 3" in run(config, files, "--order=lexical", status=1)


def test_a_star_import_gives_every_format(run):
    config = """
        from lit.formats import *
        assert GoogleTest is lit.formats.GoogleTest
        config.test_format = ExecutableTest()
        config.unsupported = True
    """
    assert "UNSUPPORTED: " in run(config, TRUE)


def test_names_that_one_module_takes_from_another_are_the_same_as_in_lit(run):
    config = """
        assert lit.TestRunner.Test is lit.discovery.Test is lit.Test
        assert lit.discovery.LitConfig is lit.LitConfig
    """
    assert "PASS: " in run(config, TRUE)


@pytest.mark.parametrize("value", ["None", "22", "b'text'", "['-O2']"])
def test_a_substitution_that_is_not_text_is_named_by_the_test_that_uses_it(run, value):
    output = run(f"config.substitutions.append(('%unset', {value}))", {"a.t": "RUN: echo %unset"}, status=1)
    assert "UNRESOLVED: " in output
    assert f"cannot substitute {value} for '%unset': it is not a string" in output
    assert "Traceback" not in output
