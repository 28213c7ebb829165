"""The images of one program, and when another is worth making."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager

from pylit.preload.native.constructors import Constructed
from pylit.preload.native.disguise import CHANGING_VARIABLES, Sample, stderr_kind
from pylit.preload.native.errors import Doubt, Gone
from pylit.preload.native.findings import Findings
from pylit.preload.native.frame import strings_of
from pylit.preload.native.image import Image
from pylit.preload.native.layouts import USUAL_LAYOUTS, Layouts
from pylit.preload.native.lease import Lease
from pylit.preload.native.loading import Loader
from pylit.preload.native.page_cache import use_huge_pages
from pylit.preload.native.stops import Stops
from pylit.system import Launch

_LEAST_SAVED_SECONDS = 0.002
_MOST_CONSTRUCTED = 8
# A step is taken once the calls that went without it have lost about as much time as it costs.
_CALLS_TO_LOAD_AGAIN, _CALLS_TO_PROVE, _CALLS_TO_CONSTRUCT_AGAIN = 2, 8, 2
_CALLS_FOR_HUGE_PAGES = 24
_MOST_WISHES = 1000

OffTheClock = Callable[[], AbstractContextManager[object]]

_Setting = tuple[object, ...]
"""All that constructors may depend on: the kind of stderr, the program's names and the environment."""


class Program:
    def __init__(
        self,
        loader: Loader,
        findings: Findings,
        at_once: bool,
        room: Callable[[], int],
        tell: Callable[[str], None],
        off_the_clock: OffTheClock,
    ) -> None:
        """`room` gives the bytes that all images together may still take."""
        self.names = {os.path.basename(loader.file)}
        """Its file's, and those of the links by which it has been called."""
        self.lease = Lease()
        self._loader = loader
        self._findings = findings
        self._at_once = at_once
        self._room = room
        self._tell = tell
        self._off_the_clock = off_the_clock
        self._layouts = Layouts()
        self._loaded: dict[int, Image] = {}  # by layout
        self._constructed: dict[tuple[int, _Setting], Constructed] = {}  # the last used comes last
        self._is_measured = False
        self._may_construct = True
        self._wishes: Counter[Hashable] = Counter()
        self._calls = 0
        self._largest = 0

    @property
    def pays(self) -> bool:
        return self.lease.saved_seconds >= _LEAST_SAVED_SECONDS

    def images(self) -> list[Image]:
        return [*self._loaded.values(), *(each.image for each in self._constructed.values())]

    def start(self, launch: Launch, test: str) -> int | None:
        """The id of a new process for the call, or None if it should start normally."""
        self.names.add(launch.executable.rpartition("/")[2])
        if not self._loader.is_current(launch.executable):
            raise Gone
        layout, strings = self._layouts.next(test, launch.argv), strings_of(launch.argv, launch.env)
        course = self._loader.course
        if layout is None or strings is None or (course and not course.inputs.hold_in(launch.cwd)):
            return None
        if (loaded := self._loaded.get(layout) or self._load(layout, launch)) is None:
            return None
        self._calls += 1
        if self._calls == _CALLS_FOR_HUGE_PAGES and course:
            with self._off_the_clock():
                use_huge_pages([self._loader.file, *course.libraries], self._findings)
        sample = Sample(len(launch.argv), strings, launch.streams[2])
        image = self._constructed_image(layout, launch, sample) or loaded
        if self._is_measured and not self.pays and not self._at_once:
            raise Doubt("that would save too little")
        if image is loaded:
            loaded.take_path(launch.executable)
        frame = image.frame(sample.argc, strings)
        return image.start_copy(frame, launch.streams, launch.cwd, launch.umask)

    def close(self) -> None:
        """End the images. What is known of the program stays, and more can be made."""
        self._end_constructed()
        while self._loaded:
            self._loaded.popitem()[1].tracee.close()
        self._wishes.clear()

    def _end_constructed(self) -> None:
        while self._constructed:
            self._constructed.popitem()[1].image.tracee.close()

    def _is_due(self, wish: Hashable, calls: int) -> bool:
        if len(self._wishes) > _MOST_WISHES:
            self._wishes.clear()
        self._wishes[wish] += 1
        if self._wishes[wish] < calls and not self._at_once:
            return False
        del self._wishes[wish]
        return self._largest <= self._room()

    def _fits(self, image: Image) -> bool:
        """Its size is only known now. If it was too much, there will be no other until there is room."""
        self._largest = max(self._largest, image.size)
        return self._room() >= 0

    def _load(self, layout: int, launch: Launch) -> Image | None:
        may_go_unused = layout >= USUAL_LAYOUTS or (self._loader.course and not self._loaded)
        if not self._is_due(layout, _CALLS_TO_LOAD_AGAIN if may_go_unused else 1):
            return None
        with self._off_the_clock():
            self._loaded[layout] = image = self._loader.load(launch.cwd)
            self.lease.saved_seconds = self.lease.saved_seconds or self._loader.cpu_seconds
        if not self._loader.is_current(launch.executable):
            raise Gone
        if not self._fits(image):
            self._tell("is not preloaded: its images would take too much memory")
            self.close()
            return None
        self._tell("is preloaded")
        return image

    def _constructed_image(self, layout: int, launch: Launch, sample: Sample) -> Image | None:
        """Without one, the call's own copy of the loaded image runs the constructors."""
        if not self._may_construct or (stderr := stderr_kind(sample.stderr)) is None:
            return None
        values = [value for name, value in launch.env.items() if name not in CHANGING_VARIABLES]
        setting = (stderr, launch.executable, launch.argv[0], *launch.env, *values)
        key = layout, setting
        if constructed := self._constructed.pop(key, None):
            self._constructed[key] = constructed
            if sample.argc in constructed.counts:
                return constructed.image
        elif not self._is_due(key, self._calls_to_construct(setting)):
            return None
        self._is_measured = True
        with self._off_the_clock():
            self._loaded[layout].take_path(launch.executable)
            while self._may_construct:
                try:
                    if not (constructed := self._constructed.get(key) or self._construct(key, sample)):
                        return None
                    constructed.check_count(sample)
                    return constructed.image
                except Doubt as doubt:
                    self._step_back(doubt)
        return None

    def _calls_to_construct(self, setting: _Setting) -> int:
        is_proven = self._findings.get(("proven", self._loader.files, setting))
        return _CALLS_TO_CONSTRUCT_AGAIN if is_proven else _CALLS_TO_PROVE

    def _step_back(self, doubt: Doubt) -> None:
        self._end_constructed()
        if self._stops().give_up_best():
            self._tell(f"must stop earlier: {doubt}")
        else:
            self._tell(f"runs its constructors in each call: {doubt}")
            self._may_construct = False

    def _stops(self) -> Stops:
        return Stops(self._findings, self._loader.files, self._at_once)

    def _construct(self, key: tuple[int, _Setting], sample: Sample) -> Constructed | None:
        layout, setting = key
        if len(self._constructed) == _MOST_CONSTRUCTED:
            self._constructed.pop(next(iter(self._constructed))).image.tracee.close()
        self._constructed[key] = Constructed(
            self._loaded[layout], sample, self._stops(), self._findings, (self._loader.files, setting)
        )
        self._findings.add(("proven", self._loader.files, setting), True)
        image = self._constructed[key].image
        self.lease.saved_seconds = self._loader.cpu_seconds + image.tracee.cpu_seconds()
        self._tell(f"is preloaded {'past' if self._constructed[key].stop else 'up to'} main")
        if not self._fits(image):
            self._constructed.pop(key).image.tracee.close()
        return self._constructed.get(key)
