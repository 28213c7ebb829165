"""FileCheck in pure Python."""
