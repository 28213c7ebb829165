"""Each rule's message and subjects, on the modules in cases/."""

import random
import re
import shutil
import subprocess

import pytest

from pylit import Refusal
from pylit_sim.ir.parser import ParseError, parse_module
from pylit_sim.ir.printer import print_module
from pylit_sim.ir.strip_debug import strip_debug_info
from pylit_sim.verifier import verify_module

LLVM_AS = shutil.which("llvm-as-22")
SWAPPABLE = [
    rb"%\w+",
    rb"(?<=[ {(])!\d+",
    rb"@[\w.]+",
    rb"(?<= )\d+\b",
    rb"(?<=, )![a-z][\w.]*",
    rb"DW_TAG_\w+",
]


def test_report(case):
    module = parse_module(case.source)
    text = print_module(module)
    report = verify_module(module)
    assert report.text == case.report
    assert report.broken or report.broken_debug_info
    assert print_module(module) == text


@pytest.mark.skipif(LLVM_AS is None, reason="needs LLVM 22")
def test_llvm_says_the_same(case):
    """As sets of lines, since LLVM repeats some. Nodes are left out: it prints invalid ones incompletely."""

    def messages(text):
        return {line for line in text.splitlines() if not re.match(r"!\d|$|warning|.*llvm-as", line)}

    real = subprocess.run([LLVM_AS, "-disable-output"], input=case.source, capture_output=True, check=False)
    first_report = real.stderr.decode().partition("warning: ignoring invalid debug info")[0]
    module = parse_module(case.source)
    if not module.integer_flag("Debug Info Version"):
        strip_debug_info(module)
    assert messages(verify_module(module).text) == messages(first_report)


def test_no_mutant_makes_a_rule_crash(case):
    rng = random.Random(len(case.source))
    for _ in range(25):
        source = case.source
        for pattern in rng.sample(SWAPPABLE, 2):
            if found := list(re.finditer(pattern, source)):
                victim = rng.choice(found)
                source = source[: victim.start()] + rng.choice(found)[0] + source[victim.end() :]
        try:
            report = verify_module(parse_module(source))
        except (ParseError, Refusal):
            continue
        assert bool(report.text) == (report.broken or report.broken_debug_info)
