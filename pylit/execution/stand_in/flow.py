"""Follows marked output through the pipes and files of a trace, to the commands that read it."""

from __future__ import annotations

import os
import re
from itertools import pairwise

from pyfilecheck.errors import EMPTY_INPUT
from pylit import system
from pylit.calls import Call, RunLine, Trace
from pylit.execution.stand_in import grep
from pylit.execution.stand_in.checks import CONTENTS, doubted_check
from pylit.execution.stand_in.lines import InventedLines
from pylit.execution.stand_in.places import Output
from pylit.inventions import Invention, Marked
from pylit.shell.words import READFILE
from pylit.tools.context import STREAM_NAMES
from pylit.tools.filecheck import Checked

# These name files without looking inside.
_BLIND = {"cd", "chmod", "echo", "export", "ls", "mkdir", "popd", "pushd", "rm", "test", "touch", ":"}
_SUBSTITUTION = re.compile(r"\$\(|`")
_RECURSIVE = re.compile(r"-\w*[rR]\w*|--.*recursive")
_SEPARATORS = re.compile(r"""[\s=@,;|<>'"]+""")


class _Lost(Exception):
    """A command that knows nothing of marks has read marked output."""


def doubt_about(trace: Trace) -> str | None:
    """Why the trace gives no verdict, if it does not."""
    flow = _Flow()
    try:
        for line in trace.lines:
            flow.follow_line(line)
    except _Lost as lost:
        return str(lost)
    # A test that fails on a later line fails whatever the real tool would have made of this one.
    deciding = trace.lines[-1].calls if trace.exit_code else trace.calls
    return next((flow.doubts[call] for call in deciding if call in flow.doubts), None)


class _Flow:
    def __init__(self) -> None:
        self.doubts: dict[Call, str] = {}
        self._held: dict[str | Call, list[Output]] = {}
        """By a file's path, or by the call that writes to a pipe."""

    def follow_line(self, line: RunLine) -> None:
        for call in line.calls:
            self._follow(call)
        if _SUBSTITUTION.search(line.command.text):  # What no pipe took may have become an argument.
            piped = {call.piped_from for call in line.calls}
            for call in line.calls:
                if call in self._held and call not in piped:
                    raise _Lost(_blanket_reason(call, self._held[call][0]))

    def _follow(self, call: Call) -> None:
        unread = self._inputs(call)
        replaced = [path for path in call.written_files if path not in call.appended_files]
        replaced += [word for previous, word in pairwise(call.argv) if _is_output_file(call, previous)]
        for name in replaced:
            self._held.pop(call.path(name), None)
        for attachment in call.attachments:
            if isinstance(attachment, Checked):
                self._check(call, attachment, unread)
        marks = [attachment for attachment in call.attachments if isinstance(attachment, Marked)]
        sources = {mark.source: unread.get(_key(call, mark.source), []) for mark in marks if mark.source}
        for destination, text, inventions, source in marks:
            outputs = [Output(call.name, text, inventions)] if inventions else []
            if source:
                unread.pop(_key(call, source), None)
                outputs += [Output(each.tool, text, each.inventions) for each in sources[source]]
            self._write(call, destination, outputs)
        if unread:
            self._filter(call, [output for outputs in unread.values() for output in outputs])

    def _inputs(self, call: Call) -> dict[str, list[Output]]:
        """The marked output that a call may read, by path or `-`."""
        inputs: dict[str, list[Output]] = {}
        for name in re.findall(READFILE, " ".join(call.words)):
            inputs |= self._files_under(call.path(name))
        if call.name in _BLIND:
            return inputs
        stdin = call.path(call.stdin_file) if call.stdin_file else call.piped_from
        if stdin and stdin in self._held:
            inputs["-"] = self._held[stdin]
        for previous, word in pairwise(call.argv):
            if not _is_output_file(call, previous):
                for name in filter(None, {word, *_SEPARATORS.split(word)}):
                    inputs |= self._files_under(call.path(name))
        for name in _implied_inputs(call):
            inputs |= self._files_under(call.path(name))
        return inputs

    def _files_under(self, path: str) -> dict[str, list[Output]]:
        files = ((name, outputs) for name, outputs in self._held.items() if isinstance(name, str))
        return {name: outputs for name, outputs in files if name == path or name.startswith(path + os.sep)}

    def _write(self, call: Call, name: str, outputs: list[Output]) -> None:
        place = _destination(call, name)
        marked = [output for output in outputs if any(output.stretches_in(output.text))]
        if place and marked and place not in (os.devnull, "/dev/null"):
            self._held[place] = [*self._held.get(place, ()), *marked]

    def _check(self, call: Call, checked: Checked, unread: dict[str, list[Output]]) -> None:
        outcome = checked.outcome
        outputs = unread.pop(_key(call, outcome.options.input_file if outcome.options else "-"), [])
        if outputs and outcome.explanation and (doubt := doubted_check(outcome.explanation, outputs)):
            directive, invention = doubt
            if directive.implicit:
                where = f"RUN at line {call.line}: --implicit-check-not"
            else:
                where = f"{outcome.explanation.options.check_file}:{directive.line}: {directive.name}"
            self.doubts[call] = _reason(f"{where}: {system.as_text(directive.pattern)}", invention, outputs)
        elif outputs and outcome.cause is EMPTY_INPUT and not _are_excerpts(outputs):
            self.doubts[call] = _blanket_reason(call, outputs[0])

    def _filter(self, call: Call, outputs: list[Output]) -> None:
        """The few commands that are known to keep lines as they are, or only to count them."""
        name, arguments = call.name, call.argv[1:]
        has_flags = any(word.startswith("-") and word != "-" for word in arguments)
        if name == "cat" and not has_flags:
            self._write(call, "-", outputs)
        elif name in ("cp", "mv") and not has_flags and not os.path.isdir(call.path(arguments[-1])):
            self._write(call, arguments[-1], outputs)
        elif name == "tee" and not has_flags:
            for destination in ("-", *arguments):
                self._write(call, destination, outputs)
        elif name == "grep" and (search := grep.understood(arguments)):
            selected = [_selected(call, search, output) for output in outputs]
            if not search.only_counts:
                self._write(call, "-", selected)
        elif not ((name == "count" or [name, *arguments] == ["wc", "-l"]) and _are_excerpts(outputs)):
            raise _Lost(_blanket_reason(call, outputs[0]))


def _implied_inputs(call: Call) -> list[str]:
    """Files that a call reaches, though no argument names them as seen from its folder."""
    flags = [word for word in call.argv[1:] if word.startswith("-")]
    operands = [word for word in call.argv[1:] if word not in flags]
    if call.name == "ln" and operands:  # A symbolic link's target counts from where the link lies.
        folders = (operands[-1], os.path.dirname(operands[-1]))
        return [os.path.join(folder, name) for folder in folders for name in operands[:-1]]
    if call.name == "grep" and len(operands) < 2 and any(map(_RECURSIVE.fullmatch, flags)):
        return [os.curdir]
    return []


def _selected(call: Call, search: grep.Search, output: Output) -> Output:
    text = output.text if output.excerpt is None else output.excerpt
    lines = InventedLines(text, [output], search.ignores_case)
    if invention := lines.could_match(search.wordings, 0, len(text), CONTENTS):
        raise _Lost(_reason(_subject(call), invention, [output]))
    return output._replace(excerpt=lines.having(search.wordings))


def _are_excerpts(outputs: list[Output]) -> bool:
    return all(output.excerpt is not None for output in outputs)


def _is_output_file(call: Call, flag: str) -> bool:
    """To a program, `-o` may mean anything, as it does to grep."""
    return flag == "-o" and call.executable is None


def _destination(call: Call, name: str) -> str | Call | None:
    """Where a call's output to `name` lands: in a file, in its pipe, or in the log."""
    stream = 1 if name == "-" else STREAM_NAMES.get(name)
    if stream is None:
        return call.path(name)
    if file := call.stdout_file if stream == 1 else call.stderr_file:
        return call.path(file)
    return call if stream == 1 or call.stderr_joins_stdout else None


def _key(call: Call, name: str) -> str:
    return "-" if name == "-" or STREAM_NAMES.get(name) == 0 else call.path(name)


def _subject(call: Call) -> str:
    return f"RUN at line {call.line}: {' '.join(call.argv)}"


def _blanket_reason(call: Call, output: Output) -> str:
    return _reason(_subject(call), next(output.stretches_in(output.text)).invention, [output], "may rest")


def _reason(subject: str, invention: Invention, outputs: list[Output], verb: str = "rests") -> str:
    tool = next(output.tool for output in outputs if invention in output.inventions)
    return f"{subject}\nThe verdict {verb} on {invention.what}, in which the real {tool} may differ."
