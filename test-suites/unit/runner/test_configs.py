"""lit configs and custom formats, as existing projects write them."""

import pytest

TESTS = {"a.test": "RUN: true", "sub/b.test": "RUN: false"}
STATUSES = {"a.test": "PASS", "sub/b.test": "FAIL"}


def custom_format(*lines):
    body = "".join(f"        {line}\n" for line in lines)
    head = "class Format(lit.formats.ShTest):\n    def execute(self, test, lit_config):\n"
    return f"{head}{body}config.test_format = Format()\n"


@pytest.mark.parametrize(
    "change",
    [
        "test.config.substitutions.append(('false', 'true'))",
        "test.config.unsupported = True",
        "test.config.available_features.add('first')",
        "self.extra_substitutions.append(('false', 'true'))",
    ],
)
def test_what_a_format_changes_holds_for_one_test(project, change):
    config = custom_format(
        f"if test.path_in_suite == ('a.test',): {change}", "return super().execute(test, lit_config)"
    )
    project.lit_suite({"a.test": "RUN: false\nXFAIL: first", "b.test": "RUN: false\nXFAIL: first"}, config)
    statuses = project.pylit("-j1", "--order=lexical").statuses
    assert statuses["a.test"] != "FAIL"
    assert statuses["b.test"] == "FAIL"


@pytest.mark.parametrize(
    ("answer", "status", "output"),
    [
        ("lit.Test.FAIL, None", "FAIL", ""),
        ("lit.Test.Result(lit.Test.FAIL, b'a\\xff')", "FAIL", "a\ufffd"),
        ("'PASS', ''", "UNRESOLVED", "unexpected result"),
    ],
)
def test_an_odd_result_still_reaches_the_reports(project, answer, status, output):
    run = project.lit_suite({"a.test": ""}, custom_format(f"return {answer}")).pylit(
        "--xunit-xml-output=r.xml"
    )
    assert run.statuses == {"a.test": status}
    assert output in run.tests["a.test"]["output"]


@pytest.mark.parametrize(
    "config",
    [
        "config.toolchain, config.plugins, config.preload = 'gcc', True, 'libasan.so'",
        "assert not any(hasattr(config, name) for name in ('toolchain', 'plugins', 'preload'))",
        "config.helpers = os",
        pytest.param("import threading; config.lock = threading.Lock()", marks=pytest.mark.posix("fork")),
        "import pathlib; config.environment['PATH'] = pathlib.Path(config.environment['PATH'])",
        "config.recursiveExpansionLimit = 0",
        "os.chdir('/')",
    ],
)
def test_settings_that_change_no_verdict(project, config):
    project.lit_suite({**TESTS, "sub/lit.local.cfg": ""}, config)
    assert project.pylit("a.test", "sub").statuses == STATUSES


def test_suffixes_and_excludes_serve_as_lists_and_as_sets(project):
    files = {
        "lit.local.cfg": "config.suffixes.append('.a'); config.excludes = ['x.a']",
        "sub/lit.local.cfg": "config.suffixes = ['.b'] + config.suffixes; config.excludes.add('y.a')",
        "sub/deep/lit.local.cfg": "config.suffixes += ['.c']; config.excludes = 'az.a'",
    }
    names = [
        "x.a",
        "sub/x.a",
        "sub/y.a",
        "sub/z.b",
        "sub/z.c",
        "sub/deep/z.a",
        "sub/deep/az.a",
        "sub/deep/z.c",
    ]
    project.lit_suite(files | dict.fromkeys(names, "RUN: :"))
    assert set(project.pylit().statuses) == {"sub/z.b", "sub/deep/z.a", "sub/deep/z.c"}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("config.environment['JOBS'] = 4", "config.environment['JOBS'] is 4, not a string"),
        ("config.maxIndividualTestTime = '5'", "config.maxIndividualTestTime is '5', not a number"),
        ("config.parallelism_group = lambda test: 1 // 0", "lit.cfg.py:7: config.parallelism_group"),
        ("config.test_format.getTestsInDirectory = lambda *_: {}['key']", "lit.cfg.py:7: config.test_format"),
    ],
)
def test_a_fault_that_shows_after_loading_is_named(project, config, message):
    run = project.lit_suite(TESTS, config).pylit()
    assert run.code == 2
    assert message in run.stderr


@pytest.mark.posix("links, which Wine lacks")
def test_a_link_into_a_suite_runs_under_its_config(project):
    project.lit_suite({"sub/a.test": "REQUIRES: mine\nRUN: false"}, "config.available_features.add('mine')")
    (project.root.parent / "link").symlink_to(project.root / "sub")
    assert project.pylit("../link").statuses == {"sub/a.test": "FAIL"}


def test_a_note_from_the_lit_layer_names_no_line_of_pylit(project):
    config = (
        "import lit.llvm; lit.llvm.LLVMConfig(lit_config, config).add_tool_substitutions(['gone'], 'bin')"
    )
    assert "pylit: note: Did not find gone in bin\n" in project.lit_suite(TESTS, config).pylit().stderr


def test_the_root_of_a_local_config_is_that_copy(project):
    files = {
        "gpu/lit.local.cfg": "config.available_features.add('gpu')",
        "gpu/deep/lit.local.cfg": "config.unsupported = 'gpu' not in config.root.available_features",
        "a/lit.local.cfg": "config.root.unsupported = True; assert config.parent is None",
        **dict.fromkeys(["gpu/deep/a.test", "a/a.test", "other/a.test"], "RUN: false"),
    }
    expected = {"gpu/deep/a.test": "FAIL", "a/a.test": "UNSUPPORTED", "other/a.test": "FAIL"}
    assert project.lit_suite(files).pylit().statuses == expected


def test_a_local_config_changes_only_its_own_copy(project):
    config = "config.flat = config.alias = ['a']; config.nested = [('a', [])]; config.table = {'a': {1}}"
    files = {
        "a/lit.local.cfg": """
            config.flat.append('b'); config.nested[0][1].append(1); config.table['a'].add(2)
            assert config.alias == ['a', 'b']
        """,
        "sub/lit.local.cfg": "c = config; assert (c.flat, c.nested[0][1], c.table['a']) == (['a'], [], {1})",
    }
    assert project.lit_suite(TESTS | files, config).pylit().statuses == STATUSES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("REQUIRES: big-heap", "Missing required feature(s): big-heap"),
        ("UNSUPPORTED: tiny-heap", "does not support the following features and/or targets: tiny-heap"),
        ("XFAIL: *", "excluding XFAIL tests"),
    ],
)
def test_junit_says_why_a_test_was_skipped(project, text, message):
    project.lit_suite({"a.test": f"{text}\nRUN: :"}, "config.available_features.add('tiny-heap')")
    project.pylit("--xunit-xml-output=r.xml", "--exclude-xfail")
    assert f'{message}"/>' in (project.root / "r.xml").read_text()


def test_a_result_code_can_be_defined_again_as_a_failure(project):
    config = 'import lit.Test\nlit.Test.ResultCode("UNSUPPORTED", "Not run", True)'
    run = project.lit_suite({"a.test": "REQUIRES: absent\nRUN: :"}, config).pylit()
    assert (run.code, run.statuses) == (1, {"a.test": "UNSUPPORTED"})
    assert "Not run: 1" in run.stdout
