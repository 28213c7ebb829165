"""`not`, `!`, `env` and `NAME=value`: take them off a command, and apply them to its status."""

from __future__ import annotations

import signal
from collections.abc import Sequence

from pylit import system
from pylit.calls import Wrapper
from pylit.tools.context import ShellState

NAMES = ("not", "!", "env")

# LLVM's `not` takes these for "the command never ran", as a shell does.
_NEVER_RAN = {126: "Program could not be executed", 127: "No such file or directory"}
# Nobody reads the stack trace of an expected crash, and symbolizing it takes seconds.
_QUIET_CRASH = {"LLVM_DISABLE_CRASH_REPORT": "1", "LLVM_DISABLE_SYMBOLIZATION": "1"}


def peel(
    name: str, words: list[str], state: ShellState, is_program: bool
) -> tuple[Wrapper, list[str], ShellState] | None:
    """The wrapper that `words` start with, the command under it, and the state in which that runs.

    None if no command follows, or if only the system's `env` knows what its flags mean.
    """
    if name == "env":
        return _peel_env(words, state.copy(), is_program)
    if name == "not" and words[1:2] == ["--crash"]:
        state = state.copy({**state.env, **_QUIET_CRASH})
        state.limits.update(system.no_core_limits())
        return (Wrapper("not --crash", is_program), words[2:], state) if words[2:] else None
    return (Wrapper("not" if name == "not" else "!", is_program), words[1:], state) if words[1:] else None


def assigned(settings: Sequence[str], state: ShellState) -> ShellState:
    pairs = (setting.partition("=") for setting in settings)
    return state.copy({**state.env, **{name: value for name, _, value in pairs}})


def _peel_env(
    words: list[str], state: ShellState, is_program: bool
) -> tuple[Wrapper, list[str], ShellState] | None:
    place, takes_flags = 1, True
    while place < len(words):
        word, following = words[place], words[place + 1 : place + 2]
        if word == "-u" and takes_flags and following and following[0] and "=" not in following[0]:
            state.env.pop(following[0], None)
            place += 1
        elif word.startswith(("-", "=")) and is_program:
            return None
        elif word == "-i":
            state.env.clear()
        elif "=" in word:
            name, _, value = word.partition("=")
            state.env[name] = value
            takes_flags = not is_program
        elif word != "-u":
            return Wrapper("env", is_program), words[place:], state
        place += 1
    # lit's `env` then prints what it has made.
    return None if is_program or len(words) == 1 else (Wrapper("env"), ["env"], state)


def verdict(status: int, wrappers: Sequence[Wrapper]) -> tuple[int, str]:
    """The status that the shell sees, and what the wrappers write to stderr."""
    negations = [wrapper for wrapper in wrappers if wrapper.negates]
    is_lits_own = all(not each.is_program and each.kind != "not --crash" for each in negations)
    if system.is_crash(status) and is_lits_own and Wrapper("not") in negations:
        return 1, ""  # However many times it is negated, a crash is not an answer.
    message = ""
    for kind, is_program in reversed(negations):
        has_crashed = system.is_crash(status, is_expected=kind == "not --crash")
        if is_program or kind == "not --crash":
            if has_crashed:
                name = signal.strsignal(-status) if status < 0 else None
                message += f"error: {name or 'Crashed'}\n"
            elif status in _NEVER_RAN:
                message += f"error: {_NEVER_RAN[status]}\n"
        if kind == "not --crash" and status in _NEVER_RAN:
            return 1, message  # `not not --crash` must not take that for a command that ran and survived.
        if kind == "not --crash":
            status = int(not has_crashed)
        elif kind == "not":
            status = int(status == 0 or has_crashed or (is_program and status in _NEVER_RAN))
        else:
            status = int(status == 0)
    return status, message
