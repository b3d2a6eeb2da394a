from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Option, Rule, Setting, tag_among


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for debt in facts.debts:
        if facts.gains_tag(debt, setting["tags"]):
            message = f"the tag {tag_among(debt, setting['tags'])} is forbidden"
            yield Finding(message, "fix it now, or use a tag that the policy allows", debt)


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
