"""`suite`: tests whose "tool" is `cat` of a file, so that a test of the updater can choose the output."""

import re
import textwrap
from typing import NamedTuple

import pytest


class Outcome(NamedTuple):
    status: str
    text: str
    report: str


class Suite:
    def __init__(self, project):
        self.project = project.write({"pylit.yaml": "suffixes: [.test]\n"})

    def add(self, name, test, *outputs):
        """In `test`, `TOOL1` prints the first of the outputs, and so on."""
        test = test if isinstance(test, bytes) else textwrap.dedent(test).encode()
        self.project.write({f"{name}.test": re.sub(rb"TOOL(\d)", rb"cat %s.\1", test)})
        self.prints(name, *outputs)

    def prints(self, name, *outputs):
        self.project.write({f"{name}.test.{n}": output for n, output in enumerate(outputs, 1)})

    def read(self, name):
        return re.sub(rb"cat %s\.(\d)", rb"TOOL\1", (self.project.root / f"{name}.test").read_bytes())

    def run(self, *flags):
        run = self.project.pylit("-j1", *flags)
        parts = re.split(r"(?m)^[A-Z]+: .* :: (.*)\.test \(.*\)\n", run.stdout)
        reports = dict(zip(parts[1::2], parts[2::2], strict=True))
        names = {name.removesuffix(".test"): status for name, status in run.statuses.items()}
        return {
            name: Outcome(status, self.read(name).decode(errors="replace"), reports[name])
            for name, status in names.items()
        }

    def update(self, *flags):
        return self.run("--update-tests", *flags)


@pytest.fixture
def suite(project):
    return Suite(project)
