"""Inlining: `passes` chooses the calls, and `splicing.inline_call` replaces one by a copy of its callee."""

from pylit_sim.passes.inlining.passes import always_inline, inline

__all__ = ["always_inline", "inline"]
