"""The model was trained on exactly these cuts and tokens: a change here needs `python -m training.detector`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from satdgate.debt.detector.features import MAX_TOKENS, screen_words, tokens
from satdgate.debt.detector.passages import MAX_WORDS, passages, quotation


def cut(text):
    return [quotation(passage) for _, passage in passages(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sums the cart. Is that\nright? Yes!", ["Sums the cart.", "Is that right?", "Yes!"]),
        ("Slow, e.g. for lists, i.e. often", ["Slow, e.g. for lists, i.e. often"]),
        ("Calls cart.total() in 1.5 ms... or not", ["Calls cart.total() in 1.5 ms... or not"]),
        ("??? why is this here", ["??? why is this here"]),
        ("(It is odd.) Keep it", ["(It is odd.)", "Keep it"]),
        ("not ideal; it works", ["not ideal; it works"]),
        ("one thought\n\nanother", ["one thought", "another"]),
        ("Sums\n@param count how many\n@return the sum", ["Sums", "@param count how many", "@return the sum"]),
        ("Sums<p>A note</p>", ["Sums", "A note"]),
        ("save(cart);\nx = 1 // too slow", ["save(cart);", "x = 1", "too slow"]),
        ("<ul><li><b>Note</b>: slow</ul>", ["", "Note: slow"]),
        ("see https://example.org/a", ["see https://example.org/a"]),
        ("\n\n", []),
    ],
)
def test_passages(text, expected):
    assert cut(text) == expected


def test_a_passage_without_punctuation_is_cut_by_length():
    assert [len(passage.split()) for passage in cut("word " * 100)] == [MAX_WORDS, MAX_WORDS, 20]


@given(st.text(alphabet='ab .?!;(){}"<>p/@\n', max_size=300))
def test_passages_are_where_they_say_and_lose_nothing(text):
    found = list(passages(text))
    assert all(text.startswith(passage, offset) for offset, passage in found)
    assert "".join("".join(passage for _, passage in found).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("This ISN'T\n   right, is it??", "this isn't right , is it ??"),
        ("doesn\u2019t work :(", "doesn't work :("),
        ("maxSize of java.util.List and MAX_SIZE", "<name> of <name> and <name>"),
        ("SHOP-12 or #7 in 1.5.2, see https://example.org/x", "<ticket> or <ticket> in <number> , see <url>"),
        ("@return {@code ugly hack} or <code>null</code>, <b>never</b>", "@return <code> or <code> , never"),
        ('log("this is broken");', "log <string> ) ;"),
        ('a "temporary" fix', 'a " temporary " fix'),
        ("größe prüfen", "<name> <name>"),
    ],
)
def test_tokens(passage, expected):
    assert tokens(passage, is_javadoc=False) == ["<comment>", *expected.split()]


def test_tokens_name_the_style_and_are_bounded():
    assert tokens("a," * 1000, is_javadoc=True)[:3] == ["<javadoc>", "a", ","]
    assert len(tokens("a," * 1000, is_javadoc=True)) == MAX_TOKENS


def test_screen_words():
    assert screen_words("Isn't work-around #2\nUGLY?") == [b"isn't", b"work", b"around", b"ugly", b"?"]
