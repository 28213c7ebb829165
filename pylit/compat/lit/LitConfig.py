"""The class of `lit_config`, for formats that make one of their own to probe a compiler."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from pylit import flags
from pylit.execution import shtest
from pylit.execution.services import Services
from pylit.execution.toolbox import Toolboxes
from pylit.options import Options
from pylit.plugins import Plugins
from pylit.suite import lit_config


class LitConfig(lit_config.LitConfig):
    def __init__(
        self,
        progname: str = "lit",
        path: Sequence[str] = (),
        *,
        params: Mapping[str, object] | None = None,
        useValgrind: bool = False,
        valgrindLeakCheck: bool = False,
        valgrindArgs: Sequence[str] = (),
        config_prefix: str | None = None,
        **settings: Any,
    ) -> None:
        """Each of lit's other arguments, which vary with its version, sets the attribute of its name."""
        arguments = [f"--path={folder}" for folder in path] + [f"--vg-arg={word}" for word in valgrindArgs]
        arguments.append(f"--config-prefix={config_prefix or 'lit'}")
        values = vars(flags.parse(flags.build_parser(), arguments, params or {}))
        options, plugins = Options(values | {"vg": useValgrind, "vg_leak": valgrindLeakCheck}), Plugins()
        super().__init__(options, plugins.config_keys())
        shtest.provide(self, Services(Toolboxes(plugins, options, None)))
        self.progname = progname
        vars(self).update((name, value) for name, value in settings.items() if value is not None)
