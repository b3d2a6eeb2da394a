"""How a name is declared, and how telling it is."""

DECLARATION = (
    # A name that follows a type: any word, or closing bracket, but one that can come before an expression.
    rb" (?<=[\w>\]] )(?=([A-Za-z_$][\w$]* ?(?:=(?!=)|[;,():])))"
    rb"(?<!return )(?<!new )(?<!throw )(?<!else )(?<!case )(?<!assert )(?<!yield )(?<![\s>-]> )"
    rb"(?<!super )(?<!throws )(?<!implements )(?<!extends )(?<!instanceof )(?<!break )(?<!continue )(?<!permits )"
    rb"(?<!public )(?<!private )(?<!protected )(?<!record )(?<!default )"
)
_VAGUE = {"tmp", "temp", "foo", "bar", "baz", "obj", "val", "ret", "res", "arr", "aux", "flag", "stuff", "thing", "xxx"}
_SHORT_WORDS = {"id", "if", "do", "of", "to", "is", "on", "as", "at", "in", "io", "db", "ip", "os", "ok", "up", "by"}


def name_in(declaration: bytes) -> bytes:
    return declaration[:-1].rstrip()


def is_cryptic(name: str) -> bool:
    """One or two letters, or a word that would fit anything, with or without a number."""
    stem = name.rstrip("0123456789").strip("_$").lower()
    return stem in _VAGUE or (len(stem) <= 2 and stem not in _SHORT_WORDS)
