"""Which sections a dump shows, and in what order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from pylit import Refusal
from pylit_sim.dump import list_text, table_text
from pylit_sim.dump.apple_tables import APPLE_SECTIONS, apple_table
from pylit_sim.dump.debug_info import DebugInfo
from pylit_sim.dump.entry_text import entry_printer
from pylit_sim.dump.frame_text import debug_frame
from pylit_sim.dump.line_text import debug_line
from pylit_sim.dump.macro_text import debug_macro
from pylit_sim.dump.name_index_text import debug_names
from pylit_sim.dump.options import Options, Request


def _units(request: Request) -> Iterator[str]:
    printer = entry_printer(request.options)
    for unit in request.info.units(request.section.name):
        if request.only is None:
            yield from printer.unit(unit)
        elif request.only in unit.entries:
            yield from printer.selected(unit.entries[request.only])


def _unsupported(request: Request) -> Iterator[str]:
    if request.section.data:
        raise Refusal(f"printing the {request.section.name} section is not supported")
    return iter(())


# A section, the flag that selects it, and its printer.
_SECTIONS: list[tuple[str, str, Callable[[Request], Iterator[str]]]] = [
    (".debug_abbrev", "debug-abbrev", table_text.debug_abbrev),
    (".debug_abbrev.dwo", "debug-abbrev", table_text.debug_abbrev),
    (".debug_info", "debug-info", _units),
    (".debug_info.dwo", "debug-info", _units),
    (".debug_types", "debug-types", _units),
    (".debug_types.dwo", "debug-types", _units),
    (".debug_loc", "debug-loc", list_text.debug_loc),
    (".debug_loclists", "debug-loclists", list_text.debug_loclists),
    (".debug_loclists.dwo", "debug-loclists", list_text.debug_loclists),
    (".debug_loc.dwo", "debug-loc", list_text.debug_loc),
    (".debug_frame", "debug-frame", debug_frame),
    (".eh_frame", "debug-frame", debug_frame),
    (".debug_macro", "debug-macro", debug_macro),
    (".debug_macro.dwo", "debug-macro", debug_macro),
    (".debug_macinfo", "debug-macro", debug_macro),
    (".debug_macinfo.dwo", "debug-macro", debug_macro),
    (".debug_aranges", "debug-aranges", table_text.debug_aranges),
    (".debug_line", "debug-line", debug_line),
    (".debug_line.dwo", "debug-line", debug_line),
    (".debug_cu_index", "debug-cu-index", table_text.package_index),
    (".debug_tu_index", "debug-tu-index", table_text.package_index),
    (".debug_str", "debug-str", table_text.debug_str),
    (".debug_str.dwo", "debug-str", table_text.debug_str),
    (".debug_line_str", "debug-line-str", table_text.debug_str),
    (".debug_addr", "debug-addr", table_text.debug_addr),
    (".debug_ranges", "debug-ranges", list_text.debug_ranges),
    (".debug_rnglists", "debug-rnglists", list_text.debug_rnglists),
    (".debug_rnglists.dwo", "debug-rnglists", list_text.debug_rnglists),
    (".debug_pubnames", "debug-pubnames", table_text.debug_pubnames),
    (".debug_pubtypes", "debug-pubtypes", table_text.debug_pubnames),
    (".debug_gnu_pubnames", "debug-gnu-pubnames", table_text.debug_pubnames),
    (".debug_gnu_pubtypes", "debug-gnu-pubtypes", table_text.debug_pubnames),
    (".debug_str_offsets", "debug-str-offsets", table_text.debug_str_offsets),
    (".debug_str_offsets.dwo", "debug-str-offsets", table_text.debug_str_offsets),
    (".gdb_index", "gdb-index", _unsupported),
    *((name, name[1:].replace("_", "-"), apple_table) for name in APPLE_SECTIONS),
    (".debug_names", "debug-names", debug_names),
]
SECTION_FLAGS = tuple(dict.fromkeys(flag for _, flag, _ in _SECTIONS))


def dump_sections(
    info: DebugInfo, chosen: Mapping[str, int | None], options: Options, is_split_file: bool
) -> Iterator[Iterator[str]]:
    """The text of each section, apart, so that a damaged one need not hide the rest.

    `chosen` has the sections' flags, each with its offset if one was given. If it is empty, all are shown.
    """
    for name, flag, printer in _SECTIONS:
        section = info.file.section(name)
        # Except in a .dwo file, a section that is asked for has a heading even if it is absent.
        expected = flag in chosen and not is_split_file and (flag == "debug-macro" or ".dwo" not in name)
        if (flag in chosen or not chosen) and (section.data or expected):
            yield _titled(printer, Request(info, section, options, chosen.get(flag)))


def _titled(printer: Callable[[Request], Iterator[str]], request: Request) -> Iterator[str]:
    yield f"\n{request.section.name} contents:\n"
    yield from printer(request)
