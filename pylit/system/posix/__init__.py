"""Linux, macOS and their kin."""
