"""The folder that a run has to itself."""

from __future__ import annotations

import os
import tempfile


class Scratch:
    def __init__(self) -> None:
        self._owner: tempfile.TemporaryDirectory[str] | None = None
        self._root = ""

    def __getstate__(self) -> dict[str, object]:
        return {"_owner": None, "_root": self.folder()}  # A spawned worker uses it, and does not remove it.

    def folder(self, name: str = "") -> str:
        """The folder, or one inside it. It is made when it is first asked for."""
        if not self._root:
            self._owner = tempfile.TemporaryDirectory(prefix="lit-tmp-", ignore_cleanup_errors=True)
            self._root = self._owner.name
        if not name:
            return self._root
        os.makedirs(path := os.path.join(self._root, name), exist_ok=True)
        return path

    def variables(self) -> dict[str, str]:
        """Those that give tests their temporary folder."""
        if "LIT_PRESERVES_TMP" in os.environ:
            return {}
        # Beside the launchers, not around them: a test may empty its TMPDIR.
        return dict.fromkeys(("TMPDIR", "TMP", "TEMP", "TEMPDIR"), self.folder("tmp"))

    def export_variables(self) -> None:
        """For a worker: custom formats start programs that inherit its environment."""
        tempfile.gettempdir()  # It keeps its first answer, so our own files stay out of the tests' folder.
        os.environ.update(self.variables())

    def close(self) -> None:
        if self._owner is not None:
            self._owner.cleanup()
