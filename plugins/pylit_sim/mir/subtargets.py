"""The AMDGPU processors, and the features of each that bear on merging."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pylit import Refusal

_GENERATIONS = {
    6: "generic gfx600 gfx601 gfx602 tahiti pitcairn verde oland hainan",
    7: "generic-hsa gfx700 gfx701 gfx702 gfx703 gfx704 gfx705 kaveri hawaii kabini mullins bonaire",
    8: "gfx801 gfx802 gfx803 gfx805 gfx810 carrizo iceland tonga fiji polaris10 polaris11 tongapro stoney",
    9: "gfx900 gfx902 gfx904 gfx906 gfx908 gfx909 gfx90a gfx90c gfx942 gfx950 gfx9-generic gfx9-4-generic",
    10: "gfx1010 gfx1011 gfx1012 gfx1013 gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036"
    " gfx10-1-generic gfx10-3-generic",
    11: "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 gfx11-generic",
    12: "gfx1200 gfx1201 gfx12-generic",
}
_WITH_XNACK = ("gfx801", "gfx810", "carrizo", "stoney", "gfx9", "gfx101", "gfx10-1")
_WITH_ALIGNED_TUPLES = ("gfx90a", "gfx942", "gfx950", "gfx9-4-generic")
_FEATURES = ("xnack", "wavefrontsize32", "wavefrontsize64", "sramecc", "real-true16", "cumode")


class Subtarget(NamedTuple):
    generation: int
    xnack: bool
    """Whether a load may be replayed after a page fault, so that it must not overwrite its own address."""
    aligned_tuples: bool
    wave32: bool

    def register_class(self, bank: str, dwords: int) -> str:
        """The class of a new register in the bank `s`, `v` or `a`."""
        if bank == "s":
            return "sreg_64_xexec" if dwords == 2 else f"sgpr_{32 * dwords}"
        name = f"{bank}reg_{32 * dwords}"
        return f"{name}_align2" if self.aligned_tuples else name


def find_subtarget(triple: str, cpu: str, features: Sequence[str]) -> Subtarget:
    if triple.partition("-")[0] != "amdgcn":
        raise Refusal(f"machine IR is read for amdgcn only, not for '{triple}'")
    cpu = cpu or ("generic-hsa" if "amdhsa" in triple else "generic")
    generation = next((number for number, names in _GENERATIONS.items() if cpu in names.split()), None)
    if generation is None:
        raise Refusal(f"the processor '{cpu}' is not simulated")
    chosen = {feature.lstrip("+-"): not feature.startswith("-") for feature in features if feature}
    for name in chosen.keys() - _FEATURES:
        raise Refusal(f"the target feature '{name}' is not simulated")
    return Subtarget(
        generation,
        xnack=cpu.startswith(_WITH_XNACK) and chosen.get("xnack", True),
        aligned_tuples=cpu in _WITH_ALIGNED_TUPLES,
        wave32=generation >= 10 and not chosen.get("wavefrontsize64"),
    )
