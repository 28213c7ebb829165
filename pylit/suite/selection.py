"""Which of the discovered tests run, in what order, and with which marks from the command line."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pylit.options import Options
from pylit.suite.test import Test

if TYPE_CHECKING:
    from pylit.suite.lit_config import LitConfig


def matching(tests: Sequence[Test], options: Options) -> list[Test]:
    """Those that the filters let through."""
    return by_last_result(by_name(tests, options), options)


def by_name(tests: Sequence[Test], options: Options) -> list[Test]:
    if options.filter or options.filter_out:
        return [test for test in tests if _choose(test, options)]
    return list(tests)


def by_last_result(tests: Sequence[Test], options: Options) -> list[Test]:
    return [test for test in tests if test.previous_failure or not options.filter_failed]


def _choose(test: Test, options: Options) -> bool:
    """A case goes by its own name and by that of its test, which runs if any of its cases does."""
    name, cases = test.getFullName(), test.pylit_cases()
    for case in cases:
        case.is_chosen = _is_wanted((name, case.getFullName()), options)
    return any(case.is_chosen for case in cases) if cases else _is_wanted((name,), options)


def _is_wanted(names: Sequence[str], options: Options) -> bool:
    if options.filter and not any(map(options.filter.search, names)):
        return False
    return not (options.filter_out and any(map(options.filter_out.search, names)))


def shard(tests: list[Test], lit_config: LitConfig) -> list[Test]:
    """This run's share, cut by name alone, so that shards agree whatever each knows of earlier runs."""
    number, count = lit_config.options.run_shard or 1, lit_config.options.num_shards or 1
    places = range(number - 1, len(tests), count)
    shown = ", ".join(str(place + 1) for place in places[:3]) + (", ..." if len(places) > 3 else "")
    size = f"{len(places)}/{len(tests)}"
    lit_config.report(
        "note", f"Selecting shard {number}/{count} = size {size} = tests #({count}*k)+{number} = [{shown}]"
    )
    return [tests[place] for place in places]


def in_order(tests: list[Test], order: str) -> list[Test]:
    if order == "random":
        import random

        return random.sample(tests, len(tests))
    if order == "smart":
        return sorted(tests, key=lambda test: (not test.previous_failure, -test.previous_elapsed))
    return tests


def apply_marks(tests: Sequence[Test], options: Options) -> None:
    marks = [
        set(options.xfail),
        set(options.xfail_not),
        set(options.unsupported),
        set(options.unsupported_not),
    ]
    if not (any(marks) or options.exclude_xfail):
        return
    any_marked = set().union(*marks)
    for test in [*tests, *(case for each in tests for case in each.pylit_cases())]:
        names = {"/".join(test.path_in_suite), os.sep.join(test.path_in_suite), test.getFullName()}
        test.exclude_xfail = options.exclude_xfail
        if names.isdisjoint(any_marked):
            continue
        xfail, xfail_not, unsupported, unsupported_not = (bool(names & marked) for marked in marks)
        if xfail:
            test.xfails.append("*")
        test.xfail_not |= xfail_not
        if unsupported:
            test.unsupported.append("true")
        test.unsupported_not |= unsupported_not
