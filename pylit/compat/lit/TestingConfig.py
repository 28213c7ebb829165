"""The class of `config`, and substitutions that use their pattern's groups."""

from pylit.suite.config import TestingConfig

__all__ = ["SubstituteCaptures", "TestingConfig"]


class SubstituteCaptures:
    r"""A replacement whose backslashes, as in `\1`, are not plain text."""

    def __init__(self, substitution: str) -> None:
        self.substitution = substitution

    def replace(self, pattern: str, replacement: str) -> str:
        return self.substitution

    def __str__(self) -> str:
        return self.substitution

    def __len__(self) -> int:
        return len(self.substitution)

    def __getitem__(self, item: int | slice) -> str:
        return self.substitution[item]
