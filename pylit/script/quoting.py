"""Keep a substituted path as text: one word, whatever characters it holds and wherever it stands.

While substitution goes on, a path's characters are moved to a private Unicode plane, where no pattern
matches them. At the end they come back, quoted as their place in the command needs.
"""

import os
import re

_BASE = 0x10FF00
_WIDE_BLANKS = (0x85, 0xA0, 0x1680, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x205F, 0x3000)
_HIDE = {code: _BASE + place for place, code in enumerate((*range(128), *_WIDE_BLANKS))}
_REVEAL = {hidden: code for code, hidden in _HIDE.items()}
_SPECIAL = re.compile(r"[\s\x00- !-*;<>?\[\]^`{|}]" if os.name == "nt" else r"[\s\x00- !-*;<>?\[\\\]^`{|}]")
_PIECE = r"""(?s)(\\?[\U0010ff00-\U0010ffef]+)|\\.|\$\(|['"()]"""

PERCENT = "\U0010fff0"
"""Stands for `%%` until the end."""


def protect(path: str) -> str:
    return path.translate(_HIDE) if _SPECIAL.search(path) else path


def restore(command: str) -> str:
    if command.isascii():
        return command
    enclosing = ["("]  # The quotes and `$(` that are open.

    def rewrite(piece: re.Match[str]) -> str:
        text, inside = piece[0], enclosing[-1]
        if piece[1]:
            # A backslash before the path must not escape our quote. Outside quotes it would only escape.
            if inside == "(" and os.name != "nt":
                text = text.removeprefix("\\")
            return _quote(text.translate(_REVEAL), inside)
        if inside == "'":
            if text.endswith("'"):  # A backslash escapes nothing here.
                enclosing.pop()
        elif text == inside == '"' or (text == ")" and inside == "(" and len(enclosing) > 1):
            enclosing.pop()
        elif text == "$(" or (inside == "(" and text in "'\"("):
            enclosing.append(text[-1])
        return text

    return re.sub(_PIECE, rewrite, command).replace(PERCENT, "%")


def _quote(text: str, inside: str) -> str:
    text = text.replace("'", "'\"'\"'")
    # Only single quotes mean the same to the internal shell and to bash, so step out of double ones.
    return {"'": text, '"': f"\"'{text}'\""}.get(inside, f"'{text}'")
