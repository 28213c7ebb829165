"""Suites: their configs, and finding and selecting their tests."""
