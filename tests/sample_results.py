"""Results built by hand, so that a report's tests depend on no model."""

from datetime import date

from satdgate.plan.records import Plan
from satdgate.reports.advice import advice_lines
from satdgate.results import (
    STRATEGIES,
    Advice,
    Analysis,
    CheckedFile,
    Debt,
    Excerpt,
    Introduction,
    Provenance,
    Readability,
    Result,
    Skipped,
    Subject,
    Violation,
)

CART = "src/main/java/shop/Cart.java"
ADVICE = Advice(
    dict(zip(STRATEGIES, (0.31, 0.74, 0.05, 0.03, 0.09, 0.12), strict=True)),
    suggested=("conditional",),
    evidence=("null", "when"),
    next_step="start at: the call at line 89",
)


def result_of(violations=(), *, debts=(), files=(), skipped=(), is_scan=False, failing=("error",), **more):
    debts = list(debts) or [violation.debt for violation in violations if violation.debt]
    analysis = Analysis(debts, list(files), list(skipped), is_scan=is_scan)
    summaries = {violation.rule: f"What {violation.rule} checks." for violation in violations}
    return Result(analysis, list(violations), more.get("suppressed", []), failing, summaries, more.get("notes", []))


def debt(number=1, text="TODO cache this", **fields):
    defaults = {"path": CART, "line": number, "tag": "TODO", "status": "added"}
    return Debt(id=f"{number:016x}", text=text, **{**defaults, **fields})


ADVICE_LINES = advice_lines(debt(advice=ADVICE))  # their wording is tested with the advice


def finding(about, rule="untracked-debt", level="error", message="new TODO has no ticket", help=None):
    return Violation(rule, level, about.path, about.line, message, help, about)


def method(name):
    return Subject("method", f"Cart.{name}()")


def blocked_change(**more):
    text = "FIXME blows up when the coupon is null"
    excerpt = Excerpt(87, ("  int total() {", f"    // {text}", "    return coupon.apply(sum);"))
    added = debt(88, text, tag="FIXME", kind="defect", subject=method("total"), advice=ADVICE, excerpt=excerpt)
    silenced = debt(40, "TODO merge duplicates", status="silenced", subject=method("merge"))
    paid = debt(12, "TODO close the stream", status="paid", subject=method("load"), applied=("try-catch",))
    clearer = Readability("improved", 0.83, 0.02, gains=("cognitive complexity 32 -> 24", "nesting 4 -> 2"))
    return result_of(
        [
            finding(added, message="new FIXME has no ticket", help="name a ticket, or fix it now"),
            finding(silenced, "silenced-debt", "warning", "TODO removed, but Cart.merge() did not change"),
        ],
        debts=[paid, silenced, added],
        files=[CheckedFile(CART, "shop", clearer), CheckedFile("src/main/java/shop/Till.java", "shop")],
        skipped=[Skipped("gen/Parser.java", "generated")],
        **more,
    )


def harder_to_read(shift=0):
    """Three readability findings in one file, two of them alike."""
    nested = ("deep-nesting", "Cart.merge()", "        if (line.sku().equals(other.sku())) {")
    magic = ("magic-value", "Cart.tax()", "    sum *= 1.19;")
    places = [(131, "nesting 3 -> 5", nested), (150, "unnamed 1.19", magic), (160, "unnamed 1.19", magic)]
    return result_of(
        [
            Violation("readability-regression", "warning", CART, line + shift, message, "simplify it", None, *code)
            for line, message, code in places
        ],
        files=[CheckedFile(CART, "shop", Readability("worsened", 0.01, 0.9))],
    )


def many_findings(count, level="error"):
    return [finding(debt(number + 1), level=level) for number in range(count)]


def saying(text):
    """A result with this text wherever a user's text can stand."""
    path, subject = f"{text}.java", Subject("method", text)
    advice = ADVICE._replace(evidence=(text,), next_step=text)
    fields = {"path": path, "tag": text, "subject": subject, "advice": advice, "excerpt": Excerpt(1, (text,))}
    added, tracked, paid = debt(1, text, **fields), debt(2, text, **fields), debt(3, text, status="paid", **fields)
    return result_of(
        [
            finding(added, message=text, help=text),
            Violation("x", "warning", path, 1, text, text, None, "x", text, text),
        ],
        debts=[added, tracked, paid],
        files=[CheckedFile(path, text, Readability("improved", 0.9, 0.0, gains=(text,)))],
        skipped=[Skipped(path, "generated")],
        notes=[text],
    )


def plan_of(debts, **more):
    files = [CheckedFile(path, "shop") for path in sorted({each.path for each in debts})]
    return Plan(Analysis(debts, files, is_scan=True), date(2027, 1, 1), len(debts), **more)


def shop_plan(**more):
    by_kim = Introduction("a" * 40, date(2017, 3, 1), "Kim", "Add carts")
    by_sam = Introduction("b" * 40, date(2026, 5, 20), "Sam", "Count stock")
    ready = debt(41, "@deprecated will be removed in 3.1", group="ready", why=("the project is at 3.3.2",))
    risky = debt(77, "FIXME not thread safe", path="src/main/java/shop/Stock.java", group="risky")
    ready.introduced, risky.introduced, risky.why = by_kim, by_sam, ("concurrency", "file changed 31 times in a year")
    debts = [ready, risky, debt(5, "TODO", group="noise", why=("a bare tag",))]
    return plan_of(
        debts, code_owners={CART: ("@shop/cart",)}, provenance=Provenance("acme/shop", None, "c" * 40), **more
    )


def plan_saying(text):
    """A plan with this text wherever a user's text can stand."""
    one = saying(text).analysis.debts[0]
    one.group, one.why, one.introduced = "quick", (text,), Introduction("a" * 40, date(2020, 1, 1), text, text)
    return plan_of([one], code_owners={one.path: (text,)}, notes=[text], provenance=Provenance(text))
