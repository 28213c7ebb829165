"""What the commands of the pipeline that failed did, in a sentence each."""

from __future__ import annotations

import os
import signal
from collections.abc import Sequence

from pylit.report.failure.model import Finding, Row
from pylit.report.failure.text import brief, excerpt
from pylit.shell.outcome import ScriptRun
from pylit.shell.stage import Stage

NEGATIONS = frozenset({"not", "!"})
_READER_GONE = -13
_INPUT_DUMP = "\n\nInput file: "  # FileCheck's messages end here.


def of_pipeline(stages: Sequence[Stage], place: str, piped: str = "") -> list[Finding]:
    """Those that failed. `piped` is what they wrote into the pipe, for one that has nothing else to show."""
    # Those after one that ran out of time were only waiting for it.
    waiting = [stage for stage in stages if stage.timed_out][1:]
    failed = [stage for stage in stages if stage.status and stage not in waiting]
    # A writer whose reader has failed is only a victim.
    guilty = [stage for stage in failed if stage.status != _READER_GONE] or failed
    return [Finding(place, _ending(stage), output_of(stage) or excerpt("output", piped)) for stage in guilty]


def of_silence(writer: Stage | None, input_file: str, place: str) -> Finding:
    """FileCheck's input was empty."""
    if writer is None:
        source = "its input" if input_file == "-" else f"its input, {brief(input_file)},"
        return Finding(place, f"FileCheck had nothing to check: {source} is empty")
    rows = output_of(writer)
    notes = ["It did write to stderr, which FileCheck sees only after `2>&1`."] if writer.stderr.size else []
    return Finding(place, f"{name_of(writer)} printed nothing for FileCheck to check", rows, notes)


def of_script(run: ScriptRun, place: str) -> Finding:
    """For a script that bash ran, or that the internal shell could not start."""
    # What follows the last line of bash's trace is the output of the command that failed.
    _, traced, rest = run.stderr.rpartition("\n+ ")
    messages = rest.partition("\n")[2] if traced else run.stderr
    rows = excerpt("stderr", messages.partition(_INPUT_DUMP)[0]) or excerpt("stdout", run.stdout)
    if run.timed_out:
        return Finding(place, "the test ran out of time", rows)
    ending = "could not be run to a verdict" if run.unresolved else f"exited with status {run.exit_code}"
    return Finding(place, f"the script {ending}", rows)


def output_of(stage: Stage) -> list[Row]:
    redirected = "\n".join(
        line[4:] for line in stage.redirected_output.split("\n") if line.startswith("# | ")
    )
    return (
        excerpt("stderr", stage.stderr.text().partition(_INPUT_DUMP)[0])
        or excerpt("stdout", stage.stdout.text())
        or excerpt("output", redirected)
    )


def name_of(stage: Stage) -> str:
    """The program, with the `not` before it. Variables that `env` sets are left out."""
    words = []
    for word in stage.argv:
        if word in NEGATIONS or word == "--crash":
            words.append(word)
        elif word != "env" and "=" not in word and not word.startswith("-"):
            words.append(os.path.basename(word))
            break
    return f"`{brief(' '.join(words or stage.argv[:1]), 80)}`"


def _ending(stage: Stage) -> str:
    name, status = name_of(stage), stage.status or 0
    if stage.timed_out:
        return f"{name} was still running when the test ran out of time"
    if status < 0:
        known = {each.value: each.name for each in signal.Signals}
        return f"{name} crashed ({known.get(-status, f'signal {-status}')})"
    if status == 1 and name.startswith("`not --crash "):
        return f"{name} failed: the command was expected to crash, and did not"
    if status == 1 and name.startswith(("`not ", "`! ")):
        return f"{name} failed: the command succeeded or crashed, and should have done neither"
    return f"{name} could not be run" if status == 127 else f"{name} exited with status {status}"
