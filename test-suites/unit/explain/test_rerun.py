"""The rerun command, run by a real shell (bash or cmd), runs that test alone and in the same way."""

import os
import re
import subprocess
import sys

import pytest

from pylit.system import quoted_command

SHELL = None if sys.platform == "win32" else "bash"


def reruns(project, *arguments, **settings):
    return re.findall(r"(?m)^  rerun: (.*)$", project.pylit("--explain", *arguments, **settings).stdout)


def failures_of(project, command):
    settings = {"cwd": project.root, "env": project.env, "capture_output": True, "text": True}
    output = subprocess.run(command, shell=True, executable=SHELL, check=False, **settings).stdout
    assert re.match(r"-- Testing: 1 (of \d+ )?tests", output), output
    return re.findall(r"(?m)^FAIL: (.*) \(1 of 1\)$", output)


def test_flags_that_bear_on_the_verdict_are_kept(project):
    project.write(
        {
            "a.test": "RUN: false",
            "flags": "--path\nmy tools\n--max-failures=9\n",
            "extra.py": """
                import pylit
                @pylit.hookimpl
                def pylit_add_options(parser):
                    parser.add_argument("--level", type=int)
                """,
        }
    )
    flags = "-svj2 -Dx=1 --tool sim @flags --plugin extra.py --level 3 --no-gtest-sharding --filter=a"
    env = {**project.env, "LIT_OPTS": "--param 'y=it is' --shuffle --update-preview"}
    [command] = reruns(project, *flags.split(), "--html-report=page.html", "a.test", env=env)
    assert command.replace('"', "'") == (
        "pylit -D x=1 --toolchain=sim '--path=my tools' --plugin=extra.py --level=3 --no-gtest-sharding"
        " -D 'y=it is' a.test"
    )


@pytest.mark.parametrize("name", ["it's $(a) *.test", "-v.test", "@a.test", "tab\t'\x1b[2J.test"])
@pytest.mark.posix("any character in a file's name")
def test_any_name_and_value_survive_the_shell(project, name):
    config = "config.available_features.add('on' if lit_config.params.get('p') == '\"$a\\n' else 'off')"
    project.lit_suite({name: "REQUIRES: on\nRUN: false", "other.test": "RUN: true"}, config)
    [command] = reruns(project, "-D", 'p="$a\n')
    assert command.isprintable()
    assert failures_of(project, command) == [f"suite :: {name}"]


@pytest.mark.parametrize("exec_root", ["build", "elsewhere"])
def test_a_build_tree_is_named_by_its_site_config(project, exec_root):
    site = f"""
        import lit.formats
        config.name, config.suffixes, config.test_format = "built", [".test"], lit.formats.ShTest()
        config.test_source_root = {str(project.root / "source")!r}
        config.test_exec_root = {str(project.root / exec_root)!r}
        """
    project.write(
        {"build/lit.site.cfg.py": site, "source/deep/a.test": "RUN: false", "source/b.test": "RUN: true"}
    )
    assert reruns(project, "build") == [os.path.normpath("pylit build/deep/a.test")]
    assert failures_of(project, "pylit build/deep/a.test") == ["built :: deep/a.test"]


def test_a_test_that_is_no_file_is_named_by_a_filter(project):
    config = """
        import lit.Test
        class Made(lit.formats.TestFormat):
            def getTestsInDirectory(self, suite, path, lit_config, config):
                return [lit.Test.Test(suite, (*path, name), config) for name in ("a+", "a+b")]
            def execute(self, test, lit_config):
                return lit.Test.FAIL if test.path_in_suite[-1] == "a+" else lit.Test.PASS, ""
        config.test_format = Made()
        """
    [command] = reruns(project.lit_suite({}, config))
    assert failures_of(project, command) == ["suite :: a+"]


@pytest.mark.parametrize("launcher", [("-m", "pylit"), ("launch.py",)])
def test_the_same_launcher_is_used(project, launcher):
    project.write({"a.test": "RUN: false", "launch.py": "import pylit\npylit.main({'built_in': 1})"})
    command = (sys.executable, *launcher)
    assert reruns(project, "a.test", command=command) == [f"{quoted_command(command)} a.test"]


def test_a_part_of_a_googletest_program_is_named_by_the_program(project):
    program = "import sys\nprint('Group.\\n  case')\nsys.exit('--gtest_list_tests' not in sys.argv)"
    project.lit_suite(
        {"unit/SomeTest.py": program}, "config.test_format = lit.formats.GoogleTest('.', 'Test')"
    )
    assert reruns(project) == [os.path.normpath("pylit unit/SomeTest.py")]
    assert len(failures_of(project, "pylit unit/SomeTest.py")) == 1
