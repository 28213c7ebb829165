"""Withholds a verdict that rests on something which a stand-in for the real tool invented.

`flow` follows marked output through a trace. `checks` judges the FileCheck or grep that it reaches, by
asking of each pattern's words (`wording`) whether they could match an invented line (`places`, `lines`).
"""

from pylit.execution.stand_in.flow import doubt_about

__all__ = ["doubt_about"]
