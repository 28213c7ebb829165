"""Start another Python that finds pylit where this one did."""

import os
import sys


def python_command(module: str, function: str, flags: str = "") -> list[str]:
    """The command that calls the function and exits with its result. `flags` are letters such as "IS".

    The argument after it becomes `sys.argv[0]`.
    """
    search_path = [os.path.abspath(entry) for entry in sys.path]
    setup = f"import sys; sys.path[:] = {search_path!a}; del sys.argv[0]"
    program = f"{setup}; from {module} import {function}; sys.exit({function}())"
    if sys.flags.no_site:
        flags += "S"
    return [sys.executable, f"-{flags}c", program]
