"""Command lines in LLVM's style: one dash or two, and a value after `=` or in the next argument."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pylit import Refusal

_TRUTH = {"true": True, "True": True, "TRUE": True, "1": True, "": True}
_TRUTH |= {"false": False, "False": False, "FALSE": False, "0": False}


class FlagError(Exception):
    """A command line that the real tool rejects too. The tool prints this after its name and exits 1."""


class Flags:
    """A parsed command line. Names are given without dashes; a flag that is not named is a refusal.

    `switches` are on or off (`-S`, `-strict-dwarf=false`), `options` take a value (`-o x`, `-o=x`), and
    `prefixes` have theirs attached (`-O2`).
    """

    def __init__(
        self,
        arguments: Sequence[str],
        switches: Collection[str] = (),
        options: Collection[str] = (),
        prefixes: Collection[str] = (),
    ) -> None:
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
            if name in switches:
                if value not in _TRUTH:
                    raise _misuse(name, f"'{value}' is invalid value for boolean argument! Try 0 or 1")
            elif name in options or name in prefixes:
                following = value if equals else next(remaining, None)
                if following is None:
                    raise _misuse(name, "requires a value!")
                value = following
            elif name[:1] in prefixes and name[1:].isalnum() and len(name) == 2 and not equals:
                name, value = name[0], name[1]
            else:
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
        try:
            return int(self.value(name, str(default)), 0)
        except ValueError:
            raise _misuse(name, f"'{self.value(name)}' value invalid for integer argument!") from None

    def input(self) -> str:
        """The one input file; `-` if none is named."""
        if len(self.inputs) > 1:
            raise FlagError("Too many positional arguments specified!")
        return self.inputs[0] if self.inputs else "-"


def _misuse(name: str, problem: str) -> FlagError:
    return FlagError(f"for the {'-' if len(name) == 1 else '--'}{name} option: {problem}")
