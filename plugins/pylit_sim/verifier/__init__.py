"""The IR verifier. docs/verifier.md lists its rules."""

from pylit_sim.verifier.debug_scopes import location_mismatch
from pylit_sim.verifier.driver import Rule, verify_module
from pylit_sim.verifier.report import Report, Reporter
from pylit_sim.verifier.tbaa import drop_invalid_tbaa

__all__ = ["Report", "Reporter", "Rule", "drop_invalid_tbaa", "location_mismatch", "verify_module"]
