"""Lines for a terminal: a label that may be coloured, then text that cannot act on the terminal."""

from satdgate.reports.escaping import log_line

Line = tuple[str, str]  # the label, and the rest

_LABEL_WIDTH = 10
_RED, _GREEN, _YELLOW, _CYAN, _DIM = "1;31", "32", "1;33", "36", "2"
_COLOURS = {
    **dict.fromkeys(("error", "risky"), _RED),
    **dict.fromkeys(("warning", "removed"), _YELLOW),
    **dict.fromkeys(("paid", "deleted", "clearer", "ready"), _GREEN),
    **dict.fromkeys(("notice", "added", "open", "quick"), _CYAN),
    **dict.fromkeys(("skipped", "note", "other", "noise"), _DIM),
}


def labelled(label: str, text: str) -> Line:
    return label, " " * (_LABEL_WIDTH - len(label)) + text


def printed(line: Line, colour: bool) -> str:
    label, rest = line
    if label and colour:
        label = f"\x1b[{_COLOURS[label.partition('[')[0]]}m{label}\x1b[0m"
    return label + log_line(rest) + "\n"
