"""Why a program starts normally."""


class Doubt(Exception):
    """Its start-up was not seen to be the same for every call. The text is for `--debug`."""


class Gone(Exception):
    """An image died or went out of date. A new one may well serve."""
