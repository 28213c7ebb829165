"""`--update-handwritten`: add, reword and remove expected diagnostics, from what the compiler reports."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from pylit_authoring.diagnostics.verdicts import Verdict
from pylit_authoring.text import decode, encode
from pylit_authoring.update.editing import Editor
from pylit_authoring.update.expected.commenting import Commenter
from pylit_authoring.update.expected.planning import Planner
from pylit_authoring.update.expected.source import Source
from pylit_authoring.update.expected.wording import Phraser


def mend_expected(
    path: str,
    content: bytes,
    verdicts: Sequence[Verdict],
    folders: Collection[str],
    warn: Callable[[str], None],
) -> bytes:
    """The test with other comments. `verdicts` are those of all its commands that check diagnostics."""
    dialect = next(verdict.dialect for verdict in verdicts if verdict.report)
    after_bom = Editor(path, content).source
    source = Source(dialect, decode(after_bom))
    commenter = Commenter(source)
    own = [verdict for verdict in verdicts if type(verdict.dialect) is type(dialect)]
    Planner(path, own, source, commenter, Phraser(dialect, folders), warn).plan()
    return content.removesuffix(after_bom) + encode(commenter.result())
