"""Suites with no config, or with one that is misnamed, and what they take for a test."""

import pytest

from pylit.suite.sniffing import kind_of

SKIPPED_WITHOUT_CONFIG = "REQUIRES: x86\nRUN: false"

TESTS = {
    "a.test": "It checks this:\n  RUN: true",
    "a.ll": "; NOTE: generated\n;RUN:true",
    "a.c": "int x; // RUN: true",
    "block.c": "/*\n * RUN: true\n */",
    "a.f": "C RUN: true",
    "a.f90": "! RUN: true",
    "a.s": "@ RUN: true",
    "a.rs": "//@ RUN: true",
    "a.hs": "-- RUN: true",
    "a.bat": "REM RUN: true",
    "a.xml": "<!-- RUN: true -->",
    "a.yaml": "## It checks this.\n# RUN: true",
    "a.py": "# RUN: true",
    "a.txt": "# It checks this.\nREQUIRES: x\nRUN: true",
    "readme-parser.txt": "# RUN: true",
    "input.txt": "some input\n\nRUN: true",
    "bare": "RUN: true",
    "bom.t": "\ufeffRUN: true\r\n",
    "cr.t": "; a\r; RUN: true\r",
    "late.t": "// licence\n" * 372 + "// RUN: true",
    "later.t": "// licence\n" * 10_000 + "// RUN: true",
}
OTHERS = {
    "README": "RUN: true",
    "guide.md": "```\n// RUN: true\n```",
    "guide.RST": ".. code::\n\n  ; RUN: true",
    "guide.txt": "Write this:\n\n    RUN: true",
    "guide": "# usage\n\t// RUN: true",
    "inline.txt": "A line such as RUN: true is a command.",
    **dict.fromkeys(["a.t~", "a.t.bak", "a.t.orig", "#a.t#", "a.t.in", "a.expected", "a.tar"], "RUN: true"),
    "ci.yml": "env:\n  DRY_RUN: true\n  RUN: true\n  # NO-RUN: true",
    "keys.t": "DRY_RUN: true",
    "a.json": '{"RUN: true": 1}',
    "generate.py": 'print("; RUN: true")\nclass A:\n    RUN: int',
    "label.c": "switch (x) { case RUN: break; }\nRUN:\n  return;",
    "quoted.c": "// Lines such as `// RUN: true` run.",
    "Makefile": "RUN: all",
    "lit.local.cfg": "# RUN: true",
    "output.out": "# RUN: at line 1\n; RUN: true",
    "program": "\x7fELF\0\nRUN: true",
}


@pytest.mark.parametrize("name", [*TESTS, *OTHERS])
def test_what_is_taken_for_a_test(tmp_path, name):
    (tmp_path / name).write_bytes((TESTS | OTHERS)[name].encode())
    for is_named in (False, True):
        assert kind_of(name, str(tmp_path / name), is_named) == ("test" if name in TESTS else "other")


def test_an_example_is_not_run_even_if_a_glob_names_it(project):
    project.write(
        {"README.md": "    RUN: rm %S/data", "data": "", "a.t": "RUN: :", "ci.yml": "DRY_RUN: true"}
    )
    assert project.pylit().statuses == project.pylit("README.md", "ci.yml", "a.t").statuses == {"a.t": "PASS"}
    assert project.pylit("ci.yml").code == 2
    assert (project.root / "data").exists()


def test_what_may_be_a_test_or_an_example_is_neither_run_nor_lost(project):
    project.write({"a.txt": "Write this:\nRUN: touch %S/ran"})
    assert project.pylit().statuses == {"a.txt": "UNRESOLVED"}
    assert not (project.root / "ran").exists()
    assert project.write({"pylit.yaml": "suffixes: [.txt]"}).pylit().statuses == {"a.txt": "PASS"}


def test_suffixes_overrule_the_guess(project):
    project.write(
        {"sub/lit.local.cfg": "config.suffixes = ['.md']", "sub/a.md": "RUN: :", "sub/b.t": "RUN: :"}
    )
    assert project.pylit().statuses == {"sub/a.md": "PASS"}


@pytest.mark.parametrize("config", [{}, {"pylit.yaml": "suffixes: [.t]"}])
@pytest.mark.posix("links, which Wine lacks")
def test_what_cannot_be_read_as_text_is_reported(project, config):
    encodings = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]
    files = {f"{name}.t": "// RUN: true\n".encode(name) for name in encodings}
    files["appended.t"] = b"RUN: true\n" + "RUN: false\n".encode("utf-16-le")
    project.write({**config, **files, "nul.t": b"// a\0b\n" + b"// licence\n" * 400 + b"RUN: false\n"})
    (project.root / "dangling.t").symlink_to("nowhere")
    (project.root / "loop.t").symlink_to("loop.t")
    run = project.pylit()
    assert run.statuses == {**dict.fromkeys([*files, "dangling.t", "loop.t"], "UNRESOLVED"), "nul.t": "FAIL"}
    assert all("UTF-16" in run.tests[name]["output"] for name in files)
    assert project.pylit("dangling.t", "nul.t").statuses == {"dangling.t": "UNRESOLVED", "nul.t": "FAIL"}


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("lit.site.cfg.py.in", "s"),
        ("lit.cfg.in", "s/sub/a.t"),
        ("pylit.yml", "s"),
        (".pylit.yaml", "."),
        ("lit.config.py", "s/sub"),
    ],
)
def test_a_misnamed_config_is_an_error(project, name, path):
    run = project.write({f"s/{name}": "", "s/sub/a.t": "RUN: true"}).pylit(path)
    assert (run.code, run.statuses) == (2, {})
    assert f"{name}' is not read as a config" in run.stderr


def test_a_lit_suite_may_hold_templates_but_no_misnamed_yaml(project):
    assert project.lit_suite({"sub/lit.site.cfg.py.in": "", "sub/a.test": "RUN: :"}).pylit().code == 0
    assert project.write({"sub/pylit.yml": ""}).pylit().code == project.pylit("sub/a.test").code == 2


@pytest.mark.posix("links, which Wine lacks")
def test_a_config_that_is_a_broken_link_is_an_error(project):
    (project.write({"a.t": "RUN: :"}).root / "lit.cfg.py").symlink_to("nowhere")
    assert "unable to load config file" in project.pylit().stderr


def test_local_configs_hold_however_a_test_is_named(project):
    project.write(
        {"lit.local.cfg": "config.available_features.add('x86')", "sub/a.t": SKIPPED_WITHOUT_CONFIG}
    )
    for path in (".", "sub", "sub/a.t"):
        assert project.pylit(path).statuses == {"sub/a.t": "FAIL"}


def test_only_a_config_can_drop_a_run_line(project):
    files = {"a.t": "RUN: %if x86 %{ false %}", "b.t": "RUN: %if system-zos %{ false %}"}
    assert project.write(files).pylit().statuses == {"a.t": "UNRESOLVED", "b.t": "PASS"}
    assert project.write({"pylit.yaml": ""}).pylit().statuses == {"a.t": "PASS", "b.t": "PASS"}


def test_only_a_config_can_excuse_a_failure(project):
    conditions = {"a.t": "!x86", "b.t": "!x86, !system-zos", "c.t": "*", "d.t": "x86"}
    project.write({name: f"XFAIL: {condition}\nRUN: false" for name, condition in conditions.items()})
    assert project.pylit().statuses == {"a.t": "UNRESOLVED", "b.t": "XFAIL", "c.t": "XFAIL", "d.t": "FAIL"}
    assert project.write({"pylit.yaml": ""}).pylit().statuses["a.t"] == "XFAIL"


def test_only_a_config_can_say_that_a_feature_is_missing(project):
    unknown = {"a.t": SKIPPED_WITHOUT_CONFIG, "b.t": "UNSUPPORTED: !x86\nRUN: false", "sub/c.t": "RUN: false"}
    local = "config.unsupported = 'x86' not in config.available_features"
    project.write(
        {**unknown, "sub/lit.local.cfg": local, "system.t": "REQUIRES: system-zos, x86\nRUN: false"}
    )
    run = project.pylit()
    assert run.statuses == {**dict.fromkeys(unknown, "UNRESOLVED"), "system.t": "UNSUPPORTED"}
    assert "add an empty pylit.yaml" in run.tests["a.t"]["output"]
    assert set(project.write({"pylit.yaml": ""}).pylit().statuses.values()) == {"UNSUPPORTED"}


@pytest.mark.parametrize("path", [".", "a/own", "a/own/a.t"])
def test_a_yaml_suite_inside_a_lit_suite_has_what_lit_would_give_it(project, path):
    files = {
        "a/lit.local.cfg": "config.available_features.add('local'); config.environment['MODE'] = 'outer'",
        "a/own/pylit.yaml": "features: [own]",
        "a/own/a.t": "REQUIRES: x86, local, own\nRUN: %check MODE | grep outer",
    }
    config = "config.available_features.add('x86'); config.substitutions.append(('%check', 'printenv'))"
    assert project.lit_suite(files, config).pylit(path).statuses == {"a.t": "PASS"}


def test_a_yaml_suite_that_the_lit_suite_excludes_stands_alone(project):
    files = {"Inputs/own/pylit.yaml": "", "Inputs/own/a.t": SKIPPED_WITHOUT_CONFIG}
    project.lit_suite(files, "config.available_features.add('x86'); config.excludes = ['Inputs']")
    assert project.pylit("Inputs/own").statuses == {"a.t": "UNSUPPORTED"}
