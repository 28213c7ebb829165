"""Characters that come with text from a browser or a chat, and pass for plain ones."""

import unicodedata

_LATIN_1_SPACE = "\udca0"  # A no-break space in a file that is not UTF-8.
_SPACES = "\u00a0\u2007\u2009\u202f\u3000" + _LATIN_1_SPACE
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"

BLANKS = _SPACES + _INVISIBLE
LOOKALIKES = BLANKS + _DASHES

_PLAIN = str.maketrans(
    _SPACES + _DASHES + "\uff1a", " " * len(_SPACES) + "-" * len(_DASHES) + ":", _INVISIBLE
)


def plain(text: str) -> str:
    return text.translate(_PLAIN)


def name_of(character: str) -> str:
    """Such as `U+00A0 (no-break space)`."""
    character = character.replace(_LATIN_1_SPACE, "\u00a0")
    return f"U+{ord(character):04X} ({unicodedata.name(character).lower()})"
