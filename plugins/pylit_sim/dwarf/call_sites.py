"""The entries of the calls that a function makes."""

from __future__ import annotations

from collections.abc import Iterable

from pylit_sim.dwarf.declarations import concrete_entry
from pylit_sim.dwarf.entries import Entry, Steps
from pylit_sim.dwarf.expressions import value_of
from pylit_sim.dwarf.facts import CallSite
from pylit_sim.dwarf.operations import register_location
from pylit_sim.dwarf.units import Unit
from pylit_sim.ir.metadata import MDNode

_GNU_SPELLINGS = {
    "call_site": "GNU_call_site",
    "call_site_parameter": "GNU_call_site_parameter",
    "call_value": "GNU_call_site_value",
    "call_all_calls": "GNU_all_call_sites",
    "call_origin": "abstract_origin",
    "call_target": "GNU_call_site_target",
    "call_target_clobbered": "GNU_call_site_target_clobbered",
    "call_tail_call": "GNU_tail_call",
    "call_return_pc": "low_pc",
}


def add_call_sites(function: Entry, calls: Iterable[CallSite]) -> Steps:
    function.flag(_spelling(function.unit, "call_all_calls"))
    for call in calls:
        yield from _call_site(function, call)


def _spelling(unit: Unit, name: str) -> str:
    return _GNU_SPELLINGS[name] if unit.settings.gnu_call_sites else name


def _callee(unit: Unit, node: MDNode) -> Steps:
    if node in unit.shared.with_code:
        return (yield from concrete_entry(unit, node))
    is_new = unit.known(node) is None
    entry = yield unit, node
    if entry and is_new and unit.settings.debugger == "sce" and not unit.settings.all_linkage_names:
        entry.linkage_name(node.fields["linkageName"])  # That debugger finds the callee by it.
    return entry


def _call_site(parent: Entry, call: CallSite) -> Steps:
    unit = parent.unit
    entry = parent.child(_spelling(unit, "call_site"))
    if isinstance(call.callee, int):
        attribute = "call_target_clobbered" if call.clobbers_callee else "call_target"
        entry.block(_spelling(unit, attribute), register_location(call.callee))
    elif call.callee:
        entry.reference(_spelling(unit, "call_origin"), (yield from _callee(unit, call.callee)))
    entry.flag(_spelling(unit, "call_tail_call"), call.is_tail_call)
    if call.is_tail_call and not unit.settings.gnu_call_sites:
        entry.address("call_pc", call.instruction.start)
    else:
        entry.address(_spelling(unit, "call_return_pc"), call.instruction.end)
    yield from entry.link("LLVM_alloc_type", call.allocated_type)
    for register, source in call.parameters:
        parameter = entry.child(_spelling(unit, "call_site_parameter"))
        parameter.block("location", register_location(register))
        parameter.block(_spelling(unit, "call_value"), value_of(unit, source))
