"""The class of `config`, and substitutions that use their pattern's groups."""

from pylit.suite.config import SubstituteCaptures, TestingConfig

__all__ = ["SubstituteCaptures", "TestingConfig"]
