"""LLVM IR in memory, with its parser and printer.

Names and string contents are `str` decoded as Latin-1, so that one character is one byte.
"""
