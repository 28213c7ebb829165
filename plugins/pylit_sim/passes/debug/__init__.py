"""The utilities that keep debug info true as code changes. Each takes a `FunctionEditor` first."""

from pylit_sim.passes.debug.declares import describe_load, describe_phi, describe_store
from pylit_sim.passes.debug.locations import merge_locations
from pylit_sim.passes.debug.replacing import drop_debug_users, replace_address, replace_debug_uses
from pylit_sim.passes.debug.salvage import erase_and_salvage, kill_location, salvage_debug_users

__all__ = [
    "describe_load",
    "describe_phi",
    "describe_store",
    "drop_debug_users",
    "erase_and_salvage",
    "kill_location",
    "merge_locations",
    "replace_address",
    "replace_debug_uses",
    "salvage_debug_users",
]
