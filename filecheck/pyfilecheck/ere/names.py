"""The names that POSIX gives to characters, as in `[[.hyphen.]]`."""

# By first code; a slash separates the names of one character.
_NAMES = {
    0: b"""NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab FF/form-feed
        CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4/FS IS3/GS IS2/RS IS1/US
        space exclamation-mark quotation-mark number-sign dollar-sign percent-sign ampersand apostrophe
        left-parenthesis right-parenthesis asterisk plus-sign comma hyphen/hyphen-minus period/full-stop
        slash/solidus zero one two three four five six seven eight nine colon semicolon less-than-sign
        equals-sign greater-than-sign question-mark commercial-at""",
    ord("["): b"""left-square-bracket backslash/reverse-solidus right-square-bracket
        circumflex/circumflex-accent underscore/low-line grave-accent""",
    ord("{"): b"left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL",
}

CHARACTERS = {
    name: code
    for first, row in _NAMES.items()
    for code, names in enumerate(row.split(), first)
    for name in names.split(b"/")
}
