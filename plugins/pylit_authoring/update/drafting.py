"""From one recording of a test to new contents for its check files."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from pylit import SplitPart, TestScript, call_hook, split_parts
from pylit_authoring.calls import Call, in_place, is_made_by_test, part_named
from pylit_authoring.diagnostics.verdicts import Verdict
from pylit_authoring.neighbours import other_users
from pylit_authoring.text import BOM, decode, shown_path
from pylit_authoring.update.compiler_styles import STYLES
from pylit_authoring.update.editing import Editor, comment_lead
from pylit_authoring.update.expected import mend_expected
from pylit_authoring.update.handwritten import mend_handwritten
from pylit_authoring.update.marker import NOTE, Marker
from pylit_authoring.update.recording import Recorded, mirror_root
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.rewriting import Rewriter
from pylit_authoring.update.scripts import rewrite_as_scripts
from pylit_authoring.update.target import Setting, Target, directives_of

_OPENING = re.compile(r"\W*(?!RUN:)([A-Za-z][-\w]*)( *:)?")


class Drafter:
    def __init__(self, script: TestScript, warn: Callable[[str], None]) -> None:
        self._script, self._warn = script, warn
        self._path = script.test.getSourcePath()
        self.originals = {self._path: read(self._path)}
        """Each file as it was found."""
        self._was_blank = False

    def draft(self, calls: Sequence[Recorded], drafts: Mapping[str, bytes]) -> dict[str, bytes]:
        """The files that must change, given that `calls` were recorded with `drafts` in place."""
        test = Editor(self._path, drafts.get(self._path, self.originals[self._path]))
        editors = {self._path: test}
        is_blank = not any(directives_of(call, call.checks) for call in calls)
        setting = self._setting(calls)
        if self._was_blank:  # The user has never seen the checks that a later draft changes.
            setting = setting._replace(warn=lambda warning: None)
        self._was_blank |= is_blank
        for path in dict.fromkeys(call.check_path for call in calls if setting.anew or not call.passed):
            readers = [call for call in calls if call.check_path == path]
            passed = all(call.passed for call in readers)
            if passed and not Marker(readers[0].checks, test.source).is_generated:
                continue
            part = self._part(readers[0], test)
            if path not in editors and part is None:
                self.originals.setdefault(path, readers[0].checks)
                editors[path] = Editor(path, readers[0].checks)
            editor = editors.get(path, test)
            target = self._target(editor, part, Marker(editor.source, test.source))
            if is_blank and not passed:
                self._fill_in(target, readers, setting)
            else:
                self._bring_up_to_date(target, readers, setting, is_first_draft=not drafts)
        contents = {**drafts, **{path: x.result() for path, x in editors.items() if x.is_changed}}
        return {path: content for path, content in contents.items() if content != self.originals[path]}

    def draft_diagnostics(self, verdicts: Sequence[Verdict], drafts: Mapping[str, bytes]) -> dict[str, bytes]:
        """The same, for expected diagnostics."""
        if not self._script.lit_config.options.update_handwritten:
            raise NotUpdated("its expected diagnostics are stale; --update-handwritten mends those too")
        if self._script.lit_config.options.update_functions:
            raise NotUpdated("its expected diagnostics are stale, and are mended only without --function")
        content = drafts.get(self._path, self.originals[self._path])
        folders = self._setting([]).folders
        return {**drafts, self._path: mend_expected(self._path, content, verdicts, folders, self._warn)}

    def _fill_in(self, target: Target, calls: Sequence[Recorded], setting: Setting) -> None:
        editor = target.editor
        _require_no_dead_checks(editor, setting.prefixes)
        self._require_sole_use(editor.path, calls)
        if not target.marker.is_ours and rewrite_as_scripts(target, calls, setting):
            return
        has_note = target.marker.is_ours or editor.is_changed  # by the checks of another part
        Rewriter(target, _related(calls), setting).rewrite()
        if editor.is_changed and not has_note:
            editor.insert_at_top((self._lead(editor) or "") + NOTE)

    def _bring_up_to_date(
        self, target: Target, calls: Sequence[Recorded], setting: Setting, is_first_draft: bool
    ) -> None:
        if not target.marker.is_generated and not self._script.lit_config.options.update_handwritten:
            raise NotUpdated("its checks are hand-written; --update-handwritten mends those too")
        self._require_sole_use(target.editor.path, calls)
        if target.marker.is_ours:
            Rewriter(target, calls if setting.anew else _related(calls), setting).rewrite()
            return
        if rewrite_as_scripts(target, calls, setting) or all(call.passed for call in calls):
            return
        # What still fails is a person's work, unless it lies outside the functions that have been updated.
        if is_first_draft or not setting.functions:
            mend_handwritten(target, _related(calls), setting)

    def _setting(self, calls: Sequence[Recorded]) -> Setting:
        script, suite = self._script, self._script.test.suite
        styles = [style for answer in call_hook(script.plugins, "pylit_update_styles") for style in answer]
        folders = {suite.source_root, suite.exec_root, os.path.dirname(self._path), script.output_folder}
        folders |= {os.path.dirname(script.output_folder), mirror_root(script)}
        # clang leaves out the start of a path, as far as the working folder has the same.
        outer, inner = Path(mirror_root(script)).parts, script.test.path_in_suite[:-1]
        folders |= {os.path.join(*outer[start:], *inner) for start in range(len(outer))}
        folders |= {os.path.dirname(x.argv[0]) for x in script.plan().calls if os.path.isabs(x.argv[0])}
        folders.add(script.scratch_folder)
        prefixes = {prefix for call in calls for prefix in call.options.active_prefixes}
        options = script.lit_config.options
        functions = frozenset(options.update_functions)
        return Setting([*styles, *STYLES], folders, prefixes, self._warn, functions, options.regenerate)

    def _part(self, call: Recorded, test: Editor) -> SplitPart | None:
        """The part of the test that the call's check file was split from, if the test made that file."""
        if not is_made_by_test(call.check_path, self._script):
            return None
        part = part_named(call.check_path, test.source)
        if part is None or test.source[part.start : part.end].strip() != call.checks.strip():
            raise NotUpdated(f"its check file {os.path.basename(call.check_path)} is made by a RUN line")
        return part

    def _target(self, editor: Editor, part: SplitPart | None, marker: Marker) -> Target:
        source, end = editor.source, len(editor.lines)
        lines = [decode(line).rstrip("\r\n") for line in editor.lines]
        if part is not None:
            source = in_place(part, source)
            lines = [decode(line) for line in source.splitlines()]
            end = len(lines)
        elif first := next(split_parts(source), None):
            # A check among the parts would become input.
            end = source.count(b"\n", 0, first.start - 1)
            lines = lines[:end]
        return Target(editor, source, lines, self._lead(editor), end, marker)

    def _lead(self, editor: Editor) -> str | None:
        """What starts a comment: as on the first RUN line. Another file may have no comments at all."""
        line = next(line for line in decode(self.originals[self._path]).split("\n") if "RUN:" in line)
        lead = comment_lead(line.removeprefix(BOM).partition("RUN:")[0])
        return lead if editor.path == self._path else lead or ""

    def _require_sole_use(self, path: str, calls: Sequence[Recorded]) -> None:
        """Only this test is run again, so nothing that another test relies on may change."""
        prefixes = {prefix for call in calls for prefix in call.options.active_prefixes}
        for other, call in other_users(path, self._script):
            if path != self._path or not prefixes.isdisjoint(call.options.active_prefixes):
                raise NotUpdated(f"{shown_path(other)} is checked with {shown_path(path)} too")


def is_generated(script: TestScript, calls: Sequence[Call]) -> bool:
    """Whether the test or a check file of its has a note, which can be told without running it."""
    paths = {script.test.getSourcePath(), *(call.check_path for call in calls)}
    return Marker(
        *(read(path) for path in paths if os.access(path, os.R_OK) and os.path.isfile(path))
    ).is_generated


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _require_no_dead_checks(editor: Editor, prefixes: Collection[str]) -> None:
    """Checks that are off by a slip are still checks, and recording the output would bury their failure."""
    for number, line in enumerate(editor.lines, 1):
        if found := _OPENING.match(decode(line)):
            word, colon = found.groups()
            is_near = word.isupper() and difflib.get_close_matches(word, [*prefixes, "CHECK"], cutoff=0.65)
            has_suffix = word.upper().endswith(("-NEXT", "-LABEL", "-NOT", "-DAG", "-SAME"))
            if (has_suffix and (colon or word.isupper())) or (
                is_near and (colon or word.startswith("CHECK"))
            ):
                raise NotUpdated(f"line {number} looks like a check that is not in force; see --lint")


def _related(calls: Sequence[Recorded]) -> list[Recorded]:
    """The failing calls, and all that are tied to them by shared prefixes."""
    prefixes = {prefix for call in calls if not call.passed for prefix in call.options.active_prefixes}
    while True:
        related = [call for call in calls if not prefixes.isdisjoint(call.options.active_prefixes)]
        reached = {prefix for call in related for prefix in call.options.active_prefixes}
        if reached == prefixes:
            return related
        prefixes = reached
