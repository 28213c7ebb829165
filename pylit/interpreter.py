"""Start another Python that finds pylit where this one did."""

import os
import sys


def python_command(module: str, function: str, isolated: bool = False) -> list[str]:
    """The command that calls the function and exits with its result. `isolated` ignores PYTHON* variables."""
    search_path = [os.path.abspath(entry) for entry in sys.path]
    program = (
        f"import sys; sys.path[:] = {search_path!a}; from {module} import {function} as f; sys.exit(f())"
    )
    return [sys.executable, f"-{'I' * isolated}{'S' * bool(sys.flags.no_site)}c", program]
