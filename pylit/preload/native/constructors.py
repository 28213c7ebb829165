"""Run the constructors and the start of `main`, and prove that this holds for any call.

The proof is a twin: a second run, from the same loaded image, that differs in all that calls differ in.
It has another argc, thread id and stderr. It crashes if it reads an argument, a variable that changes from
call to call, or the clock. Its memory must then come out the same, but for plain copies of argc and of
addresses within the frame. Those are rewritten for each call. Past `main`, the same goes for its stack, its
registers and its signal handlers. The proof then holds for every layout, in every worker.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import ExitStack, contextmanager

from pylit.preload.native import watching
from pylit.preload.native.comparison import bytes_in, differences, explain, writable
from pylit.preload.native.disguise import (
    CHANGING_VARIABLES,
    Sample,
    disguise,
    other_stream,
    without_arguments,
)
from pylit.preload.native.errors import Doubt
from pylit.preload.native.findings import Findings
from pylit.preload.native.frame import Frame
from pylit.preload.native.image import CLOSE_STREAMS, Image
from pylit.preload.native.own_pages import copying_ahead
from pylit.preload.native.patches import Patch, joined
from pylit.preload.native.places import address_of, patches_at, places_of
from pylit.preload.native.stops import Stops
from pylit.preload.native.tracee import Fault

_IMAGES_COUNT = 83  # The twin has the real argc. This one is rare, so that no other number will equal both.
_LITTER_BYTES = 32 << 10


class Constructed:
    """An image at or past `main`, and the numbers of arguments that it is known to serve."""

    def __init__(
        self, loaded: Image, sample: Sample, stops: Stops, findings: Findings, subject: Hashable
    ) -> None:
        """`subject` stands for all that start-up may depend on. What is found of it is shared."""
        self.image = image = loaded.traced_copy()
        self.counts: set[int] = set()
        self._loaded = loaded
        self._findings = findings
        try:
            frame = without_arguments(image, sample, _IMAGES_COUNT)
            watching.begin(image, frame, sample.stderr)
            self._main = watching.find_main(image, frame)
            watching.run_to_main(image, frame, self._main)
            self._stack_top = image.runner.registers[image.tracee.machine.sp]
            self.stop = stops.best(image, frame, sample)
            if self.stop:
                self._address = address_of(self.stop, image.tracee.regions())
                self._litter = image.tracee.read(self._stack_top - _LITTER_BYTES, _LITTER_BYTES)
                image.tracee.set_registers(image.runner.registers)
                self._signals = watching.run_past_main(image, frame, self._address)
            self._note_writable(image)
            image.preparations = copying_ahead(image.tracee, image.writable)
            self._find_patches(frame, sample, (subject, self.stop))
            image.runner.perform([*CLOSE_STREAMS, watching.alarm(0)])
            image.settle()
            image.size = bytes_in(image.writable)
        except BaseException:
            image.tracee.close()
            raise

    def check_count(self, sample: Sample) -> None:
        """argc comes in a register, so no use of it can be caught. Each value gets a twin of its own."""
        subject = *self._subject, sample.argc
        if not self._findings.get(subject):
            with self._twin(sample) as (twin, frame):
                self.image.write_frame(frame)
                if any(differences(self.image, twin)):
                    raise Doubt("its start-up depends on the number of arguments")
            self._findings.add(subject, True)
        self.counts.add(sample.argc)

    def _find_patches(self, frame: Frame, sample: Sample, subject: Hashable) -> None:
        image, places = self.image, self._findings.get(subject)
        if places is not None and (patches := patches_at(places, image, frame)) is not None:
            image.patches = patches
        else:
            with self._twin(sample := _unlike_the_image(sample)) as (twin, twins_frame):
                for address, ours, theirs in differences(image, twin):
                    image.patches += explain(address, ours, theirs, frame, twins_frame, image.tracee)
            self._findings.add(subject, places := places_of(image))
            self._findings.add((subject, places, sample.argc), True)
        self._subject = subject, places
        if not self.stop:  # At `main` no other register matters.
            argc, _, envp = map(image.runner.place_of, image.tracee.machine.arguments)
            image.patches += [Patch(argc, None, 0), Patch(envp, 0, 0)]
        image.patches = joined(image.patches, image.tracee)

    @contextmanager
    def _twin(self, sample: Sample) -> Iterator[tuple[Image, Frame]]:
        with ExitStack() as cleanup:
            twin = self._loaded.traced_copy()
            cleanup.callback(twin.tracee.close)
            frame = disguise(twin, without_arguments(twin, sample, sample.argc), sample)
            watching.begin(twin, frame, other_stream(sample.stderr, cleanup))
            try:
                watching.run_to_main(twin, frame, self._main)
                if self.stop:
                    # What the constructors have left on the stack lies in `main`'s unset variables.
                    twin.tracee.write(self._stack_top - _LITTER_BYTES, self._litter)
                    if watching.run_past_main(twin, frame, self._address) != self._signals:
                        raise Doubt("its signal handlers differ from call to call")
            except Fault:
                names = ", ".join(CHANGING_VARIABLES)
                raise Doubt(f"its start-up reads the clock, an argument or one of {names}") from None
            self._note_writable(twin)
            yield twin, frame

    def _note_writable(self, image: Image) -> None:
        stack = range(image.runner.saved, self._stack_top) if self.stop else range(0)
        image.writable = writable(image.tracee.regions(" rw"), stack)


def _unlike_the_image(sample: Sample) -> Sample:
    """Only with another argc does the twin's frame differ, and so show which words point into it."""
    if sample.argc != _IMAGES_COUNT:
        return sample
    return sample._replace(argc=1, strings=[sample.strings[0], *sample.strings[sample.argc :]])
