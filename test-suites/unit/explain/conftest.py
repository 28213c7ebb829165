"""`explained`: what the failure view says about one test."""

import pytest


@pytest.fixture
def explained(project):
    def run(text, *flags, status="FAIL", **settings):
        """The view's lines, without their indent and without the commands and the saved input."""
        done = project.write({"a.test": text}).pylit("--explain", *flags, "a.test", **settings)
        assert done.statuses == {"a.test": status}
        view = done.stdout.partition("(1 of 1)\n")[2].partition("  rerun: ")
        assert view[1], done.stdout
        return [
            line[2:] for line in view[0].splitlines() if not line.startswith(("  input: ", "  command: "))
        ]

    return run
