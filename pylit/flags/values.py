"""Read the values of flags."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable


def _integer(least: int, kind: str) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"\+?[0-9]{1,18}", text) or int(text) < least:
            raise argparse.ArgumentTypeError(f"requires {kind} integer, but found '{text}'")
        return int(text)

    return parse


positive, non_negative = _integer(1, "positive"), _integer(0, "non-negative")


def regex(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text, re.IGNORECASE)
    except (re.error, OverflowError, RecursionError) as error:
        raise argparse.ArgumentTypeError(f"invalid regular expression: '{text}', {error}") from None


def names(text: str) -> list[str]:
    return text.split(";") if text else []


def report_path(text: str) -> str:
    if not text:  # as from a variable that is not set
        raise argparse.ArgumentTypeError("the path is empty")
    return text


def lines_of(path: str) -> list[str]:
    try:
        with open(path, encoding="utf-8-sig", errors="surrogateescape") as file:
            text = file.read()
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot read {path!r}: {error.strerror}") from None
    if "\0" in text:
        raise argparse.ArgumentTypeError(f"{path!r} is not UTF-8 text")
    return text.split("\n")


def names_in(path: str) -> list[str]:
    return [name for line in lines_of(path) if (name := re.sub(r"(?:^|\s)#.*", "", line).strip())]


def command(text: str) -> list[str]:
    import shlex

    if not (words := shlex.split(text)):
        raise argparse.ArgumentTypeError("the command is empty")
    return words


def slowest(text: str) -> int | None:
    return None if text == "all" else positive(text)
