"""The README's samples are real, and the manual's links lead somewhere."""

import re

import pytest

from support import PROJECT

PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md")), *sorted(PROJECT.glob("models/*/README.md"))]


@pytest.mark.parametrize(("position", "patch"), [(0, "add-coupons.patch"), (1, "nest-the-total.patch")])
def test_a_sample_is_what_the_demos_commit_prints(repo, position, patch):
    repo.commit({"src/main/java/shop/Cart.java": (PROJECT / "demo" / "Cart.java").read_bytes()})
    repo.git("apply", "--index", PROJECT / "demo" / patch)
    sample = re.findall(r"(?s)```text\n(.*?)```", PAGES[0].read_text(encoding="utf-8"))[position]
    printed = repo.satdgate("check", env={"PYTHONIOENCODING": "utf-8"}).stdout
    assert re.sub(r"\d+%", "%", printed) == re.sub(r"\d+%", "%", sample)
    # Quantized kernels round a little differently from one processor to the next.
    shown, promised = ([int(number) for number in re.findall(r"(\d+)%", text)] for text in (printed, sample))
    assert shown == pytest.approx(promised, abs=1)


def test_every_link_has_a_target():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []
