"""bash's builtins, for the uses in `shell/bash_subset.py`; and when our tools equal the system's."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Callable

from pylit.calls import Call
from pylit.tools.context import ShellState, ToolContext, ToolSpec

SYSTEM_FOLDERS = ("/usr/bin", "/bin")

PROGRAM_BUILTINS = ("printf", "test")
"""The system's programs of these names serve for them, whatever is on PATH."""

_LARGEST_DIFF = 1 << 20  # To read more, here and again in the tool, takes longer than to start a program.


def enter(state: ShellState) -> None:
    """Set the variables that bash exports when it starts."""
    level = state.env.get("SHLVL", "")
    state.env["SHLVL"] = str(int(level) + 1 if re.fullmatch("[0-9]{1,2}", level) else 1)
    inherited = state.env.get("PWD", "")
    is_right = os.path.isabs(inherited) and _is_same_file(inherited, state.cwd)
    state.env["PWD"] = inherited if is_right else os.path.realpath(state.cwd)
    if not os.path.isdir(state.env.get("OLDPWD", "")):
        state.env.pop("OLDPWD", None)


def cd(context: ToolContext) -> int:
    """`..` undoes the step before it, even one through a link. Failing that, it is the real parent."""
    name, state = context.argv[1], context.state
    folder = _logical(os.path.join(state.env["PWD"], name))
    if folder is None or not _can_enter(folder):
        if not _can_enter(state.path(name)):
            return context.fail(f"cd: {name}: cannot enter it as a directory")
        folder = os.path.realpath(state.path(name))
    state.env = {**state.env, "OLDPWD": state.env["PWD"], "PWD": folder}
    state.cwd = folder
    return 0


def _logical(path: str) -> str | None:
    folder = "/"
    for step in path.split("/"):
        if step == ".." and not os.path.isdir(folder):
            return None
        folder = os.path.normpath(os.path.join(folder, step))
    return folder


def _can_enter(path: str) -> bool:
    return os.access(os.path.join(path, "."), os.X_OK)


def export(context: ToolContext) -> int:
    settings = (setting.partition("=") for setting in context.argv[1:])
    context.state.env = {**context.env, **{name: value for name, _, value in settings}}
    return 0


def rm(context: ToolContext) -> int:
    """With -f. Whatever stops ours is left to the system's, which alone knows whether that is an error."""
    from pylit.tools.files import remove_tree

    _, flags, *names = context.argv
    for path in map(context.path, names):
        try:
            is_tree = stat.S_ISDIR(os.lstat(path).st_mode) and flags != "-f"
            (remove_tree if is_tree else os.unlink)(path)
        except OSError as error:
            if not (isinstance(error, FileNotFoundError) and error.filename == path):
                return context.run(context.argv)
    return 0


def false(context: ToolContext) -> int:
    return 1


BUILTINS = {
    name: ToolSpec(name, function, on_path=False)
    for name, function in {
        ":": "pylit.tools.state:do_nothing",
        "cd": "pylit.tools.bash:cd",
        "echo": "pylit.tools.echo:bash_echo",
        "export": "pylit.tools.bash:export",
        "false": "pylit.tools.bash:false",
        "true": "pylit.tools.state:do_nothing",
        "umask": "pylit.tools.state:umask",
    }.items()
}

VARIANTS = {"rm": ToolSpec("rm", "pylit.tools.bash:rm", on_path=False)}
"""These serve for the system's programs, where the tools of lit's shell would not do."""


def agrees_with_system(call: Call, state: ShellState) -> bool:
    """Whether our tool would do just what the system's does. Their messages differ, and must go unread."""
    agrees = _AGREEMENTS.get(call.argv[0])
    is_heard = call.stderr_file is not None or call.stderr_joins_stdout
    return agrees is not None and not is_heard and state.umask is None and agrees(call, state)


def _operands(call: Call, flags: str) -> list[str]:
    """None at all, if anything but those flags could be taken for one."""
    words = call.argv[1:]
    if words and re.fullmatch(flags, words[0]):
        words = words[1:]
    return words if all(word and not word.startswith("-") for word in words) else []


def _cat_agrees(call: Call, state: ShellState) -> bool:
    paths = [state.path(name) for name in _operands(call, "(?!)")]
    if not paths or call.piped_from:  # The stage before may still be making the file.
        return False
    return all(_is_plain_file(path) and not _is_same_file(path, call.stdout_file) for path in paths)


def _diff_agrees(call: Call, state: ShellState) -> bool:
    """Only on files with the same bytes, about which neither says anything."""
    paths = [state.path(name) for name in _operands(call, "-[ubw]|--strip-trailing-cr")]
    if len(paths) != 2 or state.in_pipeline or call.stdout_file or not all(map(_is_plain_file, paths)):
        return False
    if max(map(os.path.getsize, paths)) > _LARGEST_DIFF:
        return False
    with open(paths[0], "rb") as left, open(paths[1], "rb") as right:
        return left.read() == right.read()


def _mkdir_agrees(call: Call, state: ShellState) -> bool:
    names = _operands(call, "-p")
    if (
        len(names) != 1
        or state.in_pipeline
        or call.stdout_file
        or not {".", ".."}.isdisjoint(names[0].split("/"))
    ):
        return False
    return call.argv[1] == "-p" or not os.path.lexists(state.path(names[0]))


def _rm_agrees(call: Call, state: ShellState) -> bool:
    """Only with -f: without it, the system's may ask."""
    names = _operands(call, "-[rR]?f[rR]?")
    if not names or call.argv[1] == names[0] or state.in_pipeline:
        return False
    return all(os.path.basename(name) not in ("", ".", "..") for name in names)


_AGREEMENTS: dict[str, Callable[[Call, ShellState], bool]] = {
    "cat": _cat_agrees,
    "diff": _diff_agrees,
    "mkdir": _mkdir_agrees,
    "rm": _rm_agrees,
}


def _is_plain_file(path: str) -> bool:
    return not path.startswith(("/dev/", "/proc/")) and os.path.isfile(path) and os.access(path, os.R_OK)


def _is_same_file(path: str, other: str | None) -> bool:
    return (
        other is not None and os.path.exists(path) and os.path.exists(other) and os.path.samefile(path, other)
    )
