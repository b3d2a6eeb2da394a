from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Rule, Setting


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        if debt.status == "silenced" and not debt.is_noise and debt.origin != "promise":
            subject = debt.subject.name if debt.subject else "the code"
            message = f"{facts.describe(debt)} removed, but {subject} did not change"
            yield Finding(message, "keep the comment unless the debt is really gone", debt)


RULE = Rule(
    id="silenced-debt",
    level="warning",
    summary="A debt comment goes only when its code changes.",
    explanation=(
        "Fires when a debt comment, or only its tag, is removed and the code it is about stays as it was. "
        "Reformatting is no change, nor is a cosmetic edit that the debt did not ask for. A bare tag or an IDE's stub "
        "may go freely. The debt may have been obsolete, or paid elsewhere, so this warns by default."
    ),
    check=check,
)
