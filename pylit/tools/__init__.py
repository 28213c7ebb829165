"""The harness tools."""
