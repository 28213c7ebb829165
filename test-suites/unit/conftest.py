"""`project`: a scratch folder in which a test writes a suite and runs the installed commands on it."""

import importlib
import io
import json
import os
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

import pylit_sim
from pylit import system
from pylit.shell.commands import Commands
from pylit.tools.context import ShellState, ToolContext

LIT_CONFIG = """
import sys, lit.formats
config.name = "suite"
config.suffixes = [".test"]
config.test_format = lit.formats.ShTest()
config.substitutions.append(("%python", f'"{sys.executable}"'))
"""


def pytest_configure(config):
    config.addinivalue_line("markers", "posix(what): the test needs something that Windows lacks")


def pytest_collection_modifyitems(items):
    for item in items:
        if sys.platform == "win32" and (marker := item.get_closest_marker("posix")):
            item.add_marker(pytest.mark.skip(f"it needs {marker.args[0]}"))


@pytest.fixture(scope="session", autouse=True)
def unix_tools(tmp_path_factory):
    """On Windows, put stand-ins for `true`, `grep` and the like on PATH."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.platform == "win32":
            folder = tmp_path_factory.mktemp("unix-tools")
            patch.syspath_prepend(Path(__file__).parent / "Inputs")
            for tool in importlib.import_module("unix_tools").TOOLS:
                call = system.PythonCall("unix_tools", "main", "IS", [tool])
                name, content = system.launcher_file(tool, call, "A stand-in", {})
                (folder / name).write_bytes(content)
            patch.setenv("PATH", str(folder), prepend=os.pathsep)
        yield


class Run(NamedTuple):
    code: int
    stdout: str
    stderr: str
    tests: dict

    @property
    def statuses(self):
        return {name: test["code"] for name, test in self.tests.items()}


class Project:
    def __init__(self, root):
        self.root = root
        self.checkout = Path(__file__).parents[2]
        scripts = sysconfig.get_path("scripts")
        inherited = {
            k: v for k, v in os.environ.items() if not k.startswith(("LIT_", "PYTEST_", "FILECHECK_"))
        }
        self.env = {**inherited, "PATH": scripts + os.pathsep + os.environ["PATH"]}

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return self

    def lit_suite(self, files, config=""):
        return self.write({"lit.cfg.py": LIT_CONFIG + textwrap.dedent(config), **files})

    def call(self, *command, **settings):
        settings = {"cwd": self.root, "env": self.env, "capture_output": True, "timeout": 300, **settings}
        return subprocess.run(command, text=True, errors="replace", check=False, **settings)

    def pylit(self, *arguments, command=("pylit",), **settings):
        """Runs the whole folder unless `arguments` end with a path. No run may show a traceback."""
        self.report.unlink(missing_ok=True)
        paths = () if arguments and (self.root / arguments[-1]).exists() else (".",)
        done = self.call(*command, "-o", self.report, *arguments, *paths, **settings)
        assert "Traceback" not in done.stderr, done.stderr
        return Run(done.returncode, done.stdout, done.stderr, self.reported())

    @property
    def report(self):
        return self.root.parent / "report.json"

    def reported(self):
        tests = json.loads(self.report.read_bytes())["tests"] if self.report.exists() else []
        return {test["name"].partition(" :: ")[2]: test for test in tests}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return Project(tmp_path / "project")


class Outcome(NamedTuple):
    code: int
    stdout: bytes
    stderr: str


@pytest.fixture
def run_tool(tmp_path):
    """Calls a simulated tool in this process."""
    tools = {spec.name: spec for spec in pylit_sim.pylit_tools()}

    def run(command, source):
        argv = command.split()
        data = source if isinstance(source, bytes) else source.encode("latin-1")
        stdout, stderr = io.BytesIO(), io.BytesIO()
        state = ShellState(str(tmp_path), {})
        context = ToolContext(argv, io.BytesIO(data), stdout, stderr, state, Commands({}, []))
        return Outcome(tools[argv[0]].load()(context), stdout.getvalue(), stderr.getvalue().decode("latin-1"))

    return run
