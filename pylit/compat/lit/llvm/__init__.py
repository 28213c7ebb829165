"""What the configs of LLVM and of projects built on it share."""

from __future__ import annotations

from pylit.suite.config import TestingConfig
from pylit.suite.lit_config import LitConfig

from .config import LLVMConfig

llvm_config: LLVMConfig | None = None


def initialize(lit_config: LitConfig, test_config: TestingConfig) -> None:
    """A site config calls this; the main config then imports `llvm_config`."""
    global llvm_config
    llvm_config = LLVMConfig(lit_config, test_config)
