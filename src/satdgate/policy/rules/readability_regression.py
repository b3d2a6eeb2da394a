from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Option, Rule, Setting


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    for file in facts.files:
        judged = file.readability
        if judged and judged.verdict == "worsened" and judged.worsened >= setting["min-confidence"]:
            message = f"harder to read ({judged.worsened:.0%})"
            if judged.reasons:
                message += f": {'; '.join(judged.reasons)}"
            advice = f"simplify the change, or add a comment with 'satdgate: ignore[{RULE.id}]' to the file"
            yield Finding(message, advice, path=file.path, line=judged.line)


RULE = Rule(
    id="readability-regression",
    level="warning",
    summary="No file becomes harder to read.",
    explanation=(
        "Fires when a changed file's readability verdict is 'worsened', and gives the reasons. Added and deleted "
        "files have no verdict. This is a model's opinion."
    ),
    check=check,
    options=(Option("min-confidence", "probability", 0.0, "Drop verdicts that the model is less sure of."),),
    model="readability",
)
