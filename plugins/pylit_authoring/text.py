"""Files as text, with any stray bytes kept, and paths as the user would type them."""

import os

BOM = "\ufeff"


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def shown_path(path: str) -> str:
    return path.removeprefix(os.path.join(os.getcwd(), ""))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
