"""Run, wait for a change, find the tests that it affects, and run those."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NoReturn

from pylit.interruption import Interruption
from pylit.plugins import PluginError
from pylit.report import console, report_paths
from pylit.results import SKIPPED, Result
from pylit.session import Session
from pylit.suite.test import Test
from pylit.watch.catalog import Catalog, folders_below, key_of
from pylit.watch.dependents import Dependents, Key
from pylit.watch.events import Events, files_in
from pylit.watch.reloading import ProcessState

_SETTLE_SECONDS = 1.0  # of quiet beside the programs, after which a build is taken to be over


class Loop:
    def __init__(
        self, session: Session, found: list[Test], before_configs: ProcessState, interruption: Interruption
    ) -> None:
        self._catalog = Catalog(session, found, before_configs.cwd)
        self._before_configs = before_configs
        self._interruption = interruption
        self._events = Events()
        self._dependents = Dependents()
        self._unseen: set[str] = set()  # changes from before their folders were watched
        self._saved: dict[str, int] = {}  # the hash of each test's file that changed while its test ran
        self._stale_configs: set[str] = set()
        self._postponed: set[Key] = set()  # until a broken config is mended
        self._cut_off: list[Key] = []  # by --max-failures or --max-time
        self._failures: dict[Key, Result] = {}  # of each test's last run
        self._reports = set(map(os.path.realpath, report_paths(session.options)))

    def run(self) -> NoReturn:
        """Only a signal ends it."""
        try:
            self._watch(self._catalog.folders())
            keys: Collection[Key] = self._catalog.tests
            while True:
                self._run_round(keys)
                console.write("\n-- Watching for changes; Ctrl-C ends --\n")
                while not (keys := self._affected_by(self._next_changes())):
                    pass
        except OSError as error:
            self._catalog.session.lit_config.stop(f"cannot watch for changes: {error}")
        finally:
            self._events.close()
            self._catalog.session.close()

    def _run_round(self, keys: Collection[Key]) -> None:
        session, start = self._catalog.session, time.time()
        ordered = sorted(keys, key=lambda key: key not in self._failures)
        due = dict.fromkeys([*ordered, *filter(self._catalog.has, self._cut_off)])
        tests = [self._catalog.tests[key] for key in due]
        for test in tests:
            test.result = None
        reported = tests + self._still_failing(due)
        session.run(tests, reported, session.reporters(session.plugins_of(tests)), self._interruption)
        paths = self._take_results(tests)
        folders = {os.path.dirname(path) for path in paths}
        folders.update(folder for path in paths if os.path.isdir(path) for folder in folders_below(path))
        new = self._watch(folders)
        changed = {path for path in paths if _changed_since(path, start)}
        self._unseen.update(path for path in changed if os.path.dirname(path) in new)
        self._dependents.note_unchanged(
            filter(os.path.exists, paths - changed), set(due).difference(self._cut_off)
        )

    def _still_failing(self, due: Collection[Key]) -> list[Test]:
        """With their last results, lest a round's summary and reports look as if all were well."""
        tests = []
        for key, result in self._failures.items():
            if key not in due and self._catalog.has(key):
                tests.append(test := self._catalog.tests[key])
                test.result, result.pid = result, None  # It has no place on this round's timeline.
        return tests

    def _take_results(self, tests: Sequence[Test]) -> set[str]:
        """Gives the paths on which they depend."""
        paths: set[str] = set()
        self._cut_off = []
        for test in tests:
            key, result, test.result = key_of(test), test.result, None
            if result is None or (result.code is SKIPPED and result.start is None):
                self._cut_off.append(key)
                continue
            paths.update(self._dependents.note(key, result, test.config.environment))
            self._failures.pop(key, None)
            if result.code.isFailure:
                self._failures[key] = result
        return paths

    def _watch(self, folders: Collection[str]) -> set[str]:
        with self._interruption.deferred():  # The library would take a signal's exception for its own.
            return self._events.add(folders)

    def _next_changes(self) -> set[str]:
        """Once a program has changed, this waits until the build has settled."""
        changes, self._unseen = self._unseen, set()
        programs, settled = self._dependents.programs, 0.0
        build_folders = {os.path.dirname(path) for path in programs}
        new = set(changes)
        with self._interruption.deferred():
            while not self._interruption.has_come():
                is_near_programs = not build_folders.isdisjoint(map(os.path.dirname, new))
                if is_near_programs and not programs.isdisjoint(changes):
                    settled = time.monotonic() + _SETTLE_SECONDS
                if changes and time.monotonic() >= settled:
                    break
                seen = self._events.wait(self._dependents.known_in)
                new = {path for path in seen if not self._is_own_output(path)}
                changes |= new
        return changes

    def _affected_by(self, changes: set[str]) -> Sequence[Key]:
        keys, self._postponed = self._postponed, set()
        catalog, folders, needs_search = self._catalog, set(filter(os.path.isdir, changes)), False
        new_folders = [each for path in filter(catalog.is_in_suite, folders) for each in folders_below(path)]
        for path in (changes - folders).union(files_in(self._watch(new_folders))):
            keys |= self._dependents.of(path)
            if catalog.is_config(path):
                self._stale_configs.add(path)
            elif path in catalog.by_file:
                keys.update(catalog.by_file[path] if self._is_edited(path) else ())
            elif os.path.isfile(path) and catalog.may_be_test(path):
                found = catalog.look_for(path)
                keys.update(found or ())
                needs_search |= found is None and path not in self._dependents
        if needs_search or self._stale_configs:
            known = set(self._catalog.tests)
            if not self._search_again():
                self._postponed = keys
                return []
            keys |= self._catalog.tests.keys() - known
            keys.update(key for config in self._stale_configs for key in self._catalog.governed_by(config))
            self._stale_configs.clear()
        return sorted(filter(self._catalog.has, keys))

    def _is_own_output(self, path: str) -> bool:
        """A report, or the file that stdout leads to."""
        if path in self._reports:
            return True
        with suppress(OSError):
            return any(os.path.samestat(os.stat(path), os.fstat(stream)) for stream in (1, 2))
        return False

    def _is_edited(self, path: str) -> bool:
        """A test that touches its own file would otherwise run for ever."""
        if not self._dependents.is_written_by(path, self._catalog.by_file[path]):
            return True
        before = self._saved.get(path)
        with suppress(OSError), open(path, "rb") as file:
            self._saved[path] = hash(file.read())
        return self._saved.get(path) != before

    def _search_again(self) -> bool:
        """With the configs as they are now. If one is broken, that is printed, and the old tests are kept."""
        self._before_configs.restore()
        try:
            session = Session(self._catalog.session.options)
        except PluginError as error:
            print(f"pylit: error: {error}", file=sys.stderr)
            return False
        try:
            found = session.find(session.options.paths)
            session.plugins_of(found)
        except PluginError as error:
            print(f"pylit: error: {error}", file=sys.stderr)
        except SystemExit:
            if self._interruption.has_come():
                raise
        else:
            if not session.lit_config.numErrors:
                for result in self._failures.values():
                    result.output = result.output  # It may lie in a file of the old session.
                for test in found if session.options.filter_failed else ():
                    test.previous_failure |= key_of(test) in self._catalog.tests  # Mended, it stays watched.
                self._catalog.session.close()
                self._catalog = Catalog(session, found, self._before_configs.cwd)
                self._watch(self._catalog.folders())
                return True
        session.close()
        return False


def _changed_since(path: str, moment: float) -> bool:
    return os.path.lexists(path) and os.lstat(path).st_ctime >= moment
