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
