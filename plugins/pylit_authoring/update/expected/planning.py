"""Decide what becomes of each expected diagnostic, so that every RUN line that reads it is content."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from pylit_authoring.diagnostics import Expectation, Seen
from pylit_authoring.diagnostics.dialect import NO_DIAGNOSTICS
from pylit_authoring.diagnostics.verdicts import Mismatch, Verdict, accepts, least_times, mismatches
from pylit_authoring.text import shown_path
from pylit_authoring.update.checks import Check
from pylit_authoring.update.expected.commenting import Commenter, Wish
from pylit_authoring.update.expected.source import Source
from pylit_authoring.update.expected.wording import Phrase, Phraser
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.sharing import Prefixes

_Wishes = Mapping[int, Wish | None]
"""By the number of the run. None is the wish for no directive."""


class Planner:
    def __init__(
        self,
        path: str,
        verdicts: Sequence[Verdict],
        source: Source,
        commenter: Commenter,
        phraser: Phraser,
        warn: Callable[[str], None],
    ) -> None:
        self._path, self._verdicts, self._dialect = path, verdicts, source.dialect
        self._commenter, self._phraser, self._warn = commenter, phraser, warn
        self._source, self._expectations = source, source.expectations
        self._counts = "times" in self._dialect.directive.groupindex

    def plan(self) -> None:
        unmet: dict[Expectation, dict[int, Mismatch]] = defaultdict(dict)
        surplus: dict[Seen, dict[int, int]] = defaultdict(dict)
        for run, verdict in enumerate(self._verdicts):
            for mismatch in mismatches(verdict, self._expectations, self._path):
                self._require_mendable(mismatch, verdict)
                expectation, missing, seen = mismatch
                if expectation and len(missing) < least_times(expectation):
                    unmet[expectation][run] = Mismatch(expectation, missing)  # Some still come as expected.
                elif expectation:
                    unmet[expectation][run] = mismatch
                    continue
                if seen:
                    surplus[seen[0]][run] = surplus[seen[0]].get(run, 0) + len(seen)
        for expectation, by_run in unmet.items():
            self._mend(expectation, by_run)
        self._add({seen: times for seen, times in surplus.items() if not self._count_up(seen, times)})
        self._settle_no_diagnostics({run for times in surplus.values() for run in times})

    def _require_mendable(self, mismatch: Mismatch, verdict: Verdict) -> None:
        expectation, missing, seen = mismatch
        is_intended = bool(expectation and self._dialect.refusals.search(expectation.text))
        is_refused = bool(seen and self._dialect.refusals.search(seen[0].message))
        if seen and not seen[0].path and seen[0].severity == "error":  # It is about the command line.
            is_refused, is_intended = True, expectation is not None and expectation.target is None
        if is_refused and not is_intended:
            where = f"line {seen[0].line}" if seen[0].path == self._path else "it"
            raise NotUpdated(f"only a person can mend what {where} gets: {seen[0].message}")
        if missing and expectation is None:
            place = f"{shown_path(missing[0].path)}:{missing[0].line}"
            raise NotUpdated(
                f"the {missing[0].severity} that {place} expects is no comment of the test's own"
            )
        if expectation and not seen and self._dialect.ignores(verdict.call.argv, expectation.severity):
            raise NotUpdated(
                f"{_quoted(expectation)} fails, and the RUN line at line {verdict.call.line} "
                "does not tell what came in its place"
            )

    def _mend(self, old: Expectation, by_run: Mapping[int, Mismatch]) -> None:
        wishes: _Wishes = {run: self._wish(old, mismatch) for run, mismatch in by_run.items()}
        readers = {*wishes, *self._readers(old.origin, old.prefix)}
        # Under `#if`, a run that does not complain may not have read it at all. If it has, it will say so.
        if not self._source.is_conditional(old.origin):
            wishes = {**dict.fromkeys(readers, Wish.of(old)), **wishes}
        wishes = self._agreed(wishes, {run: x.seen[0].message for run, x in by_run.items() if x.seen})
        distinct = set(wishes.values())
        new = list(filter(None, distinct)) if len(distinct) == 1 else self._with_prefixes(wishes, old.origin)
        if new is None:
            raise NotUpdated(
                f"RUN lines disagree about {_quoted(old)}; give each a prefix of its own as well"
            )
        self._commenter.replace(old, new)
        if None in wishes.values():
            fate = "now holds for fewer RUN lines" if new else "is removed"
            self._warn(f"{_quoted(old)} {fate}: the {old.severity} is no longer given")

    def _wish(self, old: Expectation, mismatch: Mismatch) -> Wish | None:
        wish, missing = Wish.of(old), mismatch.missing[0]
        if missing.seen_as:
            return wish._replace(severity=missing.seen_as)
        if not mismatch.seen:
            times = least_times(old) - len(mismatch.missing)
            return wish._replace(times=_times(old, times)) if times > 0 else None
        seen = mismatch.seen[0]
        phrase = self._phraser.reworded(old, seen.message)
        if phrase is None:
            raise NotUpdated(f"{_quoted(old)} cannot keep its regexes and match '{seen.message}'")
        if not _share_a_word(old.text, seen.message):
            self._warn(f"{_quoted(old)} now expects a quite different {seen.severity}")
        wish = wish._replace(severity=seen.severity, phrase=phrase, times=_times(old, len(mismatch.seen)))
        target = missing.target or old.target
        is_anywhere = target is None and old.place.endswith("*")
        if is_anywhere or (seen.path, seen.line) == (self._path, target):
            return wish
        return wish._replace(place=self._place_of(seen))

    def _agreed(self, wishes: _Wishes, messages: Mapping[int, str]) -> _Wishes:
        """One wording for all, if the runs differ in no more than that, as in what `size_t` stands for."""
        present = [wish for wish in wishes.values() if wish]
        if len(messages) < len(wishes) or len({wish._replace(phrase=Phrase("")) for wish in present}) != 1:
            return wishes
        for phrase in (wish.phrase for wish in present):
            if all(map(phrase.accepts, messages.values())):
                return dict.fromkeys(wishes, present[0]._replace(phrase=phrase))
        line = present[0].place if isinstance(present[0].place, int) else 0
        common = self._phraser.common(list(messages.values()))
        if common is None or self._with_prefixes(wishes, line) is not None:
            return wishes
        return dict.fromkeys(wishes, present[0]._replace(phrase=common))

    def _place_of(self, seen: Seen) -> int | str:
        if seen.path == self._path:
            return seen.line
        # Where the test already names that file, it has a name that the compiler can find.
        for name in (each.place.rpartition(":")[0] for each in self._expectations):
            if name and seen.path.endswith(os.sep + os.path.normpath(name)):
                return f"{name}:{seen.line}"
        if place := self._dialect.anywhere if seen.path else self._dialect.nowhere:
            return place
        raise NotUpdated(f"no comment of the test can expect the {seen.severity} in {shown_path(seen.path)}")

    def _count_up(self, seen: Seen, times: Mapping[int, int]) -> bool:
        """Raise the count of a directive that expects this very diagnostic, if one does."""
        if not self._counts or seen.path != self._path or len(set(times.values())) > 1:
            return False
        for old in self._expectations:
            if (old.target, old.severity) != (seen.line, seen.severity) or self._commenter.has_replaced(old):
                continue
            is_read = old.origin == seen.line or not self._source.is_conditional(old.origin)
            is_plain = not old.times or old.times.isdigit()
            is_wanted_by_all = set(self._readers(old.origin, old.prefix)) == set(times)
            if is_read and is_plain and is_wanted_by_all and accepts(old.text, old.is_regex, seen.message):
                more = least_times(old) + max(times.values())
                self._commenter.replace(old, [Wish.of(old)._replace(times=str(more))])
                return True
        return False

    def _add(self, surplus: Mapping[Seen, Mapping[int, int]]) -> None:
        left_over: dict[Seen, dict[int, list[Seen]]] = defaultdict(lambda: defaultdict(list))
        for seen, times in surplus.items():
            wishes = {run: self._new_wish(seen, number) for run, number in times.items()}
            if new := self._with_prefixes(wishes, self._line_of(seen)):
                self._commenter.add(new)
                continue
            for run in times:
                left_over[seen._replace(message="")][run].append(seen)
        for place, by_run in left_over.items():
            for turn in range(max(map(len, by_run.values()))):
                sightings = {run: each[turn] for run, each in by_run.items() if turn < len(each)}
                wishes = {run: self._new_wish(seen, surplus[seen][run]) for run, seen in sightings.items()}
                agreed = self._agreed(wishes, {run: seen.message for run, seen in sightings.items()})
                self._commenter.add(self._for_at_least(agreed, place, next(iter(sightings.values())).message))

    def _new_wish(self, seen: Seen, times: int) -> Wish:
        written = str(times) if times > 1 and self._counts else ""
        return Wish("", seen.severity, self._phraser.new(seen.message), self._place_of(seen), written)

    def _line_of(self, seen: Seen) -> int:
        return seen.line if seen.path == self._path else 0

    def _for_at_least(self, wishes: _Wishes, seen: Seen, message: str) -> list[Wish]:
        """A line under `#if` can take a prefix that other runs have too."""
        line = self._line_of(seen)
        if new := self._with_prefixes(wishes, line):
            return new
        wish = next(iter(wishes.values()))
        shared = [x for x in self._verdicts[min(wishes)].prefixes if set(wishes) <= set(self._readers(0, x))]
        if wish and shared and len(set(wishes.values())) == 1 and self._source.is_conditional(line):
            return [wish._replace(prefix=min(shared, key=lambda prefix: len(self._readers(0, prefix))))]
        raise NotUpdated(
            f"only some RUN lines get the {seen.severity} '{message}'; give each a prefix of its own as well"
        )

    def _readers(self, line: int, prefix: str | None = None) -> list[int]:
        """The runs that were given this line of the test; all, for line 0."""
        return [
            run
            for run, verdict in enumerate(self._verdicts)
            if (prefix is None or prefix in verdict.prefixes)
            and (not line or any(line in lines for lines in verdict.inputs))
        ]

    def _with_prefixes(self, wishes: _Wishes, line: int) -> list[Wish] | None:
        """Directives for this line that give each run its wish. None if the prefixes do not allow it."""
        readers = {*wishes, *self._readers(line)}
        prefixes = Prefixes([x.prefixes if run in readers else () for run, x in enumerate(self._verdicts)])
        checks = {run: [Check("", repr(wish))] if (wish := wishes.get(run)) else [] for run in readers}
        blocks = prefixes.in_blocks(checks, {each.prefix for each in self._expectations if each.text})
        if blocks is None:
            return None
        chosen = ((block.prefix, wishes[min(prefixes.runs[block.prefix])]) for block in blocks)
        return [wish._replace(prefix=prefix) for prefix, wish in chosen if wish]

    def _settle_no_diagnostics(self, gaining: Iterable[int]) -> None:
        """A run has either that comment or directives."""
        gaining = set(gaining)
        for old in self._expectations:
            if old.severity == NO_DIAGNOSTICS and gaining.intersection(self._readers(old.origin, old.prefix)):
                self._commenter.replace(old, [])
                self._warn(f"{_quoted(old)} is removed, as there are diagnostics now")
        wish = Wish("", NO_DIAGNOSTICS, Phrase(""), "", "")
        lacking = {
            run for run, verdict in enumerate(self._verdicts) if verdict.report.lacks_directives
        } - gaining
        for lines in {next(iter(self._verdicts[run].inputs), range(1, 2)) for run in lacking}:
            runs = [
                run
                for run in lacking
                if lines in self._verdicts[run].inputs or not self._verdicts[run].inputs
            ]
            new = self._with_prefixes(dict.fromkeys(runs, wish), lines.start)
            if new is None:
                raise NotUpdated(
                    "only some RUN lines get no diagnostics; give each a prefix of its own as well"
                )
            self._commenter.add_at_top(new, lines.start)


def _times(old: Expectation, least: int) -> str:
    """The old count with another lower bound."""
    if least == least_times(old):
        return old.times
    rest = re.sub(r"^\d*", "", old.times)
    return "" if least == 1 and not rest else f"{least}{rest}"


def _share_a_word(text: str, message: str) -> bool:
    """Short words, such as `the`, say nothing."""
    words = re.findall(r"\w{4,}", text.lower())
    return not words or any(word in message.lower() for word in words)


def _quoted(expectation: Expectation) -> str:
    return f"'{' '.join(expectation.found[0].split())}' (line {expectation.line})"
