from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Option, Rule, Setting


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        if facts.gains_tag(debt, setting["tags"]):
            yield Finding(f"the tag {debt.tag} is forbidden", "fix it now, or use a tag that the policy allows", debt)


RULE = Rule(
    id="forbidden-tag",
    level="error",
    summary="New debt carries no forbidden tag.",
    explanation=(
        "Fires when a debt is added with a listed tag, or an edit gives it one, with or without a ticket. A listed "
        "tag is looked for even if the policy's own list of tags lacks it."
    ),
    check=check,
    options=(Option("tags", "tags", (), "The forbidden tags."),),
)
