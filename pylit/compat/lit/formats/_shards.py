"""How a GoogleTest program's cases are dealt out to shards, and come back as tests of their own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from pylit.garbage import no_collections
from pylit.results import EXCLUDED, FAIL, TIMEOUT, XFAIL, Result, ResultCode
from pylit.suite.config import TestingConfig
from pylit.suite.test import Test

from .. import util

_LARGEST_SHARD = 512
_CORES_OF_ANY_MACHINE = 16  # Under --num-shards all must find the same tests, or some would run on none.

Name = tuple[str, str]  # a case's group, and its own name


class Shard(Test):
    """One run of a program: all of its cases, or the part with this index."""

    part: tuple[int, int] | None = None  # index, total
    names: Sequence[Name] = ()
    siblings: Sequence[Shard] = ()
    """All shards of the program."""
    named_cases: dict[Name, Test] | None = None
    """They are made only if the command line has filters or marks, which may name them."""

    def pylit_cases(self) -> Sequence[Test]:
        if self.named_cases is None:
            with no_collections():
                self.named_cases = {name: self.new_case(name) for name in self.names}
        return list(self.named_cases.values())

    def new_case(self, name: Name) -> Test:
        return Test(self.suite, (*self.path_in_suite[:-2], *name), self.config, self.file_path)

    @cached_property
    def is_whole(self) -> bool:
        """Whether the filters have left it all of its cases."""
        return all(case.is_chosen for case in (self.named_cases or {}).values())

    def chosen_names(self) -> list[Name] | None:
        """None unless a filter has left out some case of the program, which undoes its own sharding."""
        if all(shard.is_whole for shard in self.siblings):
            return None
        return [name for name, case in (self.named_cases or {}).items() if case.is_chosen]

    def judge(self, name: Name, result: Result) -> None:
        """Apply the marks that the command line has put on this one case."""
        if self.named_cases and (case := self.named_cases.get(name)) and case.xfails:
            case.for_one_run().setResult(result)


class ShardResult(Result):
    cases: Sequence[tuple[Name, ResultCode, str, float | None]] = ()
    """With each one's output and time. A `Result` for each would take several times as long to send."""
    is_unexplained = False
    """The program failed for more than its cases, as when a sanitizer finds a leak at exit."""


def split(shard: Test) -> list[Test]:
    result = shard.result
    if not isinstance(shard, Shard) or not isinstance(result, ShardResult) or result.code is TIMEOUT:
        return [shard]
    tests, start, unreported = [], result.start or 0, dict(shard.named_cases or {})
    for name, code, output, elapsed in result.cases:
        test = unreported.pop(name, None) or shard.new_case(name)
        case = Result(XFAIL if result.code is XFAIL and code is FAIL else code, output, elapsed)
        test.result, case.start, case.pid = case, start, result.pid
        start += elapsed or 0
        tests.append(test)
    for test in unreported.values():
        if not test.is_chosen:
            test.result = Result(EXCLUDED)
            tests.append(test)
    if result.is_unexplained or (shard.isFailure() and not any(test.isFailure() for test in tests)):
        tests.append(shard)
    return tests


def enabled_cases(listing: str, config: TestingConfig) -> Iterator[Name]:
    """In the order in which the program deals them out to its shards."""
    runs_disabled = config.environment.get("GTEST_ALSO_RUN_DISABLED_TESTS", "0") != "0"
    group = ""
    for line in listing.splitlines():
        name = line.partition("  # ")[0].strip()  # The comment shows a parameter.
        if not line.startswith("  "):
            group = name.removesuffix(".")
        elif runs_disabled or "/DISABLED_" not in f"/{group}/{name}":
            yield group, name


def shard_count(cases: int, is_shared_out: bool) -> int:
    """Few shards, since each costs a start of the program, but enough to keep every core busy."""
    size, cores = _LARGEST_SHARD, _CORES_OF_ANY_MACHINE if is_shared_out else util.usable_core_count()
    while size > 1 and -(-cases // size) < cores:
        size //= 2
    return -(-cases // size)


def filter_for(shard: Shard, chosen: Sequence[Name]) -> str:
    """A variable's size is limited, so this names the cases to leave out where that is shorter."""
    if (
        shard.part is None
        and len(chosen) * 2 > len(shard.names)
        and "GTEST_FILTER" not in shard.config.environment
    ):
        return "-" + ":".join(map(".".join, sorted(set(shard.names).difference(chosen))))
    return ":".join(map(".".join, chosen))
