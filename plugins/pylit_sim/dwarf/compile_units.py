"""Compile units and their skeletons: making them, and the attributes of their own entries."""

from __future__ import annotations

from pylit_sim.dwarf.assembly import Symbol
from pylit_sim.dwarf.entries import Entry
from pylit_sim.dwarf.line_table import LineTable
from pylit_sim.dwarf.nodes import linked
from pylit_sim.dwarf.signatures import unit_signature
from pylit_sim.dwarf.units import Shared, Unit
from pylit_sim.ir.dwarf_names import EMISSION_KINDS
from pylit_sim.ir.metadata import MDNode


def compile_unit(shared: Shared, node: MDNode) -> Unit:
    """The unit that a DICompileUnit's entries go into."""
    if node in shared.units:
        return shared.units[node]
    settings, first = shared.settings, next(iter(shared.units.values()), None)
    fits_in_skeleton = (
        node.fields["splitDebugInlining"] and node.fields["emissionKind"] != EMISSION_KINDS["FullDebug"]
    )
    if first and settings.split_file and not fits_in_skeleton:
        return first  # A .dwo file holds one unit.
    if shared.unit_count > 1 and shared.assembly.listing is not None:
        # The directives of a listing have no way to name a unit, so all have one table, which is nobody's.
        lines = first.lines if first else LineTable(shared.assembly, settings, None)
    else:
        lines = LineTable(shared.assembly, settings, linked(node, "file"))
    unit = shared.units[node] = Unit(shared, node, "compile_unit", shared.main_file, lines)
    if settings.split_file:
        tag = "skeleton_unit" if settings.version >= 5 else "compile_unit"
        unit.skeleton = Unit(shared, node, tag, shared.object_file, lines)
        unit.skeleton.root.offset("stmt_list", lines.start)
        add_strings_base(unit.skeleton.root)
        _add_directory_and_tables(unit.skeleton)
    elif not unit.has_only_directives:
        _describe(unit)
    (unit.skeleton or unit).label = _first_label(shared)
    return unit


def _first_label(shared: Shared) -> Symbol:
    if shared.settings.sections_as_references:
        return shared.assembly.debug_start("debug_info")
    return shared.assembly.label("cu_begin", "debug_info")


def add_strings_base(root: Entry) -> None:
    if root.unit.settings.version >= 5:
        root.offset("str_offsets_base", root.unit.file.strings.index_base)


def add_directory(root: Entry) -> None:
    file = linked(root.unit.node, "file")
    root.string("comp_dir", file.get("directory") if file else None)


def _add_directory_and_tables(unit: Unit) -> None:
    add_directory(unit.root)
    unit.root.flag("GNU_pubnames", bool(unit.public_style))


def _describe(unit: Unit) -> None:
    root, fields, settings = unit.root, unit.node.fields, unit.settings
    file = linked(unit.node, "file") or unit.node
    flags = "" if settings.apple_attributes else fields["flags"]
    root.string("producer", f"{fields['producer']} {flags}" if flags else fields["producer"], always=True)
    if fields["sourceLanguageName"]:
        root.add("language_name", "data2", fields["sourceLanguageName"])
        root.nonzero("language_version", fields["sourceLanguageVersion"])
    else:
        root.add("language", "data2", fields["language"])
    root.string("name", file.get("filename") or "", always=True)
    root.string("LLVM_sysroot", fields["sysroot"])
    root.string("APPLE_sdk", fields["sdk"])
    if not settings.split_file:
        add_strings_base(root)
        root.offset("stmt_list", unit.lines.start)
        _add_directory_and_tables(unit)
    if settings.apple_attributes:
        root.flag("APPLE_optimized", fields["isOptimized"])
        root.string("APPLE_flags", fields["flags"])
        root.nonzero("APPLE_major_runtime_vers", fields["runtimeVersion"], "data1")
    if fields["dwoId"]:
        root.add("GNU_dwo_id", "data8", fields["dwoId"])
        root.string(settings.spelling("dwo_name"), fields["splitDebugFilename"])


def finish_root(unit: Unit) -> None:
    """What can be said only when the unit is complete."""
    shared, settings, outer = unit.shared, unit.settings, unit.skeleton or unit
    root = outer.root
    if unit.is_split:
        _describe(unit)
        _pair(unit, outer)
    elif unit.skeleton:
        _describe(outer)
        outer.signature = 0 if settings.version >= 5 else None
    outer.spans = unit.spans
    if len(unit.spans) > 1 and settings.range_lists:
        root.add("low_pc", "addr", 0)
    if unit.spans:
        root.extent(unit.spans)
    if (unit.is_split or settings.version >= 5) and shared.addresses.indices:
        root.offset(settings.spelling("addr_base"), shared.addresses.base)
    if outer.has_range_lists:
        root.offset("rnglists_base", outer.file.ranges_base)
    if settings.version >= 5 and outer.file.location_lists:
        root.offset("loclists_base", outer.file.locations_base)


def _pair(unit: Unit, skeleton: Unit) -> None:
    settings = unit.settings
    for each in (unit, skeleton):
        each.root.string(settings.spelling("dwo_name"), settings.split_file)
    signature = unit_signature(unit)
    for each in (unit, skeleton):
        if settings.version >= 5:
            each.signature = signature
        else:
            each.root.add("GNU_dwo_id", "data8", signature)
    if settings.version < 5 and skeleton.file.range_lists:
        skeleton.root.offset("GNU_ranges_base", unit.shared.assembly.debug_start("debug_ranges"))
