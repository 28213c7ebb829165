"""Seeded property tests: each parser gives an answer or its own error, and agrees with a simple model."""

import contextlib
import itertools
import os
import re
import shlex
import sys

from hypothesis import given, settings
from hypothesis import strategies as st

from pylit.calls import Capture
from pylit.script import directives, features, paths, substitutions
from pylit.shell import lexer, syntax
from pylit.suite import yaml_config
from pylit.suite.config import TestingConfig

# FUZZ_EXAMPLES=100000 makes this a long, unseeded search.
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "0"))
fuzz = settings(max_examples=EXAMPLES or 150, derandomize=not EXAMPLES, deadline=None, database=None)


def soup(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=25).map("".join)


def words_of(line):
    (pipeline,) = syntax.parse(line)
    (command,) = pipeline.commands
    return [lexer.word_text(word) for word in command.words]


def expand(line, source="/s"):
    return substitutions.Expander([], {"a"}, None, paths.Paths(source, "/o", "/o/t")).expand(line)


words = st.text(st.characters(exclude_characters="\0", max_codepoint=0xFFFF))


@fuzz
@given(st.lists(words))
def test_quoted_words_come_back_as_they_were(arguments):
    assert words_of(shlex.join(["echo", *arguments])) == ["echo", *arguments]


@fuzz
@given(words.map("/{}x".format), st.sampled_from(["%s", "'%s'", '"%s"', "''%s\"\"", "'\\'%s", '"\'"%s']))
def test_a_path_stays_one_word(path, spelling):
    assert words_of(expand(f"echo {spelling}", path)) == [
        "echo",
        shlex.split(spelling)[0].replace("%s", path),
    ]


def commands_of(line):
    try:
        return [[len(command.words) for command in pipeline.commands] for pipeline in syntax.parse(line)]
    except lexer.ShellSyntaxError:
        return None


def test_no_quotes_or_backslashes_around_a_path_let_it_out():
    for pieces in itertools.product(["%s", "\\", "'", '"', " "], repeat=6):
        line = "echo " + "".join(pieces)
        assert commands_of(expand(line, "/a;touch x;b")) == commands_of(expand(line, "/a")), line


@fuzz
@given(soup("a", " ", "'", '"', "\\", "$(", ")", "|", "&", ";", ">", "<", "2", "*", "\n", "&&"))
def test_any_command_parses_or_is_a_syntax_error(line):
    with contextlib.suppress(lexer.ShellSyntaxError):
        assert all(command.words for pipeline in syntax.parse(line) for command in pipeline.commands)


expressions = st.recursive(
    st.sampled_from(["a", "b", "true", "{{a|c}}"]),
    lambda inner: (
        st.builds("!{}".format, inner)
        | st.builds("({})".format, inner)
        | st.builds("{} {} {}".format, inner, st.sampled_from(["&&", "||"]), inner)
    ),
)


@fuzz
@given(expressions)
def test_feature_expressions_agree_with_python(expression):
    spelling = {
        "{{a|c}}": "True",
        "true": "True",
        "a": "True",
        "b": "False",
        "!": "not ",
        "&&": "and",
        "||": "or",
    }
    model = re.sub("|".join(map(re.escape, spelling)), lambda found: spelling[found[0]], expression)
    assert features.evaluate(expression, {"a"}) == eval(model)


@fuzz
@given(
    soup(
        *directives.KEYWORDS,
        "\n",
        "\\\n",
        " ",
        "%{a}",
        "=",
        "%if ",
        "%{",
        "%}",
        "%else",
        "a",
        "{{",
        "}}",
        "(",
        "[",
        "*",
        ",",
        "%(line+1)",
        "%s",
    )
)
def test_any_script_expands_or_is_a_script_error(text):
    with contextlib.suppress(directives.ScriptError):
        steps = directives.parse_script(text.encode("utf-8", "surrogatepass")).steps
        commands = substitutions.Expander([("x", "%{a}x")], {"a"}, 3).commands(steps)
        assert len(commands) == sum(step.keyword == "RUN:" for step in steps) > 0


@fuzz
@given(
    st.lists(
        st.sampled_from(
            [
                "a",
                "b",
                "-",
                r"\b",
                r"\.",
                "|",
                "?",
                "*",
                "{",
                "}",
                "1",
                ",",
                "(",
                ")",
                "(?!",
                "(?<!",
                "%",
                " ",
            ]
        ),
        max_size=7,
    ).map("".join),
    st.text("ab-.%{}1, ", max_size=8),
)
def test_substitution_shortcuts_agree_with_re(pattern, line):
    try:
        expected = re.sub(pattern, "X", line)
    except re.error:
        return
    if "%%" not in line:
        assert substitutions.Expander([(pattern, "X")], ()).expand(line) == expected.strip()


@fuzz
@given(
    soup(
        "name",
        "features",
        "substitutions",
        "timeout",
        "path",
        ": ",
        "\n",
        "  ",
        "- ",
        "[",
        "]",
        "{",
        "}",
        "&a ",
        "*a",
        "!!",
        '"',
        "\\U",
        "---",
        "1",
    )
)
def test_any_yaml_loads_or_names_a_line(text):
    config = TestingConfig(environment={"PATH": ""})
    try:
        yaml_config.load(config, text.encode("utf-8", "surrogatepass"), "/suite/pylit.yaml", "/suite")
    except yaml_config.ConfigError as error:
        assert 1 <= error.line <= len(text) + 1
    else:
        assert all(isinstance(value, str) for value in (config.name, *config.available_features))


@fuzz
@given(st.lists(st.binary(max_size=12)), st.integers(0, 8))
def test_a_capture_keeps_the_head_and_the_tail(chunks, limit):
    capture, whole = Capture(limit), b"".join(chunks)
    for chunk in chunks:
        capture.write(chunk)
    rest = whole[limit:]
    assert (capture.size, capture.head, capture.tail) == (
        len(whole),
        whole[:limit],
        rest[max(0, len(rest) - limit) :],
    )


def test_every_blank_parts_words_except_in_a_path():
    for blank in filter(str.isspace, map(chr, range(sys.maxunicode))):
        assert words_of(expand(f"echo{blank}'a'{blank}%s", f"/b{blank}c")) == ["echo", "a", f"/b{blank}c"]
