"""Faster ways to start a program. Each is a `system.Starter`."""
