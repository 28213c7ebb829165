"""Finding suites, reading their configs, and choosing tests."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from pylit.suite.plain import create_cache


def test_with_no_config_the_files_with_a_run_line_are_tests(project):
    files = {
        "a.ll": "; RUN: touch %t",
        "sub/b.c": "// RUN: false",
        "notes.txt": "none",
        "Inputs/c.ll": "RUN: :",
    }
    for _ in range(2):
        assert project.write(files).pylit().statuses == {"a.ll": "PASS", "sub/b.c": "FAIL"}
    assert (project.root / ".pylit_cache/Output/a.ll.tmp").exists()
    assert (project.root / ".pylit_cache/.gitignore").read_text() == "*\n"


def test_a_file_that_is_named_is_run_even_with_no_run_line(project):
    assert project.write({"a.ll": "nothing"}).pylit("a.ll").statuses == {"a.ll": "UNRESOLVED"}


def test_a_missing_path_is_an_error_beside_good_ones(project):
    run = project.lit_suite({"a.test": "RUN: :"}).pylit("gone.test", "a.test")
    assert (run.code, run.statuses) == (2, {})
    assert "'gone.test': no such file or directory" in run.stderr


def test_every_yaml_setting(project):
    config = r"""
        name: mine
        suffixes: [.t]
        excludes: [old]
        features: [fast]
        substitutions:
          greet: printf '%%s ' 'a\n'
          "%dir": "%S"
          "%{word}": one
        environment: {MODE: 010}
        path: bin
        timeout: 600
    """
    script = r"""
        REQUIRES: fast
        RUN: greet -greet greet.x x/greet | FileCheck %s
        CHECK: a\n -greet greet.x x/greet
        RUN: test %dir = %S && env | grep -x MODE=010 && own-tool
        REDEFINE: %{word} = two
        RUN: test %{word} = two
    """
    project.write(
        {"pylit.yaml": config, "a.t": script, "old/b.t": "", "c.u": "RUN: false", "bin/own-tool": "#!/bin/sh"}
    )
    (project.write({"bin/own-tool.bat": "@exit 0"}).root / "bin/own-tool").chmod(0o755)
    run = project.pylit("-v")
    assert run.statuses == {"a.t": "PASS"}, run.stdout
    assert "PASS: mine :: a.t" in run.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"name: a\nsufixes: [.t]", "pylit.yaml:2: fatal: unknown key 'sufixes'; did you mean 'suffixes'?"),
        (b"timeout: soon", "pylit.yaml:1: fatal: 'timeout' must be a number of seconds"),
        (b"features: {a: b}", "'features' must be a list"),
        (b"name: a\nname: b", "pylit.yaml:2: fatal: the key 'name' appears twice"),
        (b"substitutions:\n  %a: b", "pylit.yaml:2: fatal: not valid YAML"),
        (b"name: a\n# caf\xe9\n", "pylit.yaml:2: fatal: the file is not UTF-8"),
        ("name:\xa0a\ntimeout: 1".encode(), "no-break space"),
        (b"- a", "must be a mapping"),
        (b"features: " + b"[" * 5000, "nested too deeply"),
        (
            b"plugins: []\ntoolchain: simm",
            "yaml:2: unknown toolchain 'simm'; the toolchains are: native, sim",
        ),
        (b"toolchain: sim\nplugins: [absent]", "pylit.yaml:2: cannot load the plugin 'absent'"),
        (b"name: a\nenvironment: {A=1}", "pylit.yaml:2: fatal: 'A=1' cannot name a variable"),
        (b"xfail: [a.t]", "pylit.yaml:1: fatal: unknown key 'xfail'; the keys are: environment, excludes, "),
        (b"name: a\n---\nname: b", "expected a single document in the stream on line 1, but found another"),
        (
            b"features: [a\nname: b",
            "pylit.yaml:2: fatal: not valid YAML: while parsing a flow sequence on line 1",
        ),
    ],
    ids=range(15),
)
def test_a_bad_yaml_config_names_the_line_and_cause(project, text, message):
    run = project.write({"pylit.yaml": text, "a.t": "RUN: :"}).pylit()
    assert (run.code, run.statuses) == (2, {})
    assert message in run.stderr


@pytest.mark.parametrize(("line", "cause"), [("config.x = nope", "NameError"), ("if", "SyntaxError")])
def test_a_broken_lit_config_names_the_line_and_cause(project, line, cause):
    run = project.write({"lit.cfg.py": f"config.name = 'a'\n{line}\n", "a.test": "RUN: :"}).pylit()
    assert run.code == 2
    assert f"lit.cfg.py:2: {line}\n{cause}" in run.stderr


@pytest.mark.posix("sh")
def test_the_simulator_is_used_only_when_asked_and_is_announced(project):
    project.write({"a.ll": "; RUN: llvm-as %s -o %t", "bin/llvm-as": "#!/bin/sh\nexit 7"})
    (project.root / "bin/llvm-as").chmod(0o755)
    native = project.pylit("-q", "--path=bin")
    assert (native.statuses, "Toolchain" in native.stdout) == ({"a.ll": "FAIL"}, False)
    simulated = project.pylit("-q", "--path=bin", "--toolchain=sim")
    assert simulated.statuses == {"a.ll": "PASS"}
    assert "-- Toolchain: sim (simulated" in simulated.stdout


def test_shards_cover_each_test_once_whatever_the_timings(project):
    project.lit_suite({f"{n}.test": "RUN: false" if n % 2 else "RUN: :" for n in range(9)})
    shards = [project.pylit("--num-shards=3", f"--run-shard={n}").statuses for n in (1, 2, 3)]
    assert sorted(name for shard in shards for name in shard) == [f"{n}.test" for n in range(9)]


def test_a_parallelism_group_runs_one_at_a_time(project):
    files = {f"{n}.test": "RUN: mkdir %S/lock && sleep 0.05 && rm -r %S/lock" for n in range(8)}
    config = "config.parallelism_group = 'alone'\nlit_config.parallelism_groups['alone'] = 1"
    assert project.lit_suite(files, config).pylit("-j4").statuses == dict.fromkeys(files, "PASS")


def test_a_launcher_maps_a_source_config_to_its_site_config(project):
    site = (
        "config.tool = 'true'\nlit_config.load_config(config, os.path.dirname(__file__) + '/../lit.cfg.py')"
    )
    launcher = """
        import os, pylit
        source = os.path.normcase(os.path.realpath("lit.cfg.py"))
        pylit.main({"config_map": {source: os.path.abspath("out/site.py")}})
    """
    files = {"a.test": "RUN: %tool", "out/site.py": site, "launch.py": launcher}
    project.lit_suite(files, "config.substitutions.append(('%tool', config.tool))")
    assert project.pylit(command=("python", "launch.py")).statuses == {"a.test": "PASS"}


@pytest.mark.posix("sh")
def test_linked_launchers_work_from_a_shell_and_overwrite_nothing_else(project):
    project.write({"check": "CHECK: hi", "taken/not": "mine"})
    assert project.call("pylit-tool", "--link", "bin").returncode == 0
    assert sorted(os.listdir(project.root / "bin")) == ["FileCheck", "count", "not", "split-file"]
    assert project.call("sh", "-c", "echo ho | bin/not bin/FileCheck check").returncode == 0
    assert project.call("pylit-tool", "--link", "taken").returncode == 2
    assert (project.root / "taken/not").read_text() == "mine"


@pytest.mark.posix("a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(project):
    project.write({"a.t": "RUN: :"})
    screen, terminal = os.openpty()
    subprocess.run(
        ["pylit", "-s", "."],
        cwd=project.root,
        env={**project.env, "TERM": "xterm"},
        stdout=terminal,
        check=True,
    )
    assert b"0% [" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize(
    "setting", ["suffixes: [.a .b]", "suffixes: [.a, '*.b']", "features: a, b", "excludes: [sub/a.test]"]
)
def test_a_yaml_name_that_could_match_nothing_is_an_error(project, setting):
    run = project.write({"pylit.yaml": f"name: mine\n{setting}", "a.a": "RUN: :"}).pylit()
    assert run.code == 2
    assert "pylit.yaml:2: fatal:" in run.stderr


def test_no_builtin_says_when_it_names_no_tool(project):
    project.lit_suite({"a.test": "RUN: :"})
    assert "--no-builtin filecheck has no effect" in project.pylit("--no-builtin=filecheck").stderr
    assert project.pylit("--no-builtin=FileCheck").stderr == ""


@pytest.mark.posix("a working directory that can be removed")
def test_a_working_directory_that_is_gone_is_an_error(project):
    done = project.call("sh", "-c", "mkdir gone && cd gone && rmdir ../gone && pylit .")
    assert done.returncode == 2
    assert "cannot find the working directory" in done.stderr


@pytest.mark.posix("paths of over 260 characters")
def test_deep_folders(project):
    way = "d/" * 600
    assert project.call("mkdir", "-p", way + "d/" * 201).returncode == 0
    run = project.write({"pylit.yaml": "", f"{way}a.t": "RUN: touch %t"}).pylit()
    assert run.code == 2
    assert "folders are nested more than 800 deep" in run.stderr
    project.call("rm", "-r", way + "d")
    assert project.pylit().statuses == project.pylit(f"{way}a.t").statuses == {f"{way}a.t": "PASS"}
    project.call("rm", "-r", "d", ".pylit_cache")  # Python's own removal recurses.


def test_a_file_that_is_no_test_may_be_named_through_the_build_tree(project):
    site = "config.test_source_root, config.test_exec_root = os.getcwd(), os.path.dirname(__file__)\n"
    site += "lit_config.load_config(config, 'lit.cfg.py')"
    project.lit_suite({"a.test": "RUN: :", "CMakeLists.txt": "", "obj/lit.site.cfg.py": site})
    assert project.call("pylit", "obj/CMakeLists.txt", "obj/a.test").returncode == 0
    assert project.call("pylit", "obj/absent.test", "obj/a.test").returncode == 2


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("@pylit.hookimpl\ndef pylit_tool(): pass", "did you mean 'pylit_tools'?"),
        ("@pylit.hookimpl\ndef pytest_addoption(): pass", "did you mean 'pylit_add_options'?"),
        ("@pylit.hookimpl\ndef pylit_sim_pass(): pass", "did you mean 'pylit_sim_passes'?"),
        ("@pylit.hookimpl\ndef pylt_tools(): pass", "did you mean 'pylit_tools'?"),
        ("def pylit_tools(): pass", "is not marked with @pylit.hookimpl"),
    ],
)
def test_a_hook_that_would_never_be_called_is_an_error(project, code, message):
    project.write(
        {"plugin.py": f"import pylit\n{code}", "pylit.yaml": "plugins: [plugin.py]", "a.t": "RUN: :"}
    )
    run = project.pylit()
    assert run.code == 2
    assert message in run.stderr


def run_with_plugin(project, code):
    project.lit_suite({"plugin.py": f"import sys, pylit\n{code}", "a.test": "RUN: false"})
    return project.pylit("--plugin=plugin.py")


@pytest.mark.parametrize(
    ("hook", "message"),
    [
        ("pylit_add_options(): 1 / 0", "plugin.py:3: def pylit_add_options(): 1 / 0\nZeroDivisionError"),
        ("pylit_adjust_options(): 1 / 0", "the hook pylit_adjust_options failed"),
        ("pylit_config_keys(): return 'key'", "pylit_config_keys must return a list, not one str"),
        ("pylit_tools(): yield 1 / 0", "plugin.py:3: def pylit_tools"),
        ("pylit_tools(): return pylit.ToolSpec('a', print)", "must return a list, not one ToolSpec"),
        ("pylit_tools(): return [print]", "must return pylit.ToolSpec objects, not <built-in"),
        ("pylit_reporters(): return pylit.Reporter()", "must return a list, not one Reporter"),
        ("pylit_take_over(): 1 / 0", "the hook pylit_take_over failed"),
        ("pylit_take_over(): return False", "must return an exit code or None, not False"),
        ("pylit_tools(): pass\nnope", "plugin.py:4: nope\nNameError"),
        ("pylit_tools(): pass\nsys.exit(0)", "it calls sys.exit when it is imported"),
    ],
    ids=range(11),
)
def test_a_faulty_plugin_is_an_error_of_the_run(project, hook, message):
    run = run_with_plugin(project, f"@pylit.hookimpl\ndef {hook}")
    assert (run.code, run.statuses) == (2, {})
    assert message in run.stderr
    assert "pluggy" not in run.stderr and "importlib" not in run.stderr


@pytest.mark.parametrize("step", ["start", "test_finished", "finish"])
@pytest.mark.parametrize("fault", ["1 / 0", "sys.exit(0)"])
def test_a_faulty_reporter_hides_no_failure(project, step, fault):
    code = f"class Mine(pylit.Reporter):\n def {step}(self, *_): {fault}\n"
    run = run_with_plugin(project, code + "pylit_reporters = pylit.hookimpl(lambda: [Mine()])")
    assert (run.code, run.statuses) == (2, {"a.test": "FAIL"})
    assert "plugin.py:3: error: Mine cannot report" in run.stderr


def test_an_error_of_a_plugin_that_takes_over_fails_the_run(project):
    code = "pylit_take_over = pylit.hookimpl(lambda lit_config: lit_config.error('no database') or 0)"
    assert run_with_plugin(project, code).code == 2


def test_a_hook_that_gives_no_result_is_named(project):
    run = run_with_plugin(project, "pylit_finish_test = pylit.hookimpl(lambda: True)")
    assert run.statuses == {"a.test": "UNRESOLVED"}
    assert "pylit_finish_test must return a pylit.Result or None" in run.tests["a.test"]["output"]


def test_a_bad_toolchain_is_traced_to_its_suite(project):
    config = "config.pylit_toolchain = 'simm'"
    project.write({"a/pylit.yaml": "toolchain: sim", "b/lit.cfg": config, "a/t": "RUN: :", "b/t": "RUN: :"})
    assert f"suite in {project.root / 'b'}: unknown toolchain" in project.pylit("a", "b/t").stderr
    assert "pylit.yaml" not in project.pylit("--toolchain=simm", "a").stderr


def test_excludes_without_brackets_are_pointed_out(project):
    run = project.write({"pylit.yaml": "name: a\nexcludes: old, new", "old/a.test": "RUN: :"}).pylit()
    assert "pylit.yaml:2: warning: 'old, new' is one name; for several, write a list" in run.stderr


def test_a_plugin_may_invent_hooks(project):
    code = """
        from pylit import hookimpl
        pylit_own_hooks = hookimpl(lambda: ["pylit_tool"])
        pylit_tool = hookimpl(lambda: [])
        pylit_shout_words = hookimpl(lambda: [])
    """
    assert project.write({"plugin.py": code, "a.t": "RUN: :"}).pylit("--plugin=plugin.py").code == 0


def test_yaml_text_reaches_commands_in_any_locale(project):
    config = "name: Goë\nenvironment: {WHO: Zoë}\nsubstitutions: {'%café': thé}"
    project.write({"pylit.yaml": config, "a.t": "RUN: printenv WHO | grep Zoë\nRUN: test %café = thé"})
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert project.pylit(env=project.env | ascii_locale).statuses == {"a.t": "PASS"}


def test_runs_that_start_together_can_all_create_the_cache(tmp_path):
    caches = [tmp_path / str(number) / ".pylit_cache" for number in range(50)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(create_cache, [str(cache) for cache in caches for _ in range(8)]))
    assert {(cache / ".gitignore").read_text() for cache in caches} == {"*\n"}


@pytest.mark.parametrize(("folders", "warns"), [("missing", True), ("[debug, build]", False)])
def test_a_path_that_leads_nowhere_is_pointed_out(project, folders, warns):
    project.write({"pylit.yaml": f"name: a\npath: {folders}", "a.test": "RUN: :", "build/tool": ""})
    run = project.pylit()
    assert run.statuses == {"a.test": "PASS"}
    assert ("pylit.yaml:2: warning: there is no folder" in run.stderr) == warns
