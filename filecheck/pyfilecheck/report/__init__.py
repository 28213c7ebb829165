"""Diagnostics, drawn from the matcher's events. A run that passes quietly never imports these."""
