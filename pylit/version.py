"""The versions that pylit reports."""

VERSION = "0.2.0"
LIT_VERSION = "23.1.8"
"""The release of lit whose behaviour pylit follows."""
