"""What the flags of one run say. `flags.py` reads them, and `docs/commands.md` gives their meanings."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from pylit.results import ResultCode


class Options:
    """It cannot be changed. The values of plugins' flags are attributes too."""

    paths: Sequence[str]
    version: bool
    workers: int | None
    config_prefix: str
    params: Mapping[str, Any]
    rerun_flags: Sequence[str]
    """The flags that bear on a verdict, as they were given."""
    plugin_flags: Sequence[str]
    """The flags of plugins that were given."""
    whole_run_flags: Sequence[str]
    """Those of pylit's own that were given, and that mean nothing to a host which runs one test at a time."""

    toolchain: str | None
    path: Sequence[str]
    no_builtin: Sequence[str]
    plugin: Sequence[str]
    preload: Sequence[str]
    no_preload: bool
    vendor: str | None

    test_output: str
    print_result_after: str
    diagnostic_level: str
    terse_summary: bool | None
    progress_bar: bool | None
    explain: bool | None
    min_output_interval: float
    annotations: str | None
    relative_paths: bool
    shown_codes: Sequence[ResultCode]
    time_tests: bool
    slowest_limit: int | None

    output: str | None
    xunit_xml_output: str | None
    html_report: str | None
    resultdb_output: str | None
    time_trace_output: str | None
    report_failures_only: bool
    use_unique_output_file_name: bool
    skip_test_time_recording: bool

    timeout: int | None
    max_time: int | None
    max_failures: int | None
    max_retries_per_test: int | None
    repeat: int
    watch: bool
    debugger: Sequence[str] | None
    ignore_fail: bool
    allow_empty_runs: bool
    no_execute: bool
    update_tests: bool
    pass_env: Sequence[str]
    per_test_coverage: bool
    gtest_sharding: bool
    vg: bool
    vg_leak: bool
    vg_arg: Sequence[str]

    filter: re.Pattern[str] | None
    filter_out: re.Pattern[str] | None
    filter_failed: bool
    max_tests: int | None
    order: str
    xfail: Sequence[str]
    xfail_not: Sequence[str]
    exclude_xfail: bool
    unsupported: Sequence[str]
    unsupported_not: Sequence[str]
    num_shards: int | None
    run_shard: int | None

    show_suites: bool
    show_tests: bool
    show_used_features: bool
    show_shells: bool
    debug: bool

    def __init__(self, values: Mapping[str, Any]) -> None:
        vars(self).update(values)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"the option {name!r} cannot be changed; see the hook pylit_adjust_options")

    def __getattr__(self, name: str) -> Any:
        """It tells type checkers of the plugins' flags, and is reached only for a name that no flag has."""
        raise AttributeError(f"there is no option {name!r}")

    def toolchain_or(self, configs_choice: str | None) -> str | None:
        """The command line has the last word. None is the tools on PATH."""
        chosen = self.toolchain or configs_choice
        return None if chosen == "native" else chosen
