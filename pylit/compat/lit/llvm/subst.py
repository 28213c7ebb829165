"""Substitutions that turn a tool's name in a RUN line into the command that runs it."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pylit.shell import lexer

from .. import util

if TYPE_CHECKING:
    from ._environment import Environment


class FindTool:
    """Stands for a tool's path, until there are folders to search."""

    def __init__(self, name: str) -> None:
        self.name = name

    def resolve(self, config: Environment, dirs: str) -> str | None:
        """`-DNAME=COMMAND` comes first, then a plugin's tool, then `dirs`, then a tool of ours."""
        command: str | None = config.lit_config.params.get(self.name)
        if command is None and config.is_served_by_plugin(self.name):
            return self.name
        if command is None and (path := util.which(self.name, dirs) or config.launcher_of(self.name)):
            command = as_word(path)
        if command and self.name == "llc" and os.environ.get("LLVM_ENABLE_MACHINE_VERIFIER") == "1":
            command += " -verify-machineinstrs"
        return command


class ToolSubst:
    """Replaces `key` as a whole word, unless a character of `pre` is before it or one of `post` after it.

    With `verbatim`, `key` is the regex itself. `unresolved` says what a missing tool means: "warn", "fatal",
    "ignore" (no substitution) or "break" (none for any tool of the call).
    """

    def __init__(
        self,
        key: str,
        command: str | FindTool | None = None,
        pre: str | None = ".-^/\\<",
        post: str | None = "-.",
        verbatim: bool = False,
        unresolved: str = "warn",
        extra_args: Sequence[str] | None = None,
        launcher: str | None = None,
    ) -> None:
        self.key = key
        self.command = FindTool(key) if command is None else command
        self.unresolved = unresolved
        self.extra_args = extra_args
        self.launcher = launcher
        self.was_resolved = False
        self.regex = key if verbatim else _none_of("(?<!", pre) + _whole_word(key) + _none_of("(?!", post)

    def resolve(self, config: Environment, search_dirs: str) -> tuple[str, str, str] | None:
        """The regex, the pipe sign if the regex takes one, and the command."""
        found = (
            self.command.resolve(config, search_dirs) if isinstance(self.command, FindTool) else self.command
        )
        pipe = "| " if self.regex.startswith(r"\| ") else ""
        if found:
            self.was_resolved = True
            words = [self.launcher] if self.launcher else []
            return self.regex, pipe, " ".join([*words, str(found), *(self.extra_args or ())])
        name = re.sub(r"\\b|\\", "", self.key).lstrip("%| ")
        if self.unresolved == "fatal":
            config.lit_config.fatal(f"Did not find {name} in {search_dirs}")
        if self.unresolved in ("ignore", "break"):
            return None
        if self.unresolved != "warn":
            raise ValueError(
                f"Did not find {name} in {search_dirs}, and unresolved must be "
                f"'warn', 'fatal', 'ignore' or 'break', not {self.unresolved!r}"
            )
        config.lit_config.note(f"Did not find {name} in {search_dirs}")
        # A path that does not exist: the test must fail, and not run some other build from PATH.
        folder = getattr(config.config, "llvm_tools_dir", None) or search_dirs
        return self.regex, pipe, as_word(os.path.join(folder, name))


def as_word(path: str) -> str:
    """Quoted only where lit's shell needs it, since a config may put the word in quotes of its own."""
    plain = path if lexer.LIT.backslash_escapes else path.replace("\\", "/").replace("~", "_")
    return path if shlex.quote(plain) == plain else shlex.quote(path)


def _none_of(lookaround: str, characters: str | None) -> str:
    return f"{lookaround}({'|'.join(map(re.escape, characters))}))" if characters else ""


def _whole_word(key: str) -> str:
    r"""`%opt` becomes `%\bopt\b`, and `clang++` becomes `\bclang\b\+\+`."""
    parts = re.fullmatch(r"(\W*)(\w(?:.*\w)?)(\W*)", key)
    if not parts:
        return key
    return rf"{parts[1]}\b{parts[2]}\b" + (parts[3] if "\\" in parts[3] else re.escape(parts[3]))
