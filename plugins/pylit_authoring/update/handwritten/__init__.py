"""`--update-handwritten`: mend the stale checks that a person wrote, in place, and change nothing else.

For each call of FileCheck, `search` finds the cheapest row of `moves` that makes it pass, and `invariant`
vets the result. Then `placing` edits the file. The main move is `rewording`, which `fitting` works out.
"""

from __future__ import annotations

from collections.abc import Sequence

import pyfilecheck
from pyfilecheck import Directive
from pylit_authoring.update.escaping import Escaper
from pylit_authoring.update.handwritten.mender import mend
from pylit_authoring.update.handwritten.output import Output
from pylit_authoring.update.handwritten.placing import Placer
from pylit_authoring.update.handwritten.spelling import Speller
from pylit_authoring.update.handwritten.steps import Step, Unmendable, quoted
from pylit_authoring.update.recording import Recorded
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.sharing import Prefixes
from pylit_authoring.update.target import Setting, Target, directives_of


def mend_handwritten(target: Target, calls: Sequence[Recorded], setting: Setting) -> None:
    """Edit the target so that the calls pass: the failing ones, and all that share their prefixes."""
    directives = {number: directives_of(call, target.checks) for number, call in enumerate(calls)}
    _require_used_prefixes(calls, {x.prefix for each in directives.values() for x in each})
    variables = {variable.name for each in directives.values() for x in each for variable in x.defines}
    steps: dict[int, list[Step]] = {}
    known: dict[Directive, Step] = {}
    for number, call in enumerate(calls):
        old = directives[number]
        if call.passed:
            steps[number] = [Step.of(directive) for directive in old]
            continue
        skipped_lines = old[0].line - directives_of(call, call.checks)[0].line if old else 0
        output = Output(call.options, call.checks, call.output, setting.styles, skipped_lines)
        escaper = Escaper(setting.prefixes, setting.folders, call.options.strict_whitespace)
        try:
            mended = mend(output, Speller(output, escaper, variables), old, known, setting.selects)
        except Unmendable as problem:
            raise _refusal(problem, [call], target) from None
        except pyfilecheck.CheckSyntaxError as error:  # such as a regex that is over a limit
            raise NotUpdated(f"FileCheck gives up on a check that was tried: {error.message}") from None
        steps[number] = mended.steps
        known |= {step.old: step for step in mended.steps if step.old and not step.is_as_written}
        for warning in mended.warnings:
            setting.warn(warning)
    placer = Placer(target.editor, Prefixes([call.options.active_prefixes for call in calls]), target.lead)
    try:
        placer.place(directives, steps)
    except Unmendable as problem:
        raise _refusal(problem, calls, target) from None
    _require_used_prefixes(calls, placer.used_prefixes)


def _require_used_prefixes(calls: Sequence[Recorded], used: set[str]) -> None:
    for call in calls:
        unused = [prefix for prefix in call.options.active_prefixes if prefix not in used]
        is_allowed = call.options.allow_unused_prefixes and len(unused) < len(call.options.active_prefixes)
        if unused and not is_allowed and (call.options.prefixes or not call.options.implicit_check_not):
            raise NotUpdated(f"the prefix {unused[0]} would have no checks; take it out of the RUN lines")


def _refusal(problem: Unmendable, calls: Sequence[Recorded], target: Target) -> NotUpdated:
    """It starts at the directive where FileCheck fails, since that is the one that the user has seen."""
    culprit, failing = problem.directive, []
    for call in calls:
        lines = dict(zip(directives_of(call, call.checks), directives_of(call, target.checks), strict=True))
        failures = pyfilecheck.explain(call.options, call.checks, call.output).failures
        failing += [lines.get(failure.directive, failure.directive) for failure in failures]
    above = [directive for directive in failing if not directive.implicit and directive.line <= culprit.line]
    first = max(above, key=lambda directive: directive.line, default=failing[0])
    subject = "it" if quoted(first) == quoted(culprit) else quoted(culprit)
    return NotUpdated(f"{quoted(first)} fails, and only a person can mend that: {subject} {problem}")
