"""The IR verifier. docs/verifier.md lists its rules."""

from pylit_sim.verifier.debug_scopes import location_mismatch
from pylit_sim.verifier.driver import Rule, verify_module
from pylit_sim.verifier.report import Report, Reporter

__all__ = ["Report", "Reporter", "Rule", "location_mismatch", "verify_module"]
