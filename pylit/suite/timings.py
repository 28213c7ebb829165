"""`.lit_test_times.txt`: each test's last time in seconds, negative if it failed."""

import math
import os
from collections.abc import Mapping

from pylit import system
from pylit.files import replace_file

FILE_NAME = ".lit_test_times.txt"


def read(*folders: str) -> dict[str, float]:
    """The times in the first folder that has some. They only steer the order, so damage is passed over."""
    for folder in folders:
        try:
            with open(os.path.join(folder, FILE_NAME), "rb") as file:
                lines = file.read().splitlines()  # As text, it would also be split inside some names.
        except OSError:
            continue
        return dict(filter(None, map(_entry, map(system.as_text, lines))))
    return {}


def _entry(line: str) -> tuple[str, float] | None:
    try:
        text, name = line.lstrip().split(" ", 1)
        seconds = float(text)
    except ValueError:
        return None
    return (name, seconds) if math.isfinite(seconds) else None


def write(folder: str, times: Mapping[str, float]) -> None:
    os.makedirs(folder, exist_ok=True)
    text = "".join(f"{seconds:e} {name}\n" for name, seconds in times.items())
    replace_file(os.path.join(folder, FILE_NAME), os.fsencode(text))
