"""The hooks by which another plugin extends the simulated toolchain.

A plugin implements any of these with `@pylit.hookimpl`. Each takes no arguments and returns a list.

| Hook | Items | Used by |
|---|---|---|
| `pylit_sim_passes` | `passes.FunctionPass`, `passes.ModulePass` | `opt -passes=` |
| `pylit_sim_verifier_rules` | functions of a module and a `verifier.Reporter` | every tool that verifies IR |
| `pylit_sim_targets` | `codegen.target.Target` | `llc` |

The tools ask `context.plugins` on every call and keep nothing, so a suite sees only its own plugins.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pylit import call_hook

if TYPE_CHECKING:
    from pylit_sim.codegen.target import Target
    from pylit_sim.passes import Pass
    from pylit_sim.verifier import Rule


def passes(plugins: Sequence[object]) -> list[Pass]:
    """The plugins' passes. A later one takes the place of an earlier or built-in one of the same name."""
    return _collect(plugins, "pylit_sim_passes")


def verifier_rules(plugins: Sequence[object]) -> list[Rule]:
    """The rules to check after the verifier's own."""
    return _collect(plugins, "pylit_sim_verifier_rules")


def targets(plugins: Sequence[object]) -> list[Target]:
    """The targets that the plugins add to the code generator."""
    return _collect(plugins, "pylit_sim_targets")


def _collect(plugins: Sequence[object], hook: str) -> list[Any]:
    """Every plugin's items, in the order in which the plugins were loaded."""
    return [item for answer in reversed(call_hook(plugins, hook)) for item in answer]
