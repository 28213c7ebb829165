"""The built-in reports. They come through the same hook as a plugin's."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pylit.markers import hookimpl
from pylit.results import PASS, Result

if TYPE_CHECKING:
    from collections.abc import Sequence

    from pylit.options import Options
    from pylit.reporter import Reporter
    from pylit.suite.lit_config import LitConfig
    from pylit.suite.test import Test

# For each option that names a report file, the module that renders it.
_FILES = {
    "output": "json_report",
    "xunit_xml_output": "junit",
    "resultdb_output": "resultdb",
    "time_trace_output": "trace",
}


def report_paths(options: Options) -> list[str]:
    return [path for option in (*_FILES, "html_report") if (path := getattr(options, option))]


def file_reporters(lit_config: LitConfig, plugins: Sequence[object]) -> list[Reporter]:
    from pylit.report.files import FileReport

    options = lit_config.options
    reporters: list[Reporter] = []
    for option, module in _FILES.items():
        if path := getattr(options, option):
            reporters.append(FileReport(path, f"{__name__}.{module}", lit_config))
    if options.html_report:
        from pylit.report.html import HtmlReport

        reporters.append(HtmlReport(options.html_report, lit_config, plugins))
    return reporters


@hookimpl
def pylit_reporters(lit_config: LitConfig, plugins: Sequence[object]) -> list[Reporter]:
    from pylit.report.files import TimesRecord
    from pylit.report.terminal import Terminal

    options = lit_config.options
    reporters = [*file_reporters(lit_config, plugins), Terminal(lit_config, plugins)]
    if not (options.skip_test_time_recording or options.no_execute):  # A test that did not run is not mended.
        reporters.insert(0, TimesRecord(lit_config))
    if options.annotations:
        from pylit.report.annotations import Annotations

        reporters.append(Annotations())
    if options.debugger:
        from pylit.report.debugger import Debugger

        reporters.append(Debugger(options.debugger, lit_config))
    return reporters


@hookimpl(tryfirst=True)
def pylit_finish_test(test: Test, result: Result, lit_config: LitConfig) -> None:
    trace = (result.failed_attempt or result).trace
    if trace and result.code is not PASS:
        from pylit.execution.shtest import services_of

        if services_of(lit_config).records_inputs:
            from pylit.report.failure.diagnosis import add_diagnosis

            add_diagnosis(result, trace, test, lit_config)
