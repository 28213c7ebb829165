"""The images of one program, and when another is worth making."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Hashable

from pylit.preload.native import constructors
from pylit.preload.native.constructors import CHANGING_VARIABLES, Sample
from pylit.preload.native.errors import Doubt, Gone
from pylit.preload.native.frame import strings_of
from pylit.preload.native.image import Image
from pylit.preload.native.loading import Loader
from pylit.preload.native.page_cache import use_huge_pages
from pylit.system import Launch

SHORTEST_LEASE, LONGEST_LEASE = 0.5, 10.0
"""For how many seconds images wait for the next call. While they do, the program's file cannot be written."""

_LEASE_PER_START = 20  # Calls that are further apart than this many start-ups would gain under 5%.
_LEAST_SAVED_SECONDS = 0.002
_LAYOUTS = 2
_MOST_AT_MAIN = 8
# A step is taken once the calls that went without it have lost about as much time as it costs.
_CALLS_TO_LOAD, _CALLS_TO_CONSTRUCT, _CALLS_TO_CHECK_COUNT = 2, 5, 3
_CALLS_FOR_HUGE_CODE, _CALLS_FOR_HUGE_CONSTANTS = 24, 500
_MOST_WISHES = 1000


class Program:
    def __init__(
        self, loader: Loader, at_once: bool, room: Callable[[], int], tell: Callable[[str], None]
    ) -> None:
        """`room` gives the bytes that all images together may still take."""
        self._loader = loader
        self._at_once = at_once
        self._room = room
        self._tell = tell
        self._loaded: dict[int, Image] = {}  # by address layout
        self._at_main: dict[Hashable, Image] = {}  # the one that was used last comes last
        self._wishes: Counter[Hashable] = Counter()
        self._calls = 0
        self._largest = 0
        self._checked_counts: set[int] = set()
        self._may_construct = True
        self._constructor_seconds = 0.0
        self._renewed = 0.0
        self._test = ""
        self._calls_in_test = 0
        self._served_in_test: set[Hashable] = set()

    def images(self) -> list[Image]:
        return [*self._loaded.values(), *self._at_main.values()]

    def start(self, launch: Launch, test: str) -> int | None:
        """The id of a new process for the call, or None if it should start normally."""
        self.close_if_lapsed()
        if time.monotonic() - self._renewed > self._lease() / 5:
            self._renew()
        if not self._loader.inputs.are_unchanged():
            raise Gone
        layout, strings = self._next_layout(launch, test), strings_of(launch.argv, launch.env)
        if layout is None or strings is None:
            return None
        loaded = self._loaded.get(layout) or self._load(layout, launch.cwd)
        if loaded is None or not self._loader.inputs.hold_in(launch.cwd):
            return None
        self._calls += 1
        if self._calls in (_CALLS_FOR_HUGE_CODE, _CALLS_FOR_HUGE_CONSTANTS):
            self._hold()
            use_huge_pages(loaded.tracee.regions(), for_constants=self._calls > _CALLS_FOR_HUGE_CODE)
            self._renew()
        sample = Sample(len(launch.argv), strings, launch.streams[2])
        image = self._image_at_main(layout, launch, sample) or loaded
        is_measured = self._checked_counts or not self._may_construct
        if is_measured and self._saved_seconds() < _LEAST_SAVED_SECONDS and not self._at_once:
            raise Doubt("that would save too little")
        frame = image.frame(sample.argc, strings)
        return image.start_copy(frame, launch.streams, launch.cwd, launch.umask, self._lease())

    def close(self) -> None:
        """End the images. What is known of the program stays, and more can be made."""
        self._end_images_at_main()
        while self._loaded:
            image = self._loaded.popitem()[1]
            image.tracee.kill()
            image.layout.channel.close()
        self._wishes.clear()

    def close_if_lapsed(self) -> None:
        if time.monotonic() - self._renewed > self._lease():
            self.close()

    def _end_images_at_main(self) -> None:
        while self._at_main:
            self._at_main.popitem()[1].tracee.kill()

    def _saved_seconds(self) -> float:
        return self._loader.cpu_seconds + self._constructor_seconds

    def _lease(self) -> float:
        return min(max(_LEASE_PER_START * self._saved_seconds(), SHORTEST_LEASE), LONGEST_LEASE)

    def _renew(self) -> None:
        self._renewed = time.monotonic()
        for image in self.images():
            image.runner.perform([image.live_for(self._lease())])

    def _hold(self) -> None:
        """Before work that may take longer than the lease."""
        for image in self.images():
            image.runner.perform([image.live_for(2 * constructors.MOST_SECONDS)])

    def _next_layout(self, launch: Launch, test: str) -> int | None:
        """A test may compare two runs to see that no output depends on addresses, so those must differ."""
        if test != self._test:
            self._test, self._calls_in_test = test, 0
            self._served_in_test.clear()
        layout = self._calls_in_test % _LAYOUTS
        self._calls_in_test += 1
        if (call := (layout, *launch.argv)) in self._served_in_test:
            return None
        self._served_in_test.add(call)
        return layout

    def _is_due(self, wish: Hashable, calls: int) -> bool:
        if len(self._wishes) > _MOST_WISHES:
            self._wishes.clear()
        self._wishes[wish] += 1
        if self._wishes[wish] < calls and not self._at_once:
            return False
        del self._wishes[wish]
        return self._largest <= self._room()

    def _admit(self, image: Image) -> bool:
        """Its size is only known now. If it was too much, there will be no other until there is room."""
        self._largest = max(self._largest, image.size)
        self._renew()
        return self._room() >= 0

    def _load(self, layout: int, cwd: str) -> Image | None:
        if not self._is_due(layout, _CALLS_TO_LOAD if self._loader.is_watched and not self._loaded else 1):
            return None
        self._hold()
        self._loaded[layout] = image = self._loader.load(cwd)
        if not self._loader.inputs.are_unchanged():
            raise Gone
        if not self._admit(image):
            self._tell("is not preloaded: its images would take too much memory")
            self.close()
            return None
        self._tell("is preloaded")
        return image

    def _image_at_main(self, layout: int, launch: Launch, sample: Sample) -> Image | None:
        """Without one, the call's own copy of the loaded image runs the constructors."""
        if not self._may_construct or (stderr := constructors.stderr_kind(sample.stderr)) is None:
            return None
        values = [value for name, value in launch.env.items() if name not in CHANGING_VARIABLES]
        setting = (layout, stderr, launch.argv[0], *launch.env, *values)
        loaded = self._loaded[layout]
        try:
            if (
                image := self._at_main.pop(setting, None) or self._construct(setting, loaded, sample)
            ) is None:
                return None
            self._at_main[setting] = image
            if sample.argc not in self._checked_counts:
                if not self._is_due(("count", sample.argc), _CALLS_TO_CHECK_COUNT):
                    return None
                self._hold()
                constructors.check_count(image, loaded, sample, self._loader.changing_bytes(loaded.layout))
                self._checked_counts.add(sample.argc)
                self._renew()
        except Doubt as doubt:
            self._tell(f"runs its constructors in each call: {doubt}")
            self._may_construct = False
            self._end_images_at_main()
            self._renew()
            return None
        return image

    def _construct(self, setting: Hashable, loaded: Image, sample: Sample) -> Image | None:
        if not self._is_due(setting, _CALLS_TO_CONSTRUCT):
            return None
        if len(self._at_main) == _MOST_AT_MAIN:
            self._at_main.pop(next(iter(self._at_main))).tracee.kill()
        self._hold()
        image = constructors.construct(loaded, sample, self._loader.changing_bytes(loaded.layout))
        self._at_main[setting] = image
        self._checked_counts.add(sample.argc)
        self._constructor_seconds = image.tracee.cpu_seconds()
        if not self._admit(image):
            self._at_main.pop(setting).tracee.kill()
            return None
        self._tell("is preloaded up to main")
        return image
