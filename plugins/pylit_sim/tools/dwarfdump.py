"""llvm-dwarfdump."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from io import BytesIO
from typing import BinaryIO

from pylit import Refusal, ToolContext
from pylit_sim import dump, inventions
from pylit_sim.tools.flags import UINT, ULONG, FlagError, Flags, is_number, misuse
from pylit_sim.tools.loading import NO_SUCH_FILE, ToolFailure, refuse_own_flag

_ALIASES = {
    **{"a": "all", "v": "verbose", "F": "show-form", "c": "show-children", "p": "show-parents"},
    **{"n": "name", "i": "ignore-case", "x": "regex", "r": "recurse-depth", "eh-frame": "debug-frame"},
    "f": "find",
}
_SWITCHES = (
    *("all", "verbose", "show-form", "show-children", "show-parents", "ignore-case", "regex", "diff"),
    *("summarize-types", "show-sources", "verify", "quiet"),
)
_TAKE_AN_OFFSET = ("debug-info", "debug-types", "debug-line", "debug-loc", "debug-loclists", "debug-frame")
_OPTIONS = ("o", "name", "find", "style")
_NUMBERS = {"lookup": ULONG, "recurse-depth": UINT, "parent-recurse-depth": UINT}
_INCOMPATIBLE = "error: incompatible arguments: specifying both -diff and -verbose is currently not supported"
_PIECES_IN_A_WRITE = 200


def main(context: ToolContext) -> int:
    try:
        command = _Command(context)
        destination = command.flags.value("o", "-")
        if not destination:
            return context.fail(f"error: unable to open output file : {NO_SUCH_FILE}")
        names = command.flags.inputs or ["a.out"]
        gathered = BytesIO()  # The output file may be an input too, and marks need the whole text.
        output = context.stdout if destination == "-" and not context.stands_in else gathered
        results = [command.run(name, output) for name in names if not command.has_stopped]
        if context.stands_in and context.call.is_negated and all(results):
            raise Refusal("the test expects an error, and not all of LLVM's checks are simulated")
        command.mark(destination, gathered.getvalue(), names)
        context.write(destination, gathered.getvalue())
    except ToolFailure as failure:
        return context.fail(str(failure))
    except FlagError as error:
        return context.fail(f"llvm-dwarfdump: {error}")
    except OSError as error:
        if error.filename is None:
            raise
        return context.fail(f"error: {error.filename}: {error.strerror}")
    return int(not all(results))


def _check_offsets(flags: Flags) -> None:
    for name in dump.SECTION_FLAGS:
        for value in filter(None, flags.values(name)):
            if name not in _TAKE_AN_OFFSET:
                raise misuse(name, "this is a flag and does not take a value")
            if not is_number(value, ULONG):
                raise misuse(name, f"'{value}' value invalid for integer argument")


def _as_stored(argument: str) -> str:
    return os.fsencode(argument).decode("latin-1")


def _write_out(pieces: list[str], output: BinaryIO | None) -> None:
    if output:
        output.write("".join(pieces).encode("latin-1"))
    pieces.clear()


class _Command:
    def __init__(self, context: ToolContext) -> None:
        self._context = context
        self.has_stopped = False
        """A file could not be read, and as in LLVM no later one is."""
        self.flags = flags = Flags(
            context.argv[1:],
            _SWITCHES,
            _OPTIONS,
            numbers=_NUMBERS,
            selectors=dump.SECTION_FLAGS,
            aliases=_ALIASES,
        )
        _check_offsets(flags)
        refuse_own_flag(context, flags, "style")
        style = flags.value("style", "llvm22")
        if style not in ("llvm5", "llvm22"):
            raise FlagError(f"for the --style option: '{style}' is neither llvm5 nor llvm22")
        if flags.on("diff") and flags.on("verbose"):
            raise ToolFailure(_INCOMPATIBLE)
        self._options = dump.Options(
            verbose=flags.on("verbose"),
            show_form=flags.on("show-form"),
            show_addresses=not flags.on("diff"),
            show_children=flags.on("show-children") or "recurse-depth" in flags,
            show_parents=flags.on("show-parents"),
            child_depth=flags.integer("recurse-depth", dump.UNLIMITED),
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
        except OSError as error:
            self._context.fail(f"error: {name}: {error.strerror if name else NO_SUCH_FILE}")
            self.has_stopped = True
            return False
        except dump.DumpError as error:
            self._report_damage(f"error: {name}: {error}", is_llvms=isinstance(error, dump.NotAnObject))
            self.has_stopped = True
            return False
        for warning in info.file.warnings:
            self._report_damage(f"warning: {warning}")
        title = f"{_as_stored(name)}:\tfile format {info.file.format}\n"
        if self.flags.on("verify"):
            return self._verify(name, info, title, None if self.flags.on("quiet") else output)
        if self.flags.on("show-sources"):
            return self._write(name, output, [dump.source_files(info)])
        if address := self.flags.integer("lookup"):  # To LLVM, too, 0 means none.
            lookup = dump.Lookup(info, address)
            return self._write(name, output, [[title], lookup.report(self._options)]) and bool(lookup.unit)
        if "name" in self.flags:
            return self._write(
                name, output, [[title], dump.named_entries(info, self._matcher(), self._options)]
            )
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
        if "lookup" not in flags and not any(map(flags.value, _TAKE_AN_OFFSET)):
            for name in names:
                context.mark(destination, text, (), source=name)
        context.mark("/dev/stderr", b"", inventions.MESSAGES)

    def _verify(self, name: str, info: dump.DebugInfo, title: str, output: BinaryIO | None) -> bool:
        verifier = dump.Verifier(info)
        chosen = [] if self.flags.on("all") else [flag for flag in dump.SECTION_FLAGS if flag in self.flags]
        is_sound = (
            self._write(name, output, [[f"Verifying {title}"], verifier.report(chosen)])
            and not verifier.errors
        )
        if self._context.stands_in and not is_sound:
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
            flag: flags.integer(flag) if flags.value(flag) else None
            for flag in dump.SECTION_FLAGS
            if flag in flags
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
