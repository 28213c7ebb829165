"""llvm-dwarfdump."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from typing import BinaryIO

from pylit import Refusal, ToolContext
from pylit_sim import dump, inventions
from pylit_sim.tools.flags import FlagError, Flags

_ALIASES = {
    **{"a": "all", "v": "verbose", "F": "show-form", "c": "show-children", "p": "show-parents"},
    **{"n": "name", "i": "ignore-case", "x": "regex", "r": "recurse-depth", "eh-frame": "debug-frame"},
    "f": "find",
}
_SWITCHES = (
    *("all", "verbose", "show-form", "show-children", "show-parents", "ignore-case", "regex", "diff"),
    *("summarize-types", "show-sources", "verify", "quiet", *dump.SECTION_FLAGS),
)
_TAKE_AN_OFFSET = ("debug-info", "debug-types", "debug-line", "debug-loc", "debug-loclists", "debug-frame")
_OFFSET_OPTIONS = tuple(f"{flag}-at" for flag in _TAKE_AN_OFFSET)
_OPTIONS = ("o", "name", "find", "lookup", "recurse-depth", "parent-recurse-depth", "style", *_OFFSET_OPTIONS)
_PIECES_IN_A_WRITE = 200


def main(context: ToolContext) -> int:
    try:
        command = _Command(context)
        destination = command.flags.value("o", "-")
        names = command.flags.inputs or ["a.out"]
        gathered = BytesIO()  # The output file may be an input too, and marks need the whole text.
        output = context.stdout if destination == "-" and not context.stands_in else gathered
        results = [command.run(name, output) for name in names]
        if context.stands_in and context.call.is_negated and all(results):
            raise Refusal("the test expects an error, and not all of LLVM's checks are simulated")
        command.mark(destination, gathered.getvalue(), names)
        context.write(destination, gathered.getvalue())
    except FlagError as error:
        return context.fail(f"llvm-dwarfdump: {error}")
    except OSError as error:
        if error.filename is None:
            raise
        return context.fail(f"error: {error.filename}: {error.strerror}")
    return int(not all(results))


def _canonical(arguments: Sequence[str]) -> Iterator[str]:
    """Spell aliases out, and make `--debug-info=0xb` a switch and an option."""
    for argument in arguments:
        name, equals, value = argument.lstrip("-").partition("=")
        name = _ALIASES.get(name, name)
        if not argument.startswith("-") or name not in (*_SWITCHES, *_OPTIONS):
            yield argument
        elif equals and name in _TAKE_AN_OFFSET:
            yield from (f"--{name}", f"--{name}-at={value}")
        else:
            yield f"--{name}{equals}{value}"


def _as_stored(argument: str) -> str:
    return os.fsencode(argument).decode("latin-1")


def _write_out(pieces: list[str], output: BinaryIO | None) -> None:
    if output:
        output.write("".join(pieces).encode("latin-1"))
    pieces.clear()


class _Command:
    def __init__(self, context: ToolContext) -> None:
        self._context = context
        self._has_found_errors = False
        self.flags = flags = Flags(list(_canonical(context.argv[1:])), _SWITCHES, _OPTIONS)
        style = flags.value("style", "llvm22")
        if style not in ("llvm5", "llvm22"):
            raise FlagError(f"for the --style option: '{style}' is neither llvm5 nor llvm22")
        if flags.on("diff") and flags.on("verbose"):
            raise FlagError("incompatible arguments: specifying both -diff and -verbose is not supported")
        self._options = dump.Options(
            verbose=flags.on("verbose"),
            show_form=flags.on("show-form"),
            show_addresses=not flags.on("diff"),
            show_children=flags.on("show-children") or "recurse-depth" in flags,
            show_parents=flags.on("show-parents"),
            child_depth=flags.integer("recurse-depth", dump.UNLIMITED) % (dump.UNLIMITED + 1),
            parent_depth=flags.integer("parent-recurse-depth") % dump.UNLIMITED or dump.UNLIMITED,
            summarize_types=flags.on("summarize-types"),
            llvm5=style == "llvm5",
        )

    def run(self, name: str, output: BinaryIO) -> bool:
        if name.rstrip("/").endswith(".dSYM"):
            raise Refusal(
                "llvm-dwarfdump does not read .dSYM bundles; name the file in Contents/Resources/DWARF"
            )
        try:
            info = dump.DebugInfo(dump.read_object(self._context.read(name)), self._read_named)
        except dump.DumpError as error:
            self._report_damage(f"error: {name}: {error}", is_llvms=isinstance(error, dump.NotAnObject))
            return False
        for warning in info.file.warnings:
            self._report_damage(f"warning: {warning}")
        title = f"{_as_stored(name)}:\tfile format {info.file.format}\n"
        if self.flags.on("verify"):
            return self._verify(name, info, title, None if self.flags.on("quiet") else output)
        if self.flags.on("show-sources"):
            return self._write(name, output, [dump.source_files(info)])
        if "name" in self.flags:
            return self._write(
                name, output, [[title], dump.named_entries(info, self._matcher(), self._options)]
            )
        if address := self.flags.integer("lookup"):  # To LLVM, too, 0 means none.
            lookup = dump.Lookup(info, address)
            return self._write(name, output, [[title], lookup.report(self._options)]) and bool(lookup.unit)
        if "find" in self.flags:
            names = [_as_stored(name) for name in self.flags.values("find")]
            return self._write(name, output, [[title], dump.indexed_entries(info, names, self._options)])
        sections = self._sections()
        if info.file.identity and not sections:
            title += f"UUID: {info.file.identity} {_as_stored(name)}\n"
        parts = dump.dump_sections(info, sections, self._options, name.endswith((".dwo", ".dwp")))
        return self._write(name, output, [[title], *parts])

    def mark(self, destination: str, text: bytes, names: list[str]) -> None:
        flags, context = self.flags, self._context
        # What an address or an offset selects in an invented file is beyond any mark.
        if not any(flag in flags for flag in ("lookup", *_OFFSET_OPTIONS)):
            for name in names:
                context.mark(destination, text, (), source=name)
        if self._has_found_errors:
            context.mark(destination, text, inventions.VERIFIER_ERRORS)
        context.mark("/dev/stderr", b"", inventions.MESSAGES)

    def _verify(self, name: str, info: dump.DebugInfo, title: str, output: BinaryIO | None) -> bool:
        verifier = dump.Verifier(info)
        is_sound = (
            self._write(name, output, [[f"Verifying {title}"], verifier.report()]) and not verifier.errors
        )
        self._has_found_errors |= not is_sound
        is_expected = self._context.call.is_negated and not verifier.met_damage
        if self._context.stands_in and not (is_sound or is_expected):
            raise Refusal(f"--verify finds an error in {name}, but is not as lenient as LLVM's")
        return is_sound

    def _report_damage(self, message: str, is_llvms: bool = False) -> None:
        if self._context.stands_in and not is_llvms:
            raise Refusal(f"what LLVM makes of a damaged file is not simulated\n{message}")
        self._context.fail(message)

    def _read_named(self, stored_name: str) -> bytes:
        return self._context.read(self._context.path(os.fsdecode(stored_name.encode("latin-1"))))

    def _write(self, name: str, output: BinaryIO | None, parts: Iterable[Iterable[str]]) -> bool:
        """Write each part as far as it can be read."""
        failures = []
        for part in parts:
            pieces: list[str] = []
            try:
                for text in part:
                    pieces.append(text)
                    if len(pieces) == _PIECES_IN_A_WRITE:
                        _write_out(pieces, output)
            except dump.DumpError as error:
                failures.append(str(error))
            except RecursionError:
                raise Refusal(f"{name} has a type that is nested too deeply to name") from None
            _write_out(pieces, output)
        if output:
            output.flush()
        for failure in dict.fromkeys(failures):
            self._report_damage(f"error: {name}: {failure}")
        return not failures

    def _sections(self) -> dict[str, int | None]:
        flags = self.flags
        chosen = {
            flag: flags.integer(f"{flag}-at") if f"{flag}-at" in flags else None
            for flag in dump.SECTION_FLAGS
            if flags.on(flag)
        }
        if flags.on("all") or (not chosen and self._options.verbose):
            return {}
        return chosen or {"debug-info": None}

    def _matcher(self) -> Callable[[str], bool]:
        is_regex = self.flags.on("regex")
        names = [_as_stored(name) for name in self.flags.values("name")]
        if is_regex and any(re.search(r"\[[:.=]|\\\w|\(\?", name) for name in names):
            raise Refusal(
                "--regex supports neither character classes such as [[:alpha:]] nor escaped letters"
            )
        case = re.IGNORECASE if self.flags.on("ignore-case") else 0
        try:
            patterns = [
                re.compile(name if is_regex else rf"\A{re.escape(name)}\Z", case | re.ASCII) for name in names
            ]
        except re.error as error:
            raise FlagError(f"error in regular expression: {error}") from None
        return lambda name: any(pattern.search(name) for pattern in patterns)
