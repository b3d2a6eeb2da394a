from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Rule, Setting


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for file in facts.skipped:
        if file.unread:
            remedy = "save it as UTF-8 text within the size limit, or list it under 'exclude' in the policy"
            yield Finding(f"file was not read: {file.reason}", remedy, path=file.path)


RULE = Rule(
    id="unread-file",
    level="error",
    summary="Every changed Java file could be read.",
    explanation=(
        "Fires when a Java file could hold debt but was not read: it is over the size limit, UTF-16 or binary. "
        "Without this rule such a file would carry any debt past the gate."
    ),
    check=check,
)
