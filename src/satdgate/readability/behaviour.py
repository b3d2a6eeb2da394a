"""How much of what the code does has changed: the tokens, calls and literals that came and went."""

from satdgate.readability.comparison import Comparison
from satdgate.readability.measures import Measures
from satdgate.readability.names import parts_of
from satdgate.readability.sides import words

_MAX_TOKENS_NAMED = 80
# LightGBM allows few symbols in a feature's name.
# fmt: off
_SYMBOL_NAMES = {
    b'""': "string", b"==": "equal", b"!=": "unequal", b"<=": "at_most", b">=": "at_least", b"+=": "add_to",
    b"&&": "and", b"||": "or", b"++": "increment", b"->": "arrow", b"::": "reference", b"(": "parenthesis",
    b"{": "brace", b"[": "bracket", b";": "semicolon", b",": "comma", b".": "dot", b"=": "assign", b"<": "less",
    b">": "greater", b"!": "not", b"?": "question", b":": "colon", b"+": "plus", b"-": "minus", b"*": "times",
    b"/": "slash", b"&": "ampersand", b"|": "bar", b"@": "at",
}
# fmt: on
_LOGGING = (b".debug(", b".info(", b".warn(", b".error(", b".trace(", b".log(", b"Log.")
_CONTROL = (b"if", b"for", b"while", b"case", b"catch", b"throw", b"&&", b"||", b"?", b"synchronized", b"finally")


def measure(change: Comparison, measures: Measures) -> None:
    old, new = change.sides
    strings = old.strings - new.strings, new.strings - old.strings
    for side, other, surplus, names, texts, values in zip(
        change.sides, change.sides[::-1], change.surplus, change.own_names, strings, measures.sides, strict=True
    ):
        shown = names[:_MAX_TOKENS_NAMED]
        values["behaviour.tokens"] = surplus.total()
        values["behaviour.distinct_tokens"] = len(surplus)
        values["behaviour.names"] = len(names)
        values["behaviour.calls"] = sum(name + b"(" in side.code for name in shown if name[:1].islower())
        values["behaviour.calls_on_others"] = sum(b"." + name + b"(" in side.code for name in shown)
        if names:
            own, others = (set(parts_of(b" ".join(tokens).decode("latin-1"))) for tokens in (names, other.tokens))
            values["behaviour.concepts"] = len(own - others)
        values["behaviour.null_checks"] = side.code.count(b"= null)") + side.code.count(b"= null &&")
        values["behaviour.logging"] = sum(map(side.code.count, _LOGGING))
        values["behaviour.constants"] = sum(map(bytes.isupper, names))
        values["behaviour.control"] = sum(surplus[token] for token in _CONTROL)
        values["behaviour.string_uses"] = texts.total()
        values["behaviour.strings"] = sum(
            text not in other.strings and text not in change.kept_code for text in list(texts)[:_MAX_TOKENS_NAMED]
        )
        values["behaviour.string_words"] = len(set(words(b" ".join(texts))).difference(words(b" ".join(other.strings))))
        values["behaviour.numbers"] = sum(token[:1].isdigit() and token not in other.tokens for token in surplus)
        values["behaviour.comment_vocabulary"] = len(set(words(side.comments)).difference(words(other.comments)))
        values["behaviour.surplus_share"] = surplus.total() / (side.tokens.total() + 1)
        for token, count in surplus.items():
            if token.isalnum():
                values["token." + token.decode()] = count
            elif token in _SYMBOL_NAMES:
                values["token._" + _SYMBOL_NAMES[token]] = count
    lost, gained = change.surplus
    moved = lost.total() + gained.total()
    measures.both["behaviour.churn"] = moved
    measures.both["behaviour.churn_share"] = moved / (old.tokens.total() + new.tokens.total() + 1)
    measures.both["behaviour.repetition"] = moved / (len(lost) + len(gained) + 1)
    measures.both["behaviour.names_swapped"] = min(map(len, change.own_names))
    measures.both["behaviour.in_test"] = (
        b"junit" in new.file.code[: new.body_start] or b"testng" in new.file.code[: new.body_start]
    )
