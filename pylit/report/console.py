"""Write to stdout. If its reader goes away, the run goes on: the reports and the exit code still matter."""

import os
import sys

from pylit import system


def write(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())


def is_terminal() -> bool:
    """Whether stdout understands escape sequences."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    system.prepare_terminal()
    return True


def wants_colour() -> bool:
    return is_terminal() and not os.environ.get("NO_COLOR")
