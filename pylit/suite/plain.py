"""Suites with no lit config: the defaults that they start from, and the folder that they run in."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

from pylit import system
from pylit.script.substitutions import PathText
from pylit.suite.config import TestingConfig
from pylit.suite.formats import AnyFileWithRunLine

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig

CACHE_NAME = ".pylit_cache"


def default_config(folder: str, lit_config: LitConfig) -> TestingConfig:
    config = TestingConfig.fromdefaults(lit_config)
    config.name = os.path.basename(folder) or folder
    config.test_format = AnyFileWithRunLine()
    config.test_exec_root = os.path.join(folder, CACHE_NAME)
    config.excludes = {"Inputs", "__pycache__"}
    config.available_features.add(f"system-{system.NAME}")
    config.substitutions.append((r"%python\b", PathText(sys.executable)))
    return config


def create_cache(exec_root: str) -> None:
    """Make the folder if it is a cache, with a `.gitignore` that hides all of it."""
    ignore_file = os.path.join(exec_root, ".gitignore")
    if os.path.basename(exec_root) == CACHE_NAME and not os.path.exists(ignore_file):
        os.makedirs(exec_root, exist_ok=True)
        with open(ignore_file, "w", encoding="utf-8") as file:
            file.write("*\n")
