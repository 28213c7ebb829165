"""Adds a target with a deliberately faulty pass, to show that the inlined-at check fires."""

from dataclasses import replace
from itertools import pairwise

import pylit
from pylit_sim.codegen import X86_64, DebugValue, MachinePass


def borrow_locations(function):
    """The classic mistake: a DBG_VALUE takes the location of the instruction above it."""
    for above, value in pairwise(function.instructions()):
        if isinstance(value, DebugValue) and above.location:
            value.location = above.location


@pylit.hookimpl
def pylit_sim_targets():
    passes = {"regalloc": MachinePass("borrow-locations", borrow_locations)}
    return [replace(X86_64, architectures=["careless"], extra_passes=passes)]
