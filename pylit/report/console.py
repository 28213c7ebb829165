"""Write to stdout, and tell what it can show."""

import os
import sys

from pylit import system


def write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def is_terminal() -> bool:
    """Whether stdout understands escape sequences."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    try:
        os.get_terminal_size(sys.stdout.fileno())
    except OSError:  # On Windows any device claims to be a terminal, also NUL.
        return False
    system.prepare_terminal()
    return True


def wants_colour() -> bool:
    return is_terminal() and not os.environ.get("NO_COLOR")
