"""The part of bash that runs in the worker. What is not recognised here runs in real bash."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence

from pylit.calls import Command
from pylit.shell import syntax, words
from pylit.shell.lexer import BASH, Operator, Part, ShellSyntaxError, Token, Word, tokenize, word_text
from pylit.tools.bash import PROGRAM_BUILTINS

# From bash's manual: its reserved words and builtins, and the variables that it keeps or obeys.
_RESERVED = """
    ! . [ [[ ]] { } alias bg bind break builtin caller case command compgen complete compopt continue coproc
    declare dirs disown do done elif else enable esac eval exec exit fc fg fi for function getopts hash help
    history if in jobs kill let local logout mapfile popd pushd pwd read readarray readonly return select set
    shift shopt source suspend then time times trap type typeset ulimit unalias unset until wait while
"""
_NOT_PROGRAMS = frozenset(_RESERVED.split())
_STEERING_VARIABLE = re.compile(
    r"BASH.*|CDPATH|EXECIGNORE|FUNCNEST|GLOBIGNORE|GLOBSORT|POSIXLY_CORRECT|POSIX_PEDANTIC|PS[0-4]|SHELLOPTS|IFS"
    r"|COMP_.*|DIRSTACK|E?UID|EPOCH.*|FUNCNAME|GROUPS|HISTCMD|LINENO|OPT(?:ERR|IND)|PIPESTATUS|PPID|S?RANDOM"
    r"|SECONDS"
)
_KEPT_BY_BASH = frozenset({"PWD", "OLDPWD", "SHLVL", "_"})
_LOCALE_VARIABLES = ("LC_ALL", "LC_COLLATE", "LC_CTYPE", "LANG")
_REDIRECTS = frozenset({"<", "0<", ">", "1>", "2>", ">>", "1>>", "2>>", "&>", ">&", "1>&", "2>&"})
_ORDINARY_DEVICES = ("/dev/null", "/dev/zero")
_CHANGE_STATE = ("cd", "export", "umask")
_FITS_ANY_PROGRAM = 30_000  # characters of arguments, of up to four bytes

# Arguments on which bash's builtin and the system's program agree.
_PRINTF_FORMAT = r"(?s)(?!-)(?:[^%\\]|%[s%]|\\[abfnrtv\\0-3]|\\x[0-9a-fA-F])*"
_UNARY_TESTS = ("-d", "-e", "-f", "-h", "-L", "-n", "-r", "-s", "-w", "-x", "-z")
_NUMBER_TESTS = ("-eq", "-ne", "-lt", "-le", "-gt", "-ge")


class NeedsBash(Exception):
    """Names the construct that only real bash can run."""

    def __init__(self, construct: str) -> None:
        super().__init__(construct)
        self.construct = construct
        self.line = 0

    @property
    def description(self) -> str:
        return f"line {self.line}: {self.construct}" if self.line else self.construct


def parse(commands: Sequence[Command], env: Mapping[str, str]) -> list[syntax.CommandList]:
    """Raises `NeedsBash` unless every command means in the worker what it means in bash."""
    recogniser, parsed = _Recogniser(env), []
    for command in commands:
        try:
            parsed.append(recogniser.parse(command.text) if command.text else [])
        except NeedsBash as need:
            need.line = command.line
            raise
    return parsed


class _Recogniser:
    def __init__(self, env: Mapping[str, str]) -> None:
        for name in filter(_STEERING_VARIABLE.fullmatch, env):
            raise NeedsBash(f"{name} in the environment")
        self._has_locale = any(env.get(name, "") not in ("", "C", "POSIX") for name in _LOCALE_VARIABLES)

    def parse(self, text: str) -> syntax.CommandList:
        if "%{readfile:" in text:
            raise NeedsBash("%{readfile:...}")
        if "\n" in text:
            raise NeedsBash("a line break")
        try:
            tokens = tokenize(text, BASH)
            for token, following in zip(tokens, [*tokens[1:], None], strict=True):
                if not isinstance(token, str):
                    self._token(token, following)
            pipelines = syntax.command_list(tokens, BASH)
        except ShellSyntaxError as error:
            raise NeedsBash(str(error)) from None
        for pipeline in pipelines:
            for command in pipeline.commands:
                self._command(command)
        return pipelines

    def _token(self, token: list[Part] | Operator, following: Token | None) -> None:
        if not isinstance(token, Operator):
            self._word(token, following)
        elif token.text == "&":
            raise NeedsBash("a background job with '&'")
        elif "<" in token.text or ">" in token.text:
            if isinstance(following, Operator):  # as in `&>>` and `>|`
                raise NeedsBash(f"the redirection '{token.text}{following.text}'")
            target = word_text(following or "")
            is_known = token.text in _REDIRECTS and (token.text[-1] != "&" or target in ("1", "2"))
            if not is_known or not target or _is_special_file(target):
                raise NeedsBash(f"the redirection '{token.text}{target}'")
            if isinstance(following, list) and words.is_glob(following):
                raise NeedsBash("a glob in a redirection")

    def _word(self, parts: list[Part], following: Token | None) -> None:
        for part, after in zip(parts, [*parts[1:], None], strict=True):
            if part.tokens is not None:
                raise NeedsBash({"$": "$(...)", "`": "`...`", "(": "(...)"}[part.text[0]])
            if part.text == "$" and part.quote in ("", '"') and not _is_plain_dollar(part, after):
                raise NeedsBash("a variable with '$'")
            if part.quote == "\\" and not part.text:
                raise NeedsBash("a backslash at the end")
        # What is quoted takes part in nothing below, so a stand-in will do for it.
        bare = "".join("q" if part.quote else part.text for part in parts)
        if bare.startswith("#"):
            raise NeedsBash("a comment with '#'")
        if ")" in bare:
            raise NeedsBash("an unquoted ')'")
        if re.search(r"(?:^|[=:])~", bare):
            raise NeedsBash("a home folder with '~'")
        if re.search(r"\[.*\]|^\w+\[", bare) or ("[" in bare and words.is_glob(parts)):
            raise NeedsBash("a glob with '[...]'")
        if re.search(r"\{.*(?:,|\.\.).*\}", bare):
            raise NeedsBash("braces, as in '{a,b}'")
        if re.fullmatch(r"\{\w+\}", bare) and isinstance(following, Operator):
            raise NeedsBash("a redirection with '{name}'")
        if words.is_glob(parts):
            self._glob(word_text(parts))

    def _glob(self, pattern: str) -> None:
        if self._has_locale:
            raise NeedsBash("a glob, which a locale sorts")
        # Versions of bash differ on whether a pattern matches `.` and `..`.
        if "//" in pattern or re.search(r"(?:^|/)\.[.*?]*[*?][.*?]*(?:/|$)", pattern):
            raise NeedsBash(f"the glob '{pattern}'")

    def _command(self, command: syntax.SimpleCommand) -> None:
        name = word_text(command.words[0])
        for assignment in command.assignments:
            _check_assignment(assignment)
        if name in _NOT_PROGRAMS or name.startswith("%"):  # The latter names a job.
            raise NeedsBash(f"'{name}'")
        if "=" in name:
            raise NeedsBash("a shell variable")
        if _is_glob(command.words[0]):
            raise NeedsBash("a glob as a command")
        if name in _BUILTINS:
            arguments = [word_text(word) for word in command.words[1:]]
            has_glob = name != "echo" and any(map(_is_glob, command.words))
            # Under lit bash traces each command, and a redirected `export` catches part of that trace.
            is_adorned = name in _CHANGE_STATE and (command.assignments or command.redirects)
            is_too_long = name in PROGRAM_BUILTINS and sum(map(len, arguments)) > _FITS_ANY_PROGRAM
            if has_glob or is_adorned or is_too_long or not _BUILTINS[name](arguments):
                raise NeedsBash(f"this use of '{name}'")
            for word in command.words[1:] if name == "export" else ():
                _check_assignment(word)


def _is_glob(word: Word) -> bool:
    return not isinstance(word, str) and words.is_glob(word)


def _is_special_file(path: str) -> bool:
    return path.startswith(("/dev/", "/proc/")) and path not in _ORDINARY_DEVICES


def _is_plain_dollar(dollar: Part, after: Part | None) -> bool:
    """Whether nothing follows that bash would take for a name, a bracket or a kind of quote."""
    if after is None:
        return True
    if after.quote != dollar.quote or not after.text:
        return bool(dollar.quote) or after.quote == "\\"
    return after.text[0] in " /,.:;|&<>)]}+=^%\\'"


def _check_assignment(word: Word) -> None:
    found = syntax.ASSIGNMENT.match(word_text(word))
    if found is None:
        raise NeedsBash("a shell variable")
    name = found[1]
    if _STEERING_VARIABLE.fullmatch(name) or name in _KEPT_BY_BASH or name.startswith(("LC_", "LANG")):
        raise NeedsBash(f"setting {name}")


def _is_plain_echo(arguments: list[str]) -> bool:
    """What `\\u` gives depends on the locale."""
    has_flag = bool(arguments) and arguments[0].startswith("-")
    return not has_flag or not any("\\u" in word or "\\U" in word for word in arguments)


def _is_plain_printf(arguments: list[str]) -> bool:
    if not arguments or not re.fullmatch(_PRINTF_FORMAT, arguments[0]):
        return False
    return len(arguments) == 1 or "%s" in re.findall("%.", arguments[0])


def _is_plain_test(arguments: list[str]) -> bool:
    match arguments[1:] if arguments[:1] == ["!"] else arguments:
        case [operator, operand]:
            return operator in _UNARY_TESTS and _is_operand(operand)
        case [left, "=" | "!=", right]:
            return _is_operand(left) and _is_operand(right)
        case [left, operator, right]:
            return operator in _NUMBER_TESTS and bool(
                re.fullmatch(r"[0-9]{1,18} [0-9]{1,18}", f"{left} {right}")
            )
    return False


def _is_operand(word: str) -> bool:
    return not word.startswith(("-", "!", "(", ")", "=", "<", ">")) and not _is_special_file(word)


_BUILTINS: dict[str, Callable[[list[str]], bool]] = {
    "cd": lambda arguments: len(arguments) == 1 and bool(re.fullmatch(r"(?s)(?!-|//).+", arguments[0])),
    "echo": _is_plain_echo,
    "export": bool,
    "printf": _is_plain_printf,
    "test": _is_plain_test,
    "umask": lambda arguments: len(arguments) == 1 and bool(re.fullmatch("0?[0-7]{1,3}", arguments[0])),
}
