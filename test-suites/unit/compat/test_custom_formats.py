"""Formats that put the steps of `lit.TestRunner` together in their own way."""

import pytest

TRUE = {"a.t": "RUN: true"}


@pytest.mark.parametrize(
    "call",
    [
        "_runShTest(test, lit_config, False, [], base)",
        "_runShTest(test, lit_config, True, [], base)",
        "executeScript(test, lit_config, base, [], folder)",
        "executeScriptInternal(test, lit_config, base, [], folder)",
    ],
)
def test_a_script_with_no_commands_does_not_pass(run, call):
    config = f"""
        class Filtering(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                folder, base = lit.TestRunner.getTempPaths(test)
                lit.TestRunner.{call}
                return lit.Test.PASS, ""

        config.test_format = Filtering()
    """
    output = run(config, TRUE, status=1)
    assert "UNRESOLVED: " in output
    assert "a script with no commands" in output


def test_a_config_may_add_to_the_lists_that_it_gave_to_shtest(run):
    config = """
        substitutions, preamble = [], []
        config.test_format = lit.formats.ShTest(False, substitutions, preamble)
        substitutions.append(("%check", "echo late"))
        preamble.append("%check && false")
    """
    assert "# | late" in run(config, TRUE, status=1)


STEPWISE = """
    class Stepwise(lit.formats.FileBasedTest):
        added = []

        def execute(self, test, lit_config):
            runner = lit.TestRunner
            folder, base = runner.getTempPaths(test)
            substitutions = runner.getDefaultSubstitutions(test, folder, base) + self.added
            script = self.substitute(runner.parseIntegratedTestScript(test), substitutions)
            return runner._runShTest(test, lit_config, False, script, base)

        def substitute(self, script, substitutions):
            return lit.TestRunner.applySubstitutions(script, substitutions, recursion_limit=5)
"""


@pytest.mark.parametrize("format", ["lit.formats.ShTest()", "Stepwise()"])
def test_a_pattern_finds_a_blank_before_the_command_and_not_the_start_of_a_line(run, format):
    config = f"""
    config.test_format, config.recursiveExpansionLimit = {format}, 5
    config.substitutions += [(" echo ", " false "), ("%say", "echo"), ("^ *false", "true")]
    """
    files = {"tight.t": "RUN:echo x", "later-round.t": "RUN: %say x", "anchored.t": "RUN: false"}
    assert "Failed: 3" in run(STEPWISE + config, files, status=1)


def test_a_formats_own_names_win_over_the_temp_folder(run):
    config = """
    Stepwise.added = [("%TOOL", "echo"), ("%{/T:real}", "own")]
    config.test_format = Stepwise()
    """
    run(STEPWISE + config, {"a.t": "RUN: %TOOL %{/T:real} %T | grep '^own .*Output$'"})


def test_a_define_lasts_from_one_call_of_apply_substitutions_to_the_next(run):
    config = """
    class LineByLine(Stepwise):
        def substitute(self, script, substitutions):
            return [text for line in script for text in Stepwise.substitute(self, [line], substitutions)]

    config.test_format = LineByLine()
    """
    test = "DEFINE: %{tool} = true\nRUN: %{tool}\nREDEFINE: %{tool} = false\nRUN: not %{tool}"
    run(STEPWISE + config, {"a.t": test})


def test_a_formats_own_keyword_keeps_the_blanks_at_the_end_of_its_line(run):
    config = """
        from lit.TestRunner import IntegratedTestKeywordParser, ParserKind, parseIntegratedTestScript

        class Expecting(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                parser = IntegratedTestKeywordParser("OUTPUT:", ParserKind.CUSTOM, lambda _, text, __: text)
                script = parseIntegratedTestScript(test, [parser])
                return lit.Test.PASS, f"{parser.getValue()!r} in {len(script)} command"

        config.test_format = Expecting()
    """
    test = b"RUN: echo \\ \r\nRUN: a\r\nOUTPUT:a \t\r\nEND. \r\nRUN: b"
    assert r"'a \t' in 1 command" in run(config, {"a.t": test})


def test_a_probe_gets_a_programs_output_with_plain_newlines(run):
    config = r"""
        class Probe(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                script = [f'"{sys.executable}" "{test.getSourcePath()}"']
                outcome = lit.TestRunner.executeScriptInternal(test, lit_config, "", script, ".", debug=False)
                assert outcome[:3] == ("a\nb\n", "c\n", 0), outcome
                return lit.Test.PASS, ""

        config.test_format = Probe()
    """
    program = r"import sys; sys.stdout.buffer.write(b'a\r\nb\r'); sys.stderr.buffer.write(b'c\r\n')"
    assert "PASS: " in run(config, {"a.t": program})


@pytest.mark.parametrize("flag", ["--filter=a.t", "--filter-out=other", "--xfail=other.t"])
def test_a_format_may_keep_its_own_cases_on_a_test(run, flag):
    config = """
        class Listing(lit.formats.FileBasedTest):
            def getTestsForPath(self, *arguments):
                for test in super().getTestsForPath(*arguments):
                    test.cases = ["first", "second"]
                    yield test

            def execute(self, test, lit_config):
                return lit.Test.FAIL, "+".join(test.cases)

        config.test_format = Listing()
    """
    assert "first+second" in run(config, TRUE, flag, status=1)


@pytest.mark.parametrize("preserves", [False, True])
def test_a_format_has_the_temporary_folder_of_its_tests(run, monkeypatch, tmp_path_factory, preserves):
    names, outer = ("TMPDIR", "TMP", "TEMP", "TEMPDIR"), str(tmp_path_factory.mktemp("outer"))
    for name in names:
        monkeypatch.setenv(name, outer)
    monkeypatch.delenv("LIT_PRESERVES_TMP", raising=False)
    if preserves:
        monkeypatch.setenv("LIT_PRESERVES_TMP", "1")
    config = f"""
        class Looking(lit.formats.FileBasedTest):
            def execute(self, test, lit_config):
                (folder,) = set(map(os.environ.get, {names})) | {{test.config.environment["TMPDIR"]}}
                return lit.Test.PASS, "preserved: " + str(folder == {outer!r})

        config.test_format = Looking()
    """
    assert f"preserved: {preserves}" in run(config, TRUE)
