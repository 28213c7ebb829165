"""The texts of `--help`, `--version` and `--dump-input=help`."""

from __future__ import annotations

import re

from .carets import BOLD, CYAN, GREEN, MAGENTA, ON_CYAN, RED, Painter

_USAGE = """\
USAGE: {program} [options] <check-file>

Check that the input matches the directives in <check-file>.

OPTIONS:
  --input-file=<filename>         Check this file, not the standard input
  --check-prefix=<prefix>         Use directives with this prefix (default: CHECK); repeatable
  --check-prefixes=<a,b>          The same, for several prefixes
  --comment-prefixes=<a,b>        Prefixes that comment out the rest of a line (default: COM,RUN)
  --allow-unused-prefixes         Accept a prefix that the check file never uses
  --allow-empty                   Accept an empty input
  -D<VAR>=<VALUE>                 Define a string variable
  -D#[<%format>,]<VAR>=<EXPR>     Define a numeric variable
  --enable-var-scope              Forget the variables without a '$' at each CHECK-LABEL
  --implicit-check-not=<pattern>  Add a CHECK-NOT around every positive check; repeatable
  --match-full-lines              Make each positive check match a whole line
  --strict-whitespace             Tell one space from several, and from a tab
  --ignore-case                   Match letters in either case
  --allow-deprecated-dag-overlap  Let the matches of a CHECK-DAG group overlap
  --dump-input=<when>             Print the annotated input: always, fail (default) or never;
                                  'help' explains the annotations
  --dump-input-filter=<lines>     Lines to dump: all, annotation-full, annotation or error
                                  (default: error, or all with --dump-input=always)
  --dump-input-context=<N>        Lines to dump around those (default: 5)
  -v                              Report each match too
  -vv                             Also report discarded matches and CHECK-NOTs that hold
  --color[=false]                 Use colours (default: on a terminal)
  --help, --version               Print this text, or the version

An option takes one dash or two. Options are read from the environment variable
FILECHECK_OPTS first, and @file stands for the options in that file.
"""

_VERSION = "pyfilecheck, compatible with the FileCheck of LLVM version 22\n"

_DUMP_HELP = b"""\
The following description was requested by -dump-input=help to
explain the input dump printed by FileCheck.

Related command-line options:

  - -dump-input=<value> enables or disables the input dump
  - -dump-input-filter=<value> filters the input lines
  - -dump-input-context=<N> adjusts the context of filtered lines
  - -v and -vv add more annotations
  - -color forces colors to be enabled both in the dump and below
  - -help documents the above options in more detail

These options can also be set via FILECHECK_OPTS.  For example, for
maximum debugging output on failures:

  $ FILECHECK_OPTS='-dump-input-filter=all -vv -color' ninja check

Input dump annotation format:

  - `L:`     labels line number L of the input file
           An extra space is added after each input line to represent the
           newline character
  - `T:L`    labels the only match result for either (1) a pattern of type T from
           line L of the check file if L is an integer or (2) the I-th implicit
           pattern if L is "imp" followed by an integer I (index origin one)
  - `T:L'N`  labels the Nth match result for such a pattern
  - `^~~`    marks good match (reported if -v)
  - `!~~`    marks bad match, such as:
           - CHECK-NEXT on same line as previous match (error)
           - CHECK-NOT found (error)
           - CHECK-DAG overlapping match (discarded, reported if -vv)
  - `X~~`    marks search range when no match is found, such as:
           - CHECK-NEXT not found (error)
           - CHECK-NOT not found (success, reported if -vv)
           - CHECK-DAG not found after discarded matches (error)
  - `?`      marks fuzzy match when no match is found
  - `...`    indicates elided input lines and annotations, as specified by
           -dump-input-filter and -dump-input-context
  - colors `success`, `error`, `fuzzy match`, `discarded match`, `unmatched input`
"""
_LEGEND = {
    b"success": GREEN,
    b"error": RED,
    b"fuzzy match": MAGENTA,
    b"discarded match": CYAN,
    b"unmatched input": ON_CYAN,
}


def information(flag: str, program: str) -> str:
    return _VERSION if flag == "version" else _USAGE.format(program=program)


def dump_help(color: bool) -> bytes:
    paint = Painter(color)
    return re.sub(rb"`(.*?)`", lambda term: paint(_LEGEND.get(term[1], BOLD), term[1]), _DUMP_HELP)
