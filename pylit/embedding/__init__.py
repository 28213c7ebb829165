"""Run tests from another Python program.

Configs are executed, `lit.*` is installed and workers are forked in an interpreter of their own, so the
host's modules, signals and threads are left alone.
"""
