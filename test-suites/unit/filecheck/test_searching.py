"""`Searcher` gives the matches that a run of FileCheck would."""

from pyfilecheck import Binding, Match, Options, Searcher


def test_a_pattern_is_tried_in_a_range_with_the_given_variables():
    searcher = Searcher(Options(defines="D=b"), b"CHECK: [[#%x,N:]]", b"a  ff\nb 100 3\na 1\n")
    end = len(searcher.text)
    first = searcher.find(b"a\t[[#%x,N:]]", 0, end, {})
    assert first == Match(0, 4, {"N": Binding(255, 2)})
    assert searcher.find(b"a [[X:.*]]", 1, end, {}).bindings == {"X": Binding(b"1", 15)}
    bindings = searcher.defines | first.bindings
    assert searcher.find(b"[[D]] [[#N+1]] [[@LINE+1]]", 0, end, bindings, line=2) == Match(5, 12, {})
    assert searcher.find(b"[[D]] [[#N+1]]", 0, 9, bindings) is None


def test_what_cannot_be_searched_for_has_no_match():
    searcher = Searcher(Options(), b"", b"a [[X]] {{\n")
    for pattern in (b"[[X]]", b"{{"):
        assert searcher.find(pattern, 0, 11, {}) is None
        assert searcher.find(pattern, 0, 11, {}, literal=True)
    assert searcher.find(b"a", 0, 11, {}, whole_line=True) is None
