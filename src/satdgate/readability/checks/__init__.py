"""Each module has a `check`, which yields the flaws that a change introduced, and the `KINDS` that it can yield."""
