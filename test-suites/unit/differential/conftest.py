"""Run the same small suite under lit and under pylit, and compare all that a user sees."""

import difflib
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, version

import pytest

LAUNCHERS = {"lit": "from lit.main import main", "pylit": "from pylit import main"}

CONFIG = """\
import lit.formats
config.name = "suite"
config.suffixes = [".t"]
config.test_format = lit.formats.ShTest()
config.available_features.add("present")
"""

# What differs from run to run, and the place in the runner's own code that a diagnostic comes from.
NOISE = [
    (r"\d+\.\d+(e-\d+)?(?![\d%])", "N"),
    (r'"(pid|ts|dur)": \d+', r'"\1": N'),
    (r'"start_time": "[^"]*"', '"start_time": N'),
    (r"(?m)^lit: (?!/\S*/suite/lit\.cfg:)/[^:\n]+\.py:\d+: ", "lit: "),
    (r"(?m)^\[.*\) :: .*\n", ""),
    (r"WARNING: --incremental is deprecated.*\n", ""),
    (r"(?<=profraw;) +", " "),
    (r'(?<=Unsupported configuration): [^"]*', ""),  # pylit adds the reason
    (r"(?ms)^Attempt \d failed:$.*?^\*{20}\n", ""),  # pylit adds why a flaky test failed
    (r"json:\S+", "json:FILE"),
]


def has_lit():
    try:
        return version("lit").startswith("23.")
    except PackageNotFoundError:
        return False


class Comparison:
    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "suite"

    def __call__(self, files, *commands, config="", env=None, outputs=()):
        """Asserts that both runners agree, and returns what they showed."""
        files = {"lit.cfg": CONFIG + config, **files}
        expected, actual = (self.observe(name, files, commands, env or {}, outputs) for name in LAUNCHERS)
        difference = difflib.unified_diff(expected.split("\n"), actual.split("\n"), *LAUNCHERS, lineterm="")
        if actual != expected:
            pytest.fail("\n".join(difference), pytrace=False)
        assert "Traceback" not in actual
        return actual

    def observe(self, runner, files, commands, env, outputs):
        shutil.rmtree(self.root, ignore_errors=True)
        for name, text in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            path.chmod(0o755)
        launcher = self.folder / "lit"
        launcher.write_text(f"{LAUNCHERS[runner]}\nif __name__ == '__main__':\n    main()\n")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("LIT_")}
        inherited["PATH"] = os.defpath
        seen = ""
        for command in commands:
            run = subprocess.run(
                [sys.executable, launcher, "-j1", "--order=lexical", *command.split()],
                cwd=self.root,
                env=inherited | env,
                capture_output=True,
                text=True,
                timeout=120,
            )
            seen += f"{run.stdout}\n[stderr]\n{run.stderr}\n[exit {run.returncode}]\n"
        for name in outputs:
            seen += f"[{name}]\n" + (path.read_text() if (path := self.root / name).exists() else "absent\n")
        for pattern, replacement in NOISE:
            seen = re.sub(pattern, replacement, seen)
        return seen


@pytest.fixture
def compare(tmp_path):
    if not has_lit():
        pytest.skip("lit 23 is not installed")
    return Comparison(tmp_path)
