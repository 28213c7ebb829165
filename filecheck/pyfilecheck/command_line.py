"""Turn FileCheck's arguments into options, by the rules of LLVM's command lines."""

from __future__ import annotations

import os

from .errors import BAD_USAGE, UNKNOWN_FLAG, UsageError
from .options import DUMP_FILTERS, DUMP_MODES, Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence
    from typing import Any

_SWITCHES = {
    "allow-deprecated-dag-overlap",
    "allow-empty",
    "allow-unused-prefixes",
    "color",
    "enable-var-scope",
    "ignore-case",
    "match-full-lines",
    "strict-whitespace",
    "v",
    "vv",
}
_LISTS = {
    "D": "defines",
    "check-prefix": "prefixes",
    "check-prefixes": "prefixes",
    "comment-prefixes": "comment_prefixes",
    "implicit-check-not": "implicit_check_not",
}
_CHOICES = {"dump-input": DUMP_MODES, "dump-input-filter": DUMP_FILTERS}
_VALUED = {*_LISTS, *_CHOICES, "dump-input-context", "input-file"}
_REQUESTS = {"h", "help", "help-hidden", "help-list", "help-list-hidden", "version"}
_FLAGS = _SWITCHES | _VALUED | _REQUESTS
_BOOLEANS = dict.fromkeys(("", "1", "true", "TRUE", "True"), True) | dict.fromkeys(
    ("0", "false", "FALSE", "False"), False
)


class InformationRequest(UsageError):
    """The command line asks for help or the version, and for no check."""

    def __init__(self, flag: str) -> None:
        super().__init__(f"--{flag} runs no check", exit_code=0)
        self.flag = flag


def parse_command_line(
    args: Sequence[str], env: Mapping[str, str] | None = None, cwd: str = ".", program: str = "FileCheck"
) -> Options:
    """The options that `args` (without the program's name) and FILECHECK_OPTS in `env` give.

    `@file` arguments are read from `cwd`. Raises UsageError.
    """
    return _CommandLine(program).parse(iter(_all_arguments(args, env, cwd)))


def knows_flags(args: Sequence[str], env: Mapping[str, str] | None = None, cwd: str = ".") -> bool:
    """Whether every flag in `args`, FILECHECK_OPTS and `@file`s is known. It reads nothing else."""
    try:
        parse_command_line(args, env, cwd)
    except UsageError as error:
        return error.cause is not UNKNOWN_FLAG
    return True


def _all_arguments(args: Sequence[str], env: Mapping[str, str] | None, cwd: str) -> Sequence[str]:
    extra = env.get("FILECHECK_OPTS") if env else None
    if extra or any(arg.startswith("@") for arg in args):
        from .words import expand_response_files, split_words

        return expand_response_files([*split_words(extra or ""), *args], cwd)
    return args


class _CommandLine:
    def __init__(self, program: str) -> None:
        self.program = program
        self.name = os.path.basename(program)
        self.settings: dict[str, Any] = {}
        self.faults: list[str] = []
        self.cause = BAD_USAGE

    def parse(self, args: Iterator[str]) -> Options:
        files: list[str] = []
        for arg in args:
            if arg == "--":
                files += args
            elif arg.startswith("-") and arg != "-":
                self.flag(arg, args)
            else:
                files.append(arg)
        if len(files) > 1:
            self.faults.append(
                f"{self.name}: Too many positional arguments specified!\n"
                f"Can specify at most 1 positional arguments: See: {self.program} --help"
            )
        if self.faults:
            raise UsageError("\n".join(self.faults), exit_code=1, cause=self.cause)
        verbose, very_verbose = self.settings.pop("v", False), self.settings.pop("vv", False)
        verbosity = 2 if very_verbose else int(verbose)
        return Options(check_file=files[0] if files else "", verbosity=verbosity, **self.settings)

    def flag(self, arg: str, rest: Iterator[str]) -> None:
        body = arg[2:] if arg.startswith("--") else arg[1:]
        name, equals, value = body.partition("=")
        if body.startswith("D"):
            self.set("D", body[1:] or None)
        elif name in _FLAGS:
            self.set(name, value if equals else next(rest, None) if name in _VALUED else None)
        elif body and not body.strip("vh"):
            for letter in name:
                self.set(letter, None)
        elif (after_letters := body.lstrip("vh")).startswith("D"):
            for part in (*body.removesuffix(after_letters), after_letters):
                self.flag(f"-{part}", rest)
        else:
            self.unknown(arg, name, equals + value if value else "")

    def set(self, name: str, value: str | None) -> None:
        keyword = name.replace("-", "_")
        if name in _REQUESTS:
            if value is None:
                raise InformationRequest(name)
            self.complain(name, f"does not allow a value! '{value}' specified.")
        elif name in _SWITCHES:
            if (value or "") not in _BOOLEANS:
                self.complain(name, f"'{value}' is invalid value for boolean argument! Try 0 or 1")
            self.settings[keyword] = _BOOLEANS.get(value or "", False)
        elif value is None:
            self.complain("check-prefix" if name == "check-prefixes" else name, "requires a value!")
        elif name in _LISTS:
            values = value.split(",") if name.endswith("prefixes") else [value]
            self.settings.setdefault(_LISTS[name], []).extend(values)
        elif name in _CHOICES:
            if value in _CHOICES[name]:
                self.settings[keyword] = min(
                    value, self.settings.get(keyword, value), key=_CHOICES[name].index
                )
            else:
                self.complain(name, f"Cannot find option named '{value}'!")
        elif name == "input-file":
            self.settings[keyword] = value
        elif (count := _unsigned(value)) is None:
            self.complain(name, f"'{value}' value invalid for uint argument!")
        else:
            self.settings[keyword] = max(count, self.settings.get(keyword, 0))

    def complain(self, name: str, message: str) -> None:
        self.faults.append(f"{self.name}: for the {_dashed(name)} option: {message}")

    def unknown(self, arg: str, name: str, value: str) -> None:
        from .report.fuzzy import edit_distances

        def distance(flag: str) -> int:
            typed = name + value if flag in _REQUESTS else name
            return edit_distances(flag.encode(), [os.fsencode(typed)])[0]

        self.cause = UNKNOWN_FLAG
        nearest = min(sorted(_FLAGS, key=lambda flag: (flag != "h", flag)), key=distance)
        self.faults += [
            f"{self.name}: Unknown command line argument '{arg}'.  Try: '{self.program} --help'",
            f"{self.name}: Did you mean '{_dashed(nearest)}{'' if nearest in _REQUESTS else value}'?",
        ]


def _dashed(name: str) -> str:
    return f"-{name}" if len(name) == 1 else f"--{name}"


def _unsigned(text: str) -> int | None:
    """A 32-bit number, written as in C."""
    if not (text.isascii() and text.isalnum()):
        return None
    try:
        value = int(text, 8 if text.startswith("0") and text.isdigit() else 0)
    except ValueError:
        return None
    return value if value < 1 << 32 else None
