"""The flags and hooks of `--update-tests`. Every run imports this, so the work is imported on demand."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import TYPE_CHECKING

from pylit import hookimpl

if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Sequence

    from pylit import Call, Discrepancy, FlagParser, LitConfig, Result, Test

_SAME_FILE_AS = "updated_as"  # an attribute of a Test, since that is what the workers inherit


@hookimpl
def pylit_add_options(parser: FlagParser) -> None:
    add = parser.add_argument_group("Updating checks").add_argument
    add(
        "--update-handwritten",
        action="store_true",
        help="as --update-tests, and also mend tests that are not marked as generated",
    )
    add(
        "--update-preview",
        action="store_true",
        help="print the changes that --update-tests would make to CHECK lines, and write nothing",
    )
    add(
        "--regenerate",
        action="store_true",
        help="as --update-tests, and write the checks of generated tests anew even where they pass",
    )
    add(
        "--function",
        action="append",
        default=[],
        dest="update_functions",
        metavar="NAME",
        help="update the checks of this function only; may be repeated",
    )
    parser.not_for_reruns |= {"update_handwritten", "update_preview", "regenerate", "update_functions"}


@hookimpl
def pylit_adjust_options(options: Namespace, parser: FlagParser) -> None:
    if options.update_tests or options.update_preview or options.update_handwritten or options.regenerate:
        # lit's own updaters go by this, and they know neither a preview nor functions.
        options.update_tests = not (options.update_preview or options.update_functions)
    elif options.update_functions:
        parser.error("--function needs --update-tests, --update-handwritten or --regenerate")


@hookimpl
def pylit_take_over(tests: Sequence[Test], lit_config: LitConfig) -> None:
    """A file that is a test under several names is updated under one, or each would undo the other."""
    if not _is_updating(lit_config):
        return
    owners: dict[tuple[int, int], Test] = {}
    for test in sorted(tests, key=lambda test: os.path.islink(test.getSourcePath())):
        with suppress(OSError):  # A format's test need not be a file.
            status = os.stat(test.getSourcePath())
            if (owner := owners.setdefault((status.st_dev, status.st_ino), test)) is not test:
                setattr(test, _SAME_FILE_AS, owner.getFullName())


@hookimpl
def pylit_finish_test(test: Test, result: Result, lit_config: LitConfig) -> Result | None:
    if not _is_updating(lit_config):
        return None
    if owner := getattr(test, _SAME_FILE_AS, None):
        if result.code.isFailure:
            result.test_updater_outputs.append(f"Not updated: it is the same file as {owner}")
        return result
    from pylit_authoring.update import update

    return update(test, result, lit_config)


def _is_updating(lit_config: LitConfig) -> bool:
    options = lit_config.options
    return bool(lit_config.update_tests or options.update_preview or options.update_functions)


@hookimpl
def pylit_explain_failure(test: Test, call: Call, lit_config: LitConfig) -> list[Discrepancy] | None:
    from pylit import TestScript
    from pylit_authoring.diagnostics.explaining import explain

    return explain(call, TestScript(test, lit_config))
