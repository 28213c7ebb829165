"""AMDGPU machine IR, as .mir files hold it, and the pass that merges its loads and stores."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pylit import Refusal
from pylit_sim.mir.documents import MirFile
from pylit_sim.mir.merging import merge_accesses
from pylit_sim.mir.model import Function, MirError

__all__ = ["MirError", "run_passes"]

_PASSES: dict[str, Callable[[Function], None]] = {"si-load-store-opt": merge_accesses}


def run_passes(
    source: bytes,
    filename: str,
    passes: Sequence[str],
    *,
    triple: str,
    cpu: str = "",
    features: Sequence[str] = (),
    stands_in: bool = False,
) -> bytes:
    """Read a .mir file, run the passes on each function, and print it. `none` names no pass.

    With `stands_in`, the embedded module must be one that LLVM 22 accepts.
    """
    names = [name for name in passes if name != "none"]
    for name in names:
        if name not in _PASSES:
            raise Refusal(f"the machine pass '{name}' is not simulated")
    file = MirFile(source, filename, triple, cpu, features, stands_in)
    for function in file.functions.values():
        for name in names:
            _PASSES[name](function)
    return file.text().encode()
