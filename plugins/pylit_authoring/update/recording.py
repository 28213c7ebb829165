"""Run a test with a stand-in for FileCheck, to see what each call is given and whether it would pass."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

import pyfilecheck
import pylit
from pylit import TestScript, ToolContext
from pylit_authoring.calls import Call, read_options
from pylit_authoring.diagnostics import dialect_for
from pylit_authoring.diagnostics.verdicts import Verdict, stderr_of, verdict_of
from pylit_authoring.text import decode, encode
from pylit_authoring.update.refusal import NotUpdated

# `not`, a shell or a lack of pipefail may hide a crash, so its traces count too.
_CRASH = re.compile(
    rb"^(?:Stack dump:|PLEASE submit a bug report|Traceback \(most recent call last\):"
    rb"|==\d+==ERROR: \w+Sanitizer|thread '.*' .*panicked at |UNREACHABLE executed)"
    rb"|: Assertion `.*' failed\.|Segmentation fault|\(core dumped\)",
    re.MULTILINE,
)
# The tool never got to its work. Under `not`, that ends as the error would that the test is about.
_MISUSE = re.compile(
    rb"(unknown command line argument|unknown argument|unknown (?:\w+ )?pass(?: name)?(?= ')"
    rb"|cannot find option named|does not refer to a registered pass|unable to get target for"
    rb"|no available targets are compatible|error while loading shared libraries|command not found)"
    rb"|no (such file) or directory",
    re.IGNORECASE,
)
_LINES_SHOWN = 6


class Recorded(NamedTuple):
    options: pyfilecheck.Options
    check_path: str
    checks: bytes
    output: bytes
    passed: bool


class StaleDiagnostics(Exception):
    """A compiler finds fault with the expected diagnostics. Until they are mended, nothing else counts."""

    def __init__(self, verdicts: Sequence[Verdict]) -> None:
        self.verdicts = verdicts


def record(script: TestScript, calls: Sequence[Call], drafts: Mapping[str, bytes]) -> list[Recorded]:
    """Run the test as if each file in `drafts` had that content. No file of the user's is written."""
    with _copy_of_test(script, drafts.get(script.test.getSourcePath())) as copy:
        recorder = _Recorder(drafts, {copy: script.test.getSourcePath()} if copy else {})
        tools = {call.program: recorder for call in calls}
        run = script.run(tools, copy, forgives=lambda stage: checks_diagnostics(stage, script))
        source = drafts.get(script.test.getSourcePath(), script.source)
        verdicts = [
            verdict_of(stage, dialect, stderr_of(stage) + recorder.piped.get(stage, ""), script, source)
            for stage in run.calls
            if not stage.is_negated and (dialect := dialect_for(stage.argv, script))
        ]
    if run.timed_out:
        raise NotUpdated("it timed out when run again")
    if any(x.report and x.call.status for x in verdicts) and not any(_has_crashed(x.call) for x in verdicts):
        raise StaleDiagnostics(verdicts)
    # Each stage counts, since the script's exit code may not tell of them all.
    for stage in run.calls:
        if stage.status:
            ending = "crashed" if stage.status < 0 else f"failed with exit status {stage.status}"
            is_recorder = any(call.program == stage.argv[0] for call in calls)
            command = f"not {stage.argv[0]}" if stage.is_negated else stage.argv[0]
            raise NotUpdated(
                recorder.problem
                if is_recorder and recorder.problem
                else f"'{command}' {ending}{last_words(stage)}"
            )
    if run.exit_code or run.unresolved:
        raise NotUpdated("its RUN lines cannot be run again in the internal shell")
    return recorder.calls


def checks_diagnostics(stage: pylit.Call, script: TestScript) -> bool:
    return not stage.is_negated and dialect_for(stage.argv, script) is not None


def _has_crashed(stage: pylit.Call) -> bool:
    return (stage.status or 0) < 0 or bool(_CRASH.search(encode(stderr_of(stage))))


def last_words(stage: pylit.Call) -> str:
    return "".join(f"\n  {line[:200]}" for line in stage.stderr.text().strip().splitlines()[:_LINES_SHOWN])


def first_failure(calls: Sequence[Recorded]) -> str:
    """Lines that show which check still fails, and on what."""
    call = next(call for call in calls if not call.passed)
    try:
        failure = pyfilecheck.explain(call.options, call.checks, call.output).failures[0]
    except pyfilecheck.CheckSyntaxError as error:
        return f"\n  {error.message}"
    except IndexError:  # The output is empty.
        return ""
    directive, place = failure.directive, failure.found or failure.nearest or failure.search
    line = call.output[place.start - place.column + 1 :].partition(b"\n")[0]
    return f"\n  fails:  {directive.name}: {decode(directive.pattern)[:200]}\n  output: {decode(line[:200])}"


class _Recorder:
    def __init__(self, drafts: Mapping[str, bytes], originals: Mapping[str, str]) -> None:
        self._drafts, self._originals = drafts, originals
        self.calls: list[Recorded] = []
        self.problem = ""
        self.piped: dict[pylit.Call, str] = {}
        """What FileCheck got from each call that sends its errors down the pipe."""

    def __call__(self, context: ToolContext) -> int:
        try:
            self.calls.append(self._record(context))
        except NotUpdated as problem:
            self.problem = str(problem)
        except OSError as error:
            self.problem = f"FileCheck cannot read {error.filename}: {error.strerror}"
        return int(bool(self.problem))

    def _record(self, context: ToolContext) -> Recorded:
        options = read_options(context.argv[1:], context.env, context.cwd)
        if options is None:
            raise NotUpdated(f"FileCheck does not take the arguments '{' '.join(context.argv[1:])}'")
        path = os.path.normpath(context.path(options.check_file))
        path = self._originals.get(path, path)
        checks = self._drafts[path] if path in self._drafts else context.read(options.check_file)
        output = context.read(options.input_file)
        if (writer := context.call and context.call.piped_from) and writer.stderr_joins_stdout:
            self.piped[writer] = decode(output)
        try:
            passed = (
                bool(output or options.allow_empty) and pyfilecheck.explain(options, checks, output).passed
            )
        except pyfilecheck.CheckSyntaxError:  # such as a prefix that has no checks yet
            passed = False
        if not passed and not output.strip():
            raise NotUpdated("a command printed nothing for FileCheck to check")
        if not passed and (crash := _CRASH.search(output)):
            raise NotUpdated(f"the output tells of a crash: {crash[0].decode(errors='replace').strip(': ')}")
        if not passed:
            _require_no_misuse(output, b"\n".join([checks, *map(encode, options.defines)]))
        return Recorded(options, path, checks, output, passed)


def _require_no_misuse(output: bytes, expected: bytes) -> None:
    """A test that is about such an error has it in its checks already."""
    expected = expected.lower()
    for line in output.splitlines():
        if (found := _MISUSE.search(line)) and (found[1] or found[2]).lower() not in expected:
            raise NotUpdated(
                "the output tells of a mistake in a command; if that is meant, check it by hand"
                f"\n  {line[:200].decode(errors='replace')}"
            )


def mirror_root(script: TestScript) -> str:
    """What stands for the suite's folder in a rehearsal."""
    return os.path.join(script.scratch_folder, f"rehearsal-{os.getpid()}")


@contextmanager
def _copy_of_test(script: TestScript, content: bytes | None) -> Iterator[str | None]:
    """A file with this content and the test's name. Links around it lead to what is around the test."""
    if content is None:
        yield None
        return
    real, mirror = script.test.suite.source_root, mirror_root(script)
    try:
        for name in script.test.path_in_suite:
            os.makedirs(mirror, exist_ok=True)
            with suppress(OSError):  # Only a test that includes a file by a relative path needs the links.
                for other in set(os.listdir(real)) - {name}:
                    os.symlink(os.path.join(real, other), os.path.join(mirror, other))
            real, mirror = os.path.join(real, name), os.path.join(mirror, name)
        with open(mirror, "wb") as file:
            file.write(content)
        yield mirror
    finally:
        shutil.rmtree(mirror_root(script), ignore_errors=True)
