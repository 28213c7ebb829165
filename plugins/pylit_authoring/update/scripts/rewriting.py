"""Decide which functions of one file get new checks from its script, and under which prefixes."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property, partial

from pyfilecheck import Directive
from pylit_authoring.text import decode
from pylit_authoring.update.bindings import Bindings
from pylit_authoring.update.checks import ANYTHING, Check
from pylit_authoring.update.recording import Recorded
from pylit_authoring.update.refusal import NotUpdated
from pylit_authoring.update.scripts.former import (
    Former,
    assertion_in,
    drop_additions,
    is_loosened,
    sort_into_blocks,
)
from pylit_authoring.update.scripts.layout import Layout
from pylit_authoring.update.scripts.script import Body, Known, Script
from pylit_authoring.update.sharing import DISAGREEMENT, Block, Prefixes, merged
from pylit_authoring.update.style import HEAD, TAIL, Place, numbered, title
from pylit_authoring.update.target import Setting, Target, directives_of


class _Run:
    def __init__(self, call: Recorded, script: Script, checks: bytes) -> None:
        self.call, self.prefixes = call, call.options.active_prefixes
        self.directives = directives_of(call, checks)
        self.bindings = Bindings(call.options, script.style)
        self._lines = decode(call.output).replace("\r\n", "\n").split("\n")
        self.bodies: dict[str, list[Body]] = {}
        """One for each function, and one for each kind of globals."""
        bodies = list(script.bodies(self._lines))
        for name, body in zip(numbered(body.name for body in bodies), bodies, strict=True):
            self.bodies.setdefault(TAIL if body.name == TAIL else name, []).append(body)

    def lines_of(self, name: str) -> list[str]:
        return [line for body in self.bodies.get(name, ()) for line in body.lines]

    def has_in(self, name: str, check: Check) -> bool:
        return bool(self.bindings.attempt([check], self.lines_of(name)))

    def has_outside(self, checks: Sequence[Check]) -> bool:
        return bool(self.bindings.attempt(checks, self._outside_functions))

    @cached_property
    def _outside_functions(self) -> list[str]:
        inside = {line for name in self.bodies if name not in (HEAD, TAIL) for line in self.lines_of(name)}
        return [line for line in self._lines if line not in inside]

    def prints(self, label: Check) -> bool:
        return bool(self.bindings.attempt([label], self._lines))

    def function_matching(self, label: Check) -> str | None:
        functions = (name for name in self.bodies if name not in (HEAD, TAIL))
        return next((x for x in functions if self.bindings.attempt([label], self.lines_of(x)[:2])), None)

    def not_around(self, line: int) -> Check | None:
        """A NOT whose reach would be cut short by new checks after this line."""
        index = bisect_right(self.directives, line, key=lambda directive: directive.line)
        near = map(Check.of, self.directives[max(index - 1, 0) : index + 1])
        return next((check for check in near if check.is_not), None)


class ScriptRewriter:
    def __init__(
        self,
        script: Script,
        target: Target,
        calls: Sequence[Recorded],
        setting: Setting,
        foreign: Collection[str],
    ) -> None:
        """The `foreign` prefixes are used by other calls too, so their checks are left alone."""
        self._script, self._setting, self._foreign, self._editor = script, setting, foreign, target.editor
        self._runs = [_Run(call, script, target.checks) for call in calls]
        self._prefixes = Prefixes([run.prefixes for run in self._runs])
        by_line = {directive.line: directive for run in self._runs for directive in run.directives}
        everything = [by_line[line] for line in sorted(by_line)]
        self._placeholders = [d for d in everything if Check.of(d) == ANYTHING and d.prefix not in foreign]
        directives = [d for d in everything if Check.of(d) != ANYTHING]
        self._uses = Counter(directive.prefix for directive in directives)
        self._names = merged([name for name in run.bodies if name != TAIL] for run in self._runs)
        places = script.places(target.source, self._names)
        self._former = sort_into_blocks(directives, target.source, script, self._function_of, places)
        for name in self._former.keys() - {HEAD, TAIL}:
            for block in self._former[name]:
                run = self._runs_of(block.prefix)[0]
                drop_additions(block, target.source, partial(run.has_in, name), run.has_outside)
        self._layout = Layout(script, target, self._prefixes, places, self._former)
        self._globals: dict[str, dict[str, str]] = defaultdict(dict)  # by prefix, as in `Known`

    def rewrite(self) -> None:
        for name in dict.fromkeys([*self._names, *(x for x in self._former if x != TAIL), TAIL]):
            old, place = self._former.get(name, []), self._layout.place(name)
            blocks = self._new_blocks(name, old, place) if place and self._is_due(name, old) else None
            if place is None or blocks is None:
                self._layout.keep(name)
                blocks = [Block(block.prefix, block.checks) for block in old]
            else:
                self._layout.replace(name, blocks, place)
                self._uses.subtract(block.prefix for block in old for _ in block.checks)
                self._uses.update(block.prefix for block in blocks for _ in block.checks)
            for block in blocks:
                self._take_in(name, block)
        for run in self._runs:
            had_checks = any(Check.of(directive) != ANYTHING for directive in run.directives)
            if had_checks and not any(self._uses[prefix] > 0 for prefix in run.prefixes):
                raise NotUpdated(f"no check would be left for the prefix {run.prefixes[0]}")
        if self._editor.is_changed or self._setting.anew:
            self._layout.list_unused(self._unused_prefixes(), self._placeholders, self._setting.anew)

    def _function_of(self, label: Directive) -> str | None:
        """None if the LABEL is about something else than a function."""
        found = self._script.name_in_label.search(decode(label.pattern))
        runs = self._runs_of(label.prefix)
        is_gone = found and not any(found["name"] in run.bodies for run in runs)
        if found and not (is_gone and runs[0].prints(Check.of(label))):
            return found["name"]
        return runs[0].function_matching(Check.of(label))  # A person has shortened or loosened it.

    def _runs_of(self, prefix: str) -> list[_Run]:
        return [self._runs[number] for number in sorted(self._prefixes.runs[prefix])]

    def _is_due(self, name: str, old: Sequence[Former]) -> bool:
        setting, is_function = self._setting, name not in (HEAD, TAIL)
        if is_function and not (setting.selects(name) and self._script.settings.function in (None, name)):
            return False
        if any(block.prefix in self._foreign for block in old):
            return False
        if assertion := assertion_in(old, self._editor):
            self._tell_of_keeping(name, f"a person wrote {assertion.quoted()}")
            return False
        if setting.anew and (is_function or not setting.functions):
            return True
        if not old:
            return is_function
        if name == TAIL and self._editor.is_changed:  # New checks may lead to more metadata.
            return True
        return not all(self._holds(name, block) for block in old)

    def _tell_of_keeping(self, name: str, reason: str) -> None:
        if self._setting.anew:
            self._setting.warn(f"{title(name)} keeps its checks, since {reason}")

    def _holds(self, name: str, block: Former) -> bool:
        runs = self._runs_of(block.prefix)
        if all(run.call.passed for run in runs) and not self._editor.is_changed:
            return True
        return all(run.bindings.attempt(block.checks, run.lines_of(name)) for run in runs)

    def _take_in(self, name: str, block: Block) -> None:
        """Note what the block captures."""
        if not any("[[" in check.pattern for check in block.checks):
            return
        for run in self._runs_of(block.prefix):
            trial = run.bindings.attempt(block.checks, run.lines_of(name))
            for capture in trial.captures if trial else ():
                run.bindings.bind(capture)
                if capture.value and capture.value.is_global:
                    self._globals[block.prefix][capture.value.identity] = capture.variable

    def _new_blocks(self, name: str, old: Sequence[Former], place: Place) -> list[Block] | None:
        """None if things are better left as they are."""
        blocks = []
        for kind in range(max(len(run.bodies.get(name, ())) for run in self._runs)):
            for prefix, body in self._shared_bodies(name, kind, old).items():
                if checks := self._script.checks(body, self._known(prefix, old, place)):
                    blocks.append(Block(prefix, checks))
        if is_loosened(old, self._script, [check for block in blocks for check in block.checks]):
            self._tell_of_keeping(name, "a person put a regex in them")
            return None
        if not old and (obstacle := self._obstacle(blocks, place)):
            self._setting.warn(f"{title(name)} gets no checks, since {obstacle}")
            return None
        for run in self._runs:
            before = [x.pattern for block in old if block.prefix in run.prefixes for x in block.checks]
            after = [x.pattern for block in blocks if block.prefix in run.prefixes for x in block.checks]
            run.bindings.respect_implicit_nots(before, after)
            if before and name not in run.bodies:
                self._setting.warn(f"{title(name)} is gone from the output, and so are its checks")
        return blocks

    def _obstacle(self, blocks: Sequence[Block], place: Place) -> str | None:
        for block in blocks:
            if self._layout.reached(block.prefix) > place.line:
                return "it is printed out of turn"
            for run in self._runs_of(block.prefix):
                if guard := run.not_around(place.line):
                    return f"{guard.quoted()} guards it"
        return None

    def _shared_bodies(self, name: str, kind: int, old: Sequence[Former]) -> dict[str, Body]:
        """Each run takes the first of its prefixes on which all that prefix's runs agree."""
        # Mending alone takes no prefix its last checks, since that one would then need a placeholder.
        last_uses = {
            x.prefix for x in old if self._uses[x.prefix] == len(x.checks) and not self._setting.anew
        }
        chosen: dict[str, Body] = {}
        for run in self._runs:
            if name not in run.bodies or not chosen.keys().isdisjoint(run.prefixes):
                continue
            for prefix in sorted(run.prefixes, key=lambda prefix: prefix not in last_uses):
                if body := self._agreed(name, kind, prefix, chosen):
                    chosen[prefix] = body
                    break
            else:
                self._report_disagreement(name, any(block.prefix in run.prefixes for block in old))
        return chosen

    def _report_disagreement(self, name: str, had_checks: bool) -> None:
        if name in (HEAD, TAIL) and not had_checks:
            return
        if name not in (HEAD, TAIL) and had_checks:
            raise NotUpdated(f"in {title(name)}, {DISAGREEMENT}; give each a prefix of its own as well")
        self._setting.warn(f"{title(name)} is left without some checks, since {DISAGREEMENT}")

    def _agreed(self, name: str, kind: int, prefix: str, chosen: Collection[str]) -> Body | None:
        runs = self._runs_of(prefix)
        are_free = all(name in run.bodies and set(chosen).isdisjoint(run.prefixes) for run in runs)
        if prefix in self._foreign or not are_free:
            return None
        return self._script.agreed([run.bodies[name][kind] for run in runs])

    def _known(self, prefix: str, old: Sequence[Former], place: Place) -> Known:
        runs = self._prefixes.runs
        visible = [names for other, names in self._globals.items() if runs[other] >= runs[prefix]]
        names = {identity: variable for each in visible for identity, variable in each.items()}
        own = [block for block in old if block.prefix == prefix]
        related = [block for block in old if runs[block.prefix] & runs[prefix]]
        return Known(names, [check for block in own or related[:1] for check in block.checks], place)

    def _unused_prefixes(self) -> list[str]:
        listed = {directive.prefix for directive in self._placeholders}
        unused = [x for x in self._prefixes.runs if self._uses[x] <= 0 and x not in self._foreign]
        if not self._script.settings.gen_unused_prefix_body:
            return []
        return [
            x
            for x in unused
            if x in listed or not all(r.call.options.allow_unused_prefixes for r in self._runs_of(x))
        ]
