"""What must exist while tests run: their folders, and the servers of preloaded commands."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pylit import system
from pylit.execution.services import Services
from pylit.suite import plain
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test, configs_of


@contextmanager
def workspace(tests: Sequence[Test], lit_config: LitConfig, services: Services) -> Iterator[Services]:
    """Gives the services for the workers."""
    system.heed_children()
    for exec_root in {test.suite.exec_root for test in tests}:
        try:
            plain.create_cache(exec_root)
        except OSError as error:
            lit_config.stop(f"cannot create {exec_root!r} for the tests' output: {error.strerror}")
    configs, scratch = configs_of(tests), services.toolboxes.scratch
    assert scratch is not None
    temporary = scratch.variables()
    for config in configs:
        config.environment.update(temporary)
        services.toolboxes.of(config).completed_path(config.environment)  # The workers share its launchers.
    options = lit_config.options
    if options.no_preload or not (options.preload or any(config.pylit_preload for config in configs)):
        yield services
        return
    from pylit.preload.python.client import preloaded

    with preloaded(configs, lit_config, scratch.folder()) as starter:
        yield services._replace(starters=[starter] if starter else [])
