import subprocess
import sys
from textwrap import dedent

import pytest

HEAD = """\
import lit.formats
config.name = "suite"
config.suffixes = [".t"]
config.test_format = lit.formats.ShTest()
"""


@pytest.fixture
def run(tmp_path):
    """Write a suite with a lit config, run pylit on it, and give all that it printed."""

    def run(config, files, *flags, status=0):
        for name, text in {"lit.cfg": HEAD + dedent(config), **files}.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
            path.chmod(0o755)
        command = [sys.executable, "-m", "pylit", "-a", "-j1", *flags, "."]
        done = subprocess.run(
            command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    return run
