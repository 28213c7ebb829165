"""What an instruction comes to without making a new one, as LLVM's inliner works it out.

LLVM knows far more rules than these. So where none of ours applies and the result still looks redundant,
`doubts` refuses, and does not let an instruction stand that LLVM may have removed.
"""

from pylit_sim.passes.simplify.folding import folded
from pylit_sim.passes.simplify.rules import simplified

__all__ = ["folded", "simplified"]
