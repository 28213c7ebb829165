"""Report files stay well-formed on any bytes, names and numbers."""

import json
import os
from xml.etree import ElementTree

import pytest

CONFIG = r"""
    class Hostile(lit.formats.FileBasedTest):
        def execute(self, test, lit_config):
            result = lit.Test.Result(lit.Test.FAIL, os.fsdecode(bytes(range(256))) + "]]\0>\uffff\ud800")
            result.addMetric("ratio", lit.Test.RealMetricValue(float("nan")))
            return result

    config.test_format = Hostile()
"""


def reject(constant):
    raise ValueError(constant)


@pytest.mark.posix("names that Windows forbids")
def test_reports_are_well_formed(run, tmp_path):
    name = os.fsdecode(b"<&\"'\x01\n\xff.t")
    flags = ["-ojson", "--xunit-xml-output=xml", "--resultdb-output=db", "--time-trace-output=trace"]
    run(CONFIG, {name: ""}, *flags, status=1)
    for report in ("json", "db", "trace"):
        data = json.loads((tmp_path / report).read_bytes(), parse_constant=reject)
        assert "\\n\ufffd.t".encode() in json.dumps(data, ensure_ascii=False).encode()
    case = ElementTree.parse(tmp_path / "xml").find("testsuite/testcase")
    assert case.get("name") == "<&\"'\ufffd\n\ufffd.t"
    assert "]]>" in case.findtext("failure")


def test_a_format_may_give_an_empty_path_or_a_list(project):
    config = """
        class Folders(lit.formats.TestFormat):
            def getTestsInDirectory(self, suite, path, lit_config, config):
                yield lit.Test.Test(suite, list(path) or path, config)

            def execute(self, test, lit_config):
                return lit.Test.FAIL, "why"

        config.test_format = Folders()
    """
    assert project.lit_suite({"sub/file": ""}, config).pylit("--xunit-xml-output=r.xml", ".").code == 1
    cases = ElementTree.parse(project.root / "r.xml").iter("testcase")
    assert [case.get("name") for case in cases] == ["suite", "sub"]
