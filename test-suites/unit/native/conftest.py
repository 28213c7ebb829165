"""`bench`: starts programs through a NativeStarter and afresh, so that a test can compare the two."""

import os
import platform
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from packaging.version import Version

from pylit.system import Launch, spawn

INPUTS = Path(__file__).parent / "Inputs"
OLDEST = Version("2.34")


def build(folder, command):
    subprocess.run(command, shell=True, cwd=folder, check=True)


class Bench:
    def __init__(self, folder, tool):
        self.folder, self.tool = folder, str(tool)
        self.messages = []
        self.starter = None

    def preload(self, *asked, shared_folder=None):
        from pylit.preload.native.starter import NativeStarter

        time.sleep(0.03)  # A file that has only just changed is still being built.
        self.starter = NativeStarter(self.messages.append, shared_folder=shared_folder)
        self.starter.asked = asked
        return self

    def build(self, sources, command):
        for name, text in sources.items():
            (self.folder / name).write_text(text)
        build(self.folder, command)

    def launch(self, *arguments, test=0, env=(), **changes):
        cwd = changes.pop("cwd", str(self.folder))
        env = {"LIT_CURRENT_TESTCASE": f"suite :: {test}", "PWD": cwd, **dict(env)}
        executable = changes.pop("executable", self.tool)
        return Launch(executable, ["tool", *arguments], (0, 1, 2), cwd, env, None, {})._replace(**changes)

    def run(self, launch, afresh=False, stderr=None):
        """The status and the output. `was_copy` then says whether it came from an image."""
        from pylit.system.posix.workers import Fork

        (output, to_output), (errors, to_errors) = os.pipe(), os.pipe()
        with open(os.devnull) as nothing, open(output, "rb") as reader, open(errors):
            launch = launch._replace(streams=(nothing.fileno(), to_output, stderr or to_errors))
            try:
                process = (None if afresh else self.starter.start(launch)) or spawn(launch)
            finally:
                os.close(to_output)
                os.close(to_errors)
            self.was_copy = isinstance(process, Fork)
            text = os.fsdecode(reader.read())
            return process.wait(), text

    def same_as_afresh(self, launch, **settings):
        """Gives the lines that are meant to differ between processes."""
        fresh, ours = self.run(launch, afresh=True, **settings), self.run(launch, **settings)
        stable = [[line for line in text.split("\n") if line[:1] != "!"] for _, text in (fresh, ours)]
        assert (ours[0], stable[1]) == (fresh[0], stable[0])
        return dict(line[1:].split(" ", 1) for line in ours[1].split("\n") if line[:1] == "!")

    def said(self, text):
        return any(text in message for message in self.messages)


@pytest.fixture(scope="session")
def native_tool(tmp_path_factory):
    libc, version = platform.libc_ver()
    if (sys.platform, platform.machine(), libc) != ("linux", "x86_64", "glibc") or Version(version) < OLDEST:
        pytest.skip("native tools are preloaded on x86-64 Linux with glibc 2.34 or newer")
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    folder = tmp_path_factory.mktemp("native")
    build(folder, f"cc -w -fPIC -shared -pthread '{INPUTS}/start.c' -o libstart.so -ldl")
    build(folder, f"cc -w -pthread '{INPUTS}/tool.c' -o tool -L. -lstart -ldl '-Wl,-rpath,$ORIGIN'")
    bench = Bench(folder, folder / "tool").preload("tool")
    bench.run(bench.launch())
    bench.starter.close()
    if bench.said("ptrace is denied"):
        pytest.skip("ptrace is denied")
    return folder / "tool"


@pytest.fixture
def bench(native_tool, tmp_path, monkeypatch):
    from pylit.preload.native import lease

    monkeypatch.setattr(lease, "SHORTEST", 600)  # so that no test depends on the machine's load
    monkeypatch.setattr(lease, "LONGEST", 600)
    bench = Bench(tmp_path, native_tool)
    yield bench
    if bench.starter:
        bench.starter.close()


@pytest.fixture
def own_tool(bench):
    """A copy of the tool and its library, for the test to change."""
    for name in ("tool", "libstart.so"):
        shutil.copy(Path(bench.tool).with_name(name), bench.folder)
    bench.tool = str(bench.folder / "tool")
    return Path(bench.tool)
