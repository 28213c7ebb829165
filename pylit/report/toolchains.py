"""The notice that tests ran on a plugin's tools. Nobody must take those verdicts for the real compiler's."""

from __future__ import annotations

from collections.abc import Sequence

from pylit.plugins import ask
from pylit.suite.lit_config import LitConfig
from pylit.suite.test import Test, configs_of


def notices(tests: Sequence[Test], lit_config: LitConfig, plugins: Sequence[object]) -> list[str]:
    lines = []
    for toolchain in sorted(set(filter(None, map(lit_config.toolchain_for, configs_of(tests))))):
        kind = ask(plugins, "pylit_describe_toolchain", toolchain=toolchain) or "in-process"
        lines.append(f"Toolchain: {toolchain} ({kind} tools, not those on PATH)")
    return lines
