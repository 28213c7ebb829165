"""The cheapest edits that fit a pattern to one line.

This is an edit distance between the pattern's tokens and the line, in which a regex or a variable can be
neither dropped nor turned into text. A use may name another variable, and `[[@LINE+1]]` another offset.
"""

from __future__ import annotations

import heapq
import math
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from pylit_authoring.update.handwritten.output import Output, Range, Scope
from pylit_authoring.update.handwritten.spelling import Speller, use_of
from pylit_authoring.update.handwritten.steps import Step
from pylit_authoring.update.handwritten.tokens import WORD, Token, is_akin, likeness, neighbours, token_at

_DELETION = {"word": 1.1, "sign": 0.5, "blank": 0.1}
_INSERTION = {"word": 0.03, "sign": 0.01, "blank": 0.01}
_FIRST_INSERTION = 0.35
_OTHER_SIGN, _OTHER_VARIABLE, _INSIDE_WORD, _INSIDE_VALUE = 0.7, 0.55, 0.1, 1.5
_OTHER_OPCODE = 0.5  # on top, since the first word tends to say what kind of line it is
_LOOSENING = 1.5
_REBOUND = 0.3  # the loss when a variable gives way to another
_CLOSE = 1.0
_MOST_BEFORE_NUMBER = 2
_MOST_NODES = 30_000
_OFFSET = re.compile(rb"(\[\[.*?)(@LINE|\$?[A-Za-z_]\w*)(?: *([-+]) *(\d+))? *\]\]")


class Edit(NamedTuple):
    kind: str
    """keep, rebind, replace, delete or insert. All but the last use up one token."""
    end: int
    """The column up to which the line is then covered."""
    cost: float = 0
    loss: float = 0
    block: bytes = b""
    """What a rebound block becomes."""
    inserted: int = 0
    """How many tokens have now been inserted in a row."""
    is_drastic: bool = False
    """A word is gone, or has given way to one that is not akin."""


class _Node(NamedTuple):
    """The first so many tokens are `fitted` to the line up to `edit.end`."""

    fitted: int
    edit: Edit
    cost: float
    loss: float
    before: _Node | None


class Fit(NamedTuple):
    start: int
    """The column at which the first edit begins."""
    edits: list[Edit]
    cost: float


class Fitter:
    def __init__(
        self, output: Output, speller: Speller, step: Step, tokens: Sequence[Token], line: Range, scope: Scope
    ) -> None:
        self._output, self._step, self._tokens = output, step, tokens
        self._line, self._scope = line, scope
        self._text = self._folded(output.text[line.start : line.end])
        self._inside_words = {
            n for word in WORD.finditer(self._text) for n in range(word.start() + 1, word.end())
        }
        self._defined_here = {token.variable: token for token in tokens if token.kind == "definition"}
        uses = {token.variable for token in tokens if token.kind in ("use", "number")}
        self._variables = speller.variables_in(line, scope, uses) if uses else {}
        self._first_word = next((n for n, token in enumerate(tokens) if token.kind == "word"), None)
        self._weight = sum(token.weight for token in tokens) or 1
        self._ends: dict[tuple[bytes, int], list[int]] = {}
        self._reached: dict[int, int] = {}

    def fits(self, whole_line: bool, most_loss: float, most_cost: float) -> Iterator[Fit]:
        """The cheapest for each column at which the pattern can end, best first, while they come close."""
        tokens, text = self._tokens, self._text
        first, last = len(text) - len(text.lstrip()), len(text.rstrip())
        if self._output.keeps_margins:
            first, last = 0, len(text)
        least_costs, least_losses = self._least_ahead()
        heap: list[tuple[float, int, int, _Node]] = []
        costs: dict[tuple[int, int, bool], float] = {}

        def add(fitted: int, edit: Edit, before: _Node | None) -> None:
            cost, loss = (before.cost + edit.cost, before.loss + edit.loss) if before else (edit.cost, 0)
            key, total = (fitted, edit.end, edit.kind == "insert"), cost + least_costs[fitted]
            is_too_far = total > most_cost or loss + least_losses[fitted] > most_loss * self._weight
            if not is_too_far and cost < costs.get(key, math.inf):
                costs[key] = cost
                heapq.heappush(
                    heap, (round(total, 6), -fitted, next(order), _Node(fitted, edit, cost, loss, before))
                )

        order = count()
        for column in [first] if whole_line else range(len(text) + 1):
            add(0, Edit("keep", column, self._edge_cost(column, tokens[0])), None)
        while heap and heap[0][0] <= most_cost and len(costs) < _MOST_NODES:
            node = heapq.heappop(heap)[-1]
            fitted, column = node.fitted, node.edit.end
            if node.cost > costs[fitted, column, node.edit.kind == "insert"]:
                continue
            if fitted > len(tokens):
                most_cost = min(most_cost, node.cost + _CLOSE)
                yield _fit_up_to(node)
                continue
            for edit in self._edits(node) if fitted < len(tokens) else ():
                add(fitted + 1, edit, node)
            if fitted == len(tokens) and (column >= last or not whole_line):
                add(fitted + 1, Edit("end", column, self._edge_cost(column, tokens[-1])), node)
            for edit in self._insertions(node) if whole_line or 0 < fitted < len(tokens) else ():
                add(fitted, edit, node)

    def _least_ahead(self) -> tuple[list[float], list[float]]:
        """From each token on, the cost and the loss that are certain, as the line lacks some of them."""
        words = set(WORD.findall(self._text))
        costs, losses = [0.0, 0.0], [0.0, 0.0]
        for index, token in reversed(list(enumerate(self._tokens))):
            cost = loss = 0.0
            text = self._folded(token.text)
            if token.kind == "sign" and text not in self._text:
                cost, loss = _DELETION["sign"], token.weight
            elif token.kind == "word" and text not in self._text:
                is_free = any(other.is_block for other in self._tokens[max(index - 1, 0) : index + 2])
                alike = 1 if is_free else max((likeness(text, word) for word in words), default=0)
                cost, loss = _cost_of_other_word(alike), token.weight * (1 - alike)
            elif token.is_block and not self._occurs(token):
                cost, loss = (_OTHER_VARIABLE, _REBOUND) if token.kind in ("use", "number") else (0, math.inf)
            costs.append(costs[-1] + cost)
            losses.append(losses[-1] + loss)
        return costs[::-1], losses[::-1]

    def _occurs(self, block: Token) -> bool:
        if block.variable in self._defined_here or block.is_wildcard:
            return True
        return bool(self._output.find_block(block.text, *self._line, self._scope, self._step))

    def _folded(self, text: bytes) -> bytes:
        return text.lower() if self._output.options.ignore_case else text

    def _edge_cost(self, column: int, token: Token) -> float:
        """A check of `1` passes on `10`, but it is not true of it."""
        if column not in self._inside_words:
            return 0
        return _INSIDE_VALUE if token.kind == "use" or token.text.isdigit() else _INSIDE_WORD

    def _insertions(self, node: _Node) -> Iterator[Edit]:
        column = node.edit.end
        if column not in self._inside_words and (token := token_at(self._text, column)):
            opening = 0 if node.edit.kind == "insert" else _FIRST_INSERTION
            cost = opening + _INSERTION[token.kind]
            yield Edit("insert", column + len(token.text), cost, inserted=node.edit.inserted + 1)

    def _edits(self, node: _Node) -> Iterator[Edit]:
        index, column = node.fitted, node.edit.end
        token = self._tokens[index]
        if token.is_block:
            yield from (Edit("keep", end) for end in self._block_ends(index, column))
            yield from self._rebindings(token, column)
            return
        is_loose = token.kind == "blank" and not self._output.options.strict_whitespace
        text = b" " if is_loose else self._folded(token.text)
        if self._text.startswith(text, column):
            yield Edit("keep", column + len(text))
        # Far down the line, some number would always do for another.
        is_far = token.text.isdigit() and node.edit.inserted > _MOST_BEFORE_NUMBER
        if token.kind == "word" and not is_far and (word := WORD.match(self._text, column)):
            yield from self._other_words(index, column, word[0])
        # After an insertion these would be the same as before it.
        if node.edit.kind != "insert" and column not in self._inside_words:
            loosening = _LOOSENING if index == self._first_word or self._is_loose(index, column) else 0
            cost = _DELETION[token.kind] + loosening
            yield Edit("delete", column, cost, token.weight, is_drastic=token.kind == "word")
            if token.kind != "word" and (found := token_at(self._text, column)) and found.kind == token.kind:
                yield Edit("replace", column + len(found.text), _OTHER_SIGN, token.weight)

    def _is_loose(self, index: int, column: int) -> bool:
        """Whether to drop this token would just leave a part of the line unchecked."""
        before, behind = neighbours(self._tokens, index, index + 1)
        if before and behind:
            return self._tokens[index].kind != "blank" and (before.is_wildcard or behind.is_wildcard)
        return bool(self._text[column:].strip() if before else self._text[:column].strip())

    def _other_words(self, index: int, column: int, rest: bytes) -> Iterator[Edit]:
        """Beside a regex, as in `{{.*}}name{{.*}}`, a word of the pattern may be part of one in the line."""
        old = self._folded(self._tokens[index].text)
        before, after = self._tokens[max(index - 1, 0)], self._tokens[min(index + 1, len(self._tokens) - 1)]
        starts_inside = column in self._inside_words
        if starts_inside and not before.is_block:
            return
        for size in range(1 if after.is_block else len(rest), len(rest) + 1):
            alike = likeness(old, rest[:size])
            cuts = [starts_inside, size < len(rest)].count(True)
            if alike >= 0.5 or not cuts:
                cost = _cost_of_other_word(alike) + 0.01 * cuts
                if index == self._first_word and alike < 0.5:
                    cost += _OTHER_OPCODE
                is_drastic = not is_akin(old, rest[:size])
                loss = self._tokens[index].weight * (1 if is_drastic else 1 - alike)
                yield Edit("replace", column + size, cost, loss, is_drastic=is_drastic)

    def _block_ends(self, index: int, column: int) -> Sequence[int]:
        token = self._tokens[index]
        if token.kind == "use":
            token = self._defined_here.get(token.variable, token)
        value = (
            self._scope[token.variable].value
            if token.kind == "use" and token.variable in self._scope
            else None
        )
        if isinstance(value, bytes):
            return [column + len(value)] if self._text.startswith(self._folded(value), column) else []
        regex, size = token.regex or b"", len(self._text)
        if regex in (b".*", b".+"):
            # The ends that a cheaper path has reached are of no more use.
            reached = self._reached.get(index, size + 1)
            self._reached[index] = min(reached, column + regex.count(b"+"))
            return range(column + regex.count(b"+"), reached)
        if (token.text, column) not in self._ends:
            self._ends[token.text, column] = list(self._searched_ends(token, column))
        return self._ends[token.text, column]

    def _searched_ends(self, token: Token, column: int) -> Iterator[int]:
        """FileCheck gives the longest match, so the range is cut down to find the shorter ones."""
        regex, line = token.regex or b"", self._line
        start, stop = line.start + column, line.end
        if regex.startswith(b"^") and b"|" not in regex and column:
            return
        while stop >= start:
            match = self._output.find_block(token.text, start, stop, self._scope, self._step)
            if match is None or match.start > start:
                return
            if match.end == line.end or not re.search(rb"(?<!\\)\$\Z", regex):
                yield match.end - line.start
            if token.kind == "use" or (token.kind == "number" and b":" not in token.text):
                return
            stop = match.end - 1

    def _rebindings(self, token: Token, column: int) -> Iterator[Edit]:
        start = self._line.start + column
        parts = _OFFSET.fullmatch(token.text) if token.kind == "number" and b":" not in token.text else None
        if parts and (parts[3] or parts[2] == b"@LINE"):
            yield from self._other_offset(token, parts, column)
        elif token.kind == "use" or parts:
            for place, name in self._variables.items():
                if place.start == start and name != token.variable and name not in self._defined_here:
                    block = use_of(name, self._scope)
                    yield Edit("rebind", place.end - self._line.start, _OTHER_VARIABLE, _REBOUND, block)

    def _other_offset(self, token: Token, parts: re.Match[bytes], column: int) -> Iterator[Edit]:
        binding = self._scope.get(token.variable)
        base = binding.value if binding else self._output.line_of(self._step)
        is_hex = b"a-f" in (token.regex or b"").lower()
        number = re.compile(rb"(?:0x)?[\da-fA-F]{1,32}\b" if is_hex else rb"\d{1,32}\b").match(
            self._text, column
        )
        if number and isinstance(base, int) and column not in self._inside_words:
            offset = int(number[0], 16 if is_hex else 10) - base
            block = parts[1] + parts[2] + (b"%+d]]" % offset if offset else b"]]")
            # Of several lines that would do, the likeliest is the one whose number is nearest.
            distance = abs(offset - int(parts[3] + parts[4] if parts[3] else 0))
            yield Edit("rebind", number.end(), _OTHER_VARIABLE + distance / (distance + 10), _REBOUND, block)


def _fit_up_to(end: _Node) -> Fit:
    edits, node = [], end
    while node.before:
        edits.append(node.edit)
        node = node.before
    return Fit(node.edit.end, edits[:0:-1], end.cost)


def _cost_of_other_word(alike: float) -> float:
    return 1 - 0.7 * alike
