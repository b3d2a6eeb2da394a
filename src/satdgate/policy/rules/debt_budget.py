from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Option, Rule, Setting

_PLACES_SHOWN = 3


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    added = [debt for debt in facts.debts if facts.gains_tag(debt)]
    repaid = sum(debt.tag is not None and debt.status in ("paid", "deleted") for debt in facts.debts)
    budget = setting["max-net-new"]
    excess = len(added) - repaid - budget
    if excess <= 0:
        return
    counts = f"{len(added)} open" if facts.whole.is_scan else f"{len(added)} added, {repaid} paid or deleted"
    places = ", ".join(f"{debt.path}:{debt.line}" for debt in added[:_PLACES_SHOWN])
    if len(added) > _PLACES_SHOWN:
        places += f" and {len(added) - _PLACES_SHOWN} more"
    yield Finding(
        f"tagged debt is {excess} over its budget of {budget}: {counts}",
        f"pay off {excess}; see {places}",
        at_most="warning" if excess <= sum(debt.is_restored for debt in added) else "error",
    )


RULE = Rule(
    id="debt-budget",
    level="off",
    summary="Tagged debt grows by no more than its budget.",
    explanation=(
        "Fires when the tagged debts added, minus those paid or deleted with their code, exceed max-net-new. "
        "Silencing a debt earns no credit. Paths that an override sets this rule for have a budget of their own. "
        "A scan counts every open tagged debt as added."
    ),
    check=check,
    options=(Option("max-net-new", "count", 0, "How many tagged debts a change may add beyond those it repays."),),
)
