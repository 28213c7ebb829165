"""Command lines in LLVM's style: one dash or two, and a value after `=` or in the next argument."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pylit import Refusal

_TRUTH = {"true": True, "True": True, "TRUE": True, "1": True, "": True}
_TRUTH |= {"false": False, "False": False, "FALSE": False, "0": False}
_DIGITS = re.compile(
    r"0[xX](?P<hex>[\da-fA-F]+)|0[bB](?P<binary>[01]+)|0o?(?P<octal>[0-7]+)|(?P<plain>0|[1-9]\d*)", re.ASCII
)
_BASES = {"hex": 16, "binary": 2, "octal": 8, "plain": 10}
_MOST_DIGITS = 100


class Number(NamedTuple):
    """A type of integer: what an error calls it, and its values."""

    noun: str
    values: range


INT = Number("integer", range(-(2**31), 2**31))
UINT = Number("uint", range(2**32))
ULONG = Number("ulong", range(2**64))


class FlagError(Exception):
    """A command line that the real tool rejects too. The tool prints this after its name and exits 1."""


class Flags:
    """A parsed command line. Names are given without dashes; a flag that is not named is a refusal.

    `switches` are on or off (`-S`, `-strict-dwarf=false`), `options` take a value (`-o x`, `-o=x`), and
    `prefixes` have theirs attached (`-O2`). `numbers` are options that take an integer. A value of one of
    the `selectors` is optional, so it must follow `=`. An alias is the same flag by another name.

    A flag may be repeated. As in LLVM, the last value counts, but each must be valid.
    """

    def __init__(
        self,
        arguments: Sequence[str],
        switches: Collection[str] = (),
        options: Collection[str] = (),
        *,
        prefixes: Collection[str] = (),
        numbers: Mapping[str, Number] = {},
        selectors: Collection[str] = (),
        aliases: Mapping[str, str] = {},
    ) -> None:
        if response_file := next((each for each in arguments if each.startswith("@")), None):
            raise Refusal(f"reading arguments from a file, as '{response_file}' asks, is not simulated")
        self.inputs: list[str] = []
        self._values: dict[str, list[str]] = {}
        remaining = iter(arguments)
        for argument in remaining:
            if argument == "--":
                self.inputs += remaining
                continue
            if argument == "-" or not argument.startswith("-"):
                self.inputs.append(argument)
                continue
            name, equals, value = argument.removeprefix("-").removeprefix("-").partition("=")
            name = aliases.get(name, name)
            if name in switches:
                if value not in _TRUTH:
                    raise misuse(name, f"'{value}' is invalid value for boolean argument! Try 0 or 1")
            elif name in options or name in prefixes or name in numbers:
                following = value if equals else next(remaining, None)
                if following is None:
                    raise misuse(name, "requires a value!")
                value = following
                if name in numbers and not is_number(value, numbers[name]):
                    raise misuse(name, f"'{value}' value invalid for {numbers[name].noun} argument!")
            elif name[:1] in prefixes and name[1:].isalnum() and len(name) == 2 and not equals:
                name, value = name[0], name[1]
            elif name not in selectors:
                raise Refusal(f"the flag '{argument.partition('=')[0]}' is not simulated")
            self._values.setdefault(name, []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def on(self, name: str, default: bool = False) -> bool:
        return _TRUTH[self.value(name)] if name in self else default

    def value(self, name: str, default: str = "") -> str:
        """The last value given."""
        return self._values[name][-1] if name in self else default

    def values(self, name: str) -> list[str]:
        return self._values.get(name, [])

    def integer(self, name: str, default: int = 0) -> int:
        """The value of one of the `numbers`."""
        value = _integer(self.value(name))
        return default if value is None else value

    def input(self) -> str:
        """The one input file; `-` if none is named."""
        if len(self.inputs) > 1:
            raise FlagError("Too many positional arguments specified!")
        return self.inputs[0] if self.inputs else "-"


def _integer(text: str) -> int | None:
    """LLVM's syntax is C's: `010` is 8, and `+1` and `1_0` are no numbers."""
    match = _DIGITS.fullmatch(text.removeprefix("-"))
    if not match or not match.lastgroup or len(text) > _MOST_DIGITS:
        return None
    value = int(match[match.lastgroup], _BASES[match.lastgroup])
    return -value if text.startswith("-") else value


def is_number(text: str, kind: Number) -> bool:
    value = _integer(text)
    return value is not None and value in kind.values and (kind.values.start < 0 or text[0] != "-")


def misuse(name: str, problem: str) -> FlagError:
    return FlagError(f"for the {'-' if len(name) == 1 else '--'}{name} option: {problem}")
