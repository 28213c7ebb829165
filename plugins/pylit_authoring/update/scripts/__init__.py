"""Files that LLVM's scripts marked get the checks that the script would write."""

from __future__ import annotations

from collections.abc import Sequence

from pylit_authoring.text import decode
from pylit_authoring.update.checks import ANYTHING, Check
from pylit_authoring.update.escaping import Escaper
from pylit_authoring.update.recording import Recorded
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.scripts.analysis import Analyze
from pylit_authoring.update.scripts.assembly import Llc
from pylit_authoring.update.scripts.ir import Ir
from pylit_authoring.update.scripts.mc import rewrite_instructions
from pylit_authoring.update.scripts.mir import Mir
from pylit_authoring.update.scripts.mlir import GenerateTestChecks
from pylit_authoring.update.scripts.rewriting import ScriptRewriter
from pylit_authoring.update.scripts.script import Script
from pylit_authoring.update.target import Setting, Target, directives_of

MC = "update_mc_test_checks.py"
SCRIPTS: dict[str, type[Script]] = {
    "update_test_checks.py": Ir,
    "update_cc_test_checks.py": Ir,
    "update_llc_test_checks.py": Llc,
    "update_mir_test_checks.py": Mir,
    "update_analyze_test_checks.py": Analyze,
    "generate-test-checks.py": GenerateTestChecks,
}


def rewrite_as_scripts(target: Target, calls: Sequence[Recorded], setting: Setting) -> bool:
    """Each note's script, with that note's settings, serves the calls whose output it is for.

    Says whether anything changed. What a person wrote in such a file is left as it is.
    """
    escaper = Escaper(setting.prefixes, setting.folders, keeps_blanks=False)
    before, others = target.editor.result(), list(calls)
    for note in target.marker.notes:
        if note.script in SCRIPTS:
            script = SCRIPTS[note.script](note.settings, escaper)
            own = [
                x for x in others if script.recognises(decode(x.output)) and _is_generated(x, target, script)
            ]
            others = [call for call in others if call not in own]
            foreign = {prefix for call in calls if call not in own for prefix in call.options.active_prefixes}
            if own and (setting.anew or not all(call.passed for call in own)):
                ScriptRewriter(script, target, own, setting, foreign).rewrite()
        elif note.script == MC:
            if note.settings.filters or note.settings.filter_out_after:
                raise NotUpdated(f"pylit cannot honour the filters in its UTC_ARGS; run {MC}")
            if not setting.functions:
                rewrite_instructions(target, others, setting, escaper)
        elif setting.anew:
            raise NotUpdated(f"pylit cannot write checks as {note.script} does")
    return target.editor.result() != before


def _is_generated(call: Recorded, target: Target, script: Script) -> bool:
    """A script gives each function a LABEL. A RUN line whose checks have none is a person's."""
    directives = directives_of(call, target.checks)
    if all(Check.of(directive) == ANYTHING for directive in directives):
        return not (call.options.implicit_check_not and call.passed)
    openers = (decode(d.pattern) for d in directives if d.kind == "label" or d.pattern.startswith(b"@"))
    return any(pattern.startswith("@") or script.name_in_label.search(pattern) for pattern in openers)
