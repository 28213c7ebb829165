"""The "possible intended match", against its plain definition."""

from random import Random

import pyfilecheck
from pyfilecheck.report.fuzzy import edit_distances


def levenshtein(left, right):
    row = list(range(len(right) + 1))
    for number, byte in enumerate(left, 1):
        above, row = row, [number]
        for column, other in enumerate(right):
            row.append(min(above[column] + (byte != other), above[column + 1] + 1, row[-1] + 1))
    return row[-1]


def noise(random, alphabet, most):
    return bytes(random.choices(alphabet, k=random.randint(0, most)))


def test_edit_distances():
    random = Random(2)
    for _ in range(200):
        example = b"a" + noise(random, b"ab\0", 12)
        windows = [noise(random, b"ab\0", 12) for _ in range(5)]
        assert edit_distances(example, windows) == [levenshtein(example, window) for window in windows]


def test_the_nearest_place_has_the_fewest_edits_and_then_the_fewest_lines_before_it():
    random = Random(3)
    for _ in range(300):
        example, text = b"x" + noise(random, b"abc", 8), b"a" + noise(random, b"abc \n", 50)
        _, best = min(
            (
                levenshtein(example, text[at : at + len(example)].partition(b"\n")[0])
                + text.count(b"\n", 0, at + 1) / 100,
                at,
            )
            for at in range(len(text))
            if text[at] != ord(" ")
        )
        options = pyfilecheck.Options(strict_whitespace=True)
        [failure] = pyfilecheck.explain(options, b"CHECK: " + example, text).failures
        assert (failure.nearest.start if failure.nearest else 0) == best, (example, text)
