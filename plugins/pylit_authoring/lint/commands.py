"""RUN lines that keep FileCheck from doing its work, and calls of it that a plan does not show."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence

from pylit import TestScript, Trace
from pylit_authoring.calls import find_calls, is_filecheck, is_made_by_test, read_options
from pylit_authoring.findings import Finding
from pylit_authoring.text import shown_path

_MENTION = re.compile(r"(?i)(?<![-\w])filecheck(?![/\w]|\.(?!exe))")
_REDIRECTION = re.compile(r">\s*[^\s|&;]+")
_NAMED_PREFIXES = re.compile(r"""-check-prefix(?:es)?[= ]+["']?([-\w,]+)""")
_BRANCHES = re.compile(r"%if .*%\}")


def command_faults(script: TestScript) -> Iterator[Finding]:
    """Raises `ScriptError`."""
    plan = script.plan()
    yield from _unparsed_lines(script, plan)
    for command, calls in plan.lines:
        for call in filter(is_filecheck, calls):
            if not (options := read_options(call.argv[1:], call.env, call.cwd)):
                continue
            has_input = call.piped_from or call.stdin_file or options.input_file != "-"
            if not has_input and re.search(rf"""\|\|\s*["']?{re.escape(call.argv[0])}""", command.text):
                message = "after '||' FileCheck runs only if the command before it fails"
                yield Finding(call.line, 1, "no-filecheck", message, "write '|'")
            if not (call.is_negated or call.may_fail) and _is_lost(options.check_file, script):
                message = f"the check file {shown_path(options.check_file)} cannot be read"
                yield Finding(call.line, 1, "invalid-check", message, "add the file, or mend its name")


def _unparsed_lines(script: TestScript, plan: Trace) -> Iterator[Finding]:
    config = script.test.config
    # A plan has lit's syntax, which is no judge of what is meant for bash.
    if config.test_format.execute_external or config.unsupported:
        return
    for command, calls in plan.lines:
        if command.text.strip() and not calls and all(name != "shell" for _, name in script.features()):
            fix = "close its quotes, and give each '|', '&&' and '>' what must follow it"
            yield Finding(command.line, 1, "invalid-script", "lit's shell cannot parse this command", fix)


def _is_lost(path: str, script: TestScript) -> bool:
    """Whether a check file among the sources cannot be read, and no command could make it."""
    if not path.startswith(os.path.join(script.test.suite.source_root, "")) or re.search(r"[$*?]", path):
        return False
    if is_made_by_test(os.path.normpath(path), script) or os.access(path, os.R_OK):
        return False
    others = (call for call in script.plan().calls if not is_filecheck(call))
    words = (word for call in others for word in (*call.words, *call.written_files))
    return not any(os.path.basename(path) in word for word in words)


def text_of_unseen_calls(script: TestScript) -> str:
    """The RUN lines, if they may call FileCheck by `sh -c`, with unknown flags, or under an `%if`."""
    written = " ".join(text for _, _, text in script.directives)
    expanded = " ".join(command.text for command in script.commands)
    mentions = _MENTION.findall(_REDIRECTION.sub("", expanded))
    if len(mentions) > len(find_calls(script)) or _may_check(_BRANCHES.findall(written), script):
        return f"{written} {expanded}"
    return ""


def named_prefixes(commands: str) -> set[str]:
    return {prefix for names in _NAMED_PREFIXES.findall(commands) for prefix in names.split(",") if prefix}


def _may_check(branches: Sequence[str], script: TestScript) -> bool:
    """Whether they speak of checks, outright or by way of a substitution."""
    substitutions = script.test.config.substitutions if branches else ()
    hints = [name for name, value in substitutions if re.search("(?i)check|%", str(value))]
    hints.append(r"(?i)check|%\{\w")
    return any(re.search(hint, text) for text in branches for hint in hints)
