"""The examples in the docs work as shown.

On each page, in order and in one scratch folder: a fenced block with `title="PATH"` is written to that file,
and each `$ command` in a `console` block is run and must print the lines under it. `...` stands for any text.
`pycon` blocks are doctests.
"""

import doctest
import re
import textwrap
from pathlib import Path

import pytest

from pylit import cli

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
FENCE = re.compile(r'(?ms)^( *)```(\w*)(?: title="(.+?)")?\n(.*?)^\1```$')


def steps(page):
    for _, language, path, body in FENCE.findall(page.read_text()):
        text = textwrap.dedent(body)
        if path:
            yield path, text, None
        elif language == "console":
            for command, shown in re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text):
                yield None, command, shown


def tidy(text):
    return "\n".join(line.rstrip() for line in text.strip("\n").split("\n"))


@pytest.mark.parametrize("page", [page for page in PAGES if any(steps(page))], ids=lambda page: page.name)
def test_examples(project, page):
    for path, text, shown in steps(page):
        if path:
            project.write({path: text.encode()})
            continue
        printed = project.call("bash", "-c", f"exec 2>&1\n{text}").stdout.replace(
            str(project.root), "/home/demo"
        )
        pattern = ".*".join(map(re.escape, re.split(r"(?m)^ *\.\.\.\n|\n *\.\.\.\Z|\.\.\.", tidy(shown))))
        assert re.fullmatch(pattern, tidy(printed), re.DOTALL), f"$ {text}\n{printed}"


def test_python_sessions():
    blocks = [
        body for page in PAGES for _, kind, _, body in FENCE.findall(page.read_text()) if kind == "pycon"
    ]
    outcome = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "docs", None, 0)
    )
    assert outcome.attempted > 0
    assert outcome.failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([\w./-]+)(?:#[\w-]+)?\)", FENCE.sub("", page.read_text()))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_command_reference_has_every_flag(capsys):
    with pytest.raises(SystemExit):
        cli.configure(["--help"])
    flags = set(re.findall(r"(?m)(?:^  |, )(--[\w-]+)", capsys.readouterr().out))
    assert len(flags) > 60
    assert flags - set(re.findall(r"--[\w-]+", (CHECKOUT / "docs/commands.md").read_text())) == set()
