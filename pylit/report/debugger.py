"""`--debugger`: when the run is over, run the tool that failed first under another command."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Sequence

from pylit import system
from pylit.report import console
from pylit.report.failure.model import Culprit
from pylit.report.failure.text import printable
from pylit.report.failure.view import diagnosis_of
from pylit.reporter import Reporter
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test


class Debugger(Reporter):
    wants_inputs = True

    def __init__(self, command: Sequence[str], lit_config: LitConfig) -> None:
        program = shutil.which(command[0])
        if program is None:
            lit_config.stop(f"--debugger: there is no program {command[0]!r}")
        self._command = [os.path.abspath(program), *command[1:]]
        self._lit_config = lit_config
        self._first_failure: Test | None = None

    def test_finished(self, test: Test) -> None:
        if self._first_failure is None and test.isFailure():
            self._first_failure = test

    def finish(self, selected: Sequence[Test], discovered: Sequence[Test], elapsed: float) -> None:
        test = self._first_failure
        if test is None or test.result is None:
            return
        name, culprit = printable(test.getFullName()), diagnosis_of(test.result).culprit
        if culprit is None:
            self._lit_config.report("warning", f"--debugger: no one command is to blame for {name}")
            return
        console.write(f"\n-- Debugging {name} --\n{culprit.command}\n")
        with tempfile.TemporaryDirectory(prefix="pylit-debug-") as folder:
            stdin_file = culprit.stdin_file
            try:
                if culprit.feed:
                    with open(stdin_file := os.path.join(folder, "stdin"), "wb") as fed:
                        subprocess.run(
                            culprit.feed, shell=True, stdin=subprocess.DEVNULL, stdout=fed, check=False
                        )
                self._debug(culprit, stdin_file)
            except OSError as error:
                self._lit_config.report("error", f"--debugger: {error}")

    def _debug(self, culprit: Culprit, stdin_file: str | None) -> None:
        """gdb and lldb keep the terminal as their input, and are told of the tool's."""
        name, command = system.program_name(self._command[0]), list(self._command)
        if "gdb" in name:
            if stdin_file:
                command[1:1] = ["-ex", f"set args {shlex.join(culprit.argv[1:])} < {shlex.quote(stdin_file)}"]
            command, stdin_file = [*command, *({"--args"} - set(command))], None
        elif "lldb" in name:
            if stdin_file:
                command[1:1] = ["-o", f"settings set target.input-path {stdin_file}"]
            command, stdin_file = [*command, *({"--"} - set(command))], None
        with open(stdin_file or 0, "rb", closefd=bool(stdin_file)) as stdin:
            subprocess.run(
                [*command, *culprit.argv], cwd=culprit.cwd, env=culprit.env, stdin=stdin, check=False
            )
