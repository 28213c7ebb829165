"""Feature expressions, as in REQUIRES."""

from collections.abc import Collection

from pylit.compat import UnpatchableClass
from pylit.script import features


class BooleanExpression(features.Expression, metaclass=UnpatchableClass):
    variables: set[str]

    def __init__(self, string: str, variables: Collection[str]) -> None:
        super().__init__(string, {*variables, "true"})

    @staticmethod
    def evaluate(string: str, variables: Collection[str], triple: str = "") -> bool:
        """`triple` is from lit before 16, where any part of the target triple counted as a feature."""
        parts = [name for name in features.names_in(string) if name in triple] if triple else []
        return features.evaluate(string, {*variables, *parts})
