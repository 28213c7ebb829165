"""What must exist while tests run: their folders, and the servers of preloaded commands."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pylit.suite import plain
from pylit.workers import processes

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test


@contextmanager
def workspace(tests: Sequence[Test], lit_config: LitConfig) -> Iterator[None]:
    """Give the run a scratch folder. It holds the tests' TMPDIR, so that nothing they leave there stays."""
    processes.heed_children()
    for exec_root in {test.suite.exec_root for test in tests}:
        try:
            plain.create_cache(exec_root)
        except OSError as error:
            lit_config.stop(f"cannot create {exec_root!r} for the tests' output: {error.strerror}")
    with tempfile.TemporaryDirectory(prefix="lit-tmp-", ignore_cleanup_errors=True) as folder:
        lit_config.scratch_folder = folder
        if "LIT_PRESERVES_TMP" not in os.environ:
            # Beside the launchers, not around them: a test may empty its TMPDIR.
            os.mkdir(temporary := os.path.join(folder, "tmp"))
            for config in {id(test.config): test.config for test in tests}.values():
                config.environment.update(dict.fromkeys(("TMPDIR", "TMP", "TEMP", "TEMPDIR"), temporary))
        if not lit_config.options.preload and not any(test.config.pylit_preload for test in tests):
            yield
            return
        from pylit.workers.preload import preloaded

        with preloaded(tests, lit_config):
            yield
