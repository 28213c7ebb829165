"""The format that runs RUN lines."""

from pylit.suite.formats import ShTest

__all__ = ["ShTest"]
