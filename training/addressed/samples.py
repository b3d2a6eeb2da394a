"""Draws the paid removals that a labeller judges: `python -m training.addressed.samples`.

Run again, it copies the answers so far to `labels/`.
"""

from difflib import SequenceMatcher
from pathlib import Path

from satdgate.java.source import JavaFile
from training.advice.dataset import distinct, in_part, shuffled
from training.advice.mine import changed_debts
from training.advice.render import code_lines, heading, marked_lines
from training.advice.rows import Row
from training.corpus import sources
from training.labelling import submit
from training.labels import keep

LABELS = Path(__file__).with_name("labels")
# Each sample's part, and its place in that part's random order.
SAMPLES = {
    "test": ("test", slice(900)),  # it bore on the threshold, so the figures come from `retest`
    "test-again": ("test", slice(380)),
    "retest": ("test", slice(900, 1850)),
    "validation": ("validation", slice(600)),
    "train": ("train", slice(2300)),
    "train-later": ("train", slice(2300, 4800)),
}
_CONTEXT, _MAX_LINES, _MAX_NEW_COMMENTS = 2, 26, 2


def item(row: Row) -> str:
    """The changed lines and their neighbours; of a long diff, those nearest to the comment."""
    assert row.after
    marked, here = marked_lines(row)
    new = JavaFile(row.path, row.after.encode())
    old_lines, new_lines = marked[:here] + marked[here + 1 :], code_lines(new.code)
    if row.after.startswith(("class ", "enum ")):
        new_lines = new_lines[1:-1]
    diff: list[str] = []
    spot = None
    for action, start, end, new_start, new_end in SequenceMatcher(None, old_lines, new_lines, False).get_opcodes():
        if start <= here < end:
            spot = len(diff) + here - start
        diff += [(" " if action == "equal" else "-") + line for line in old_lines[start:end]]
        diff += [f"+{line}" for line in new_lines[new_start:new_end] if action != "equal"]
    spot = len(diff) if spot is None else spot
    diff.insert(spot, marked[here])
    changed = [index for index, line in enumerate(diff) if line[0] != " "]
    near = {index + step for index in changed for step in (-1, 0, 1)}
    near.update(range(spot - _CONTEXT, spot + 2 * _CONTEXT))
    shown = sorted(sorted(near & set(range(len(diff))), key=lambda index: abs(index - spot - 4))[:_MAX_LINES])
    lines = [diff[index] if index - 1 in shown or not index else f"...\n{diff[index]}" for index in shown]
    if hidden := len(set(changed) - set(shown)):
        lines.append(f"... {hidden} more changed lines")
    comments = [" ".join(each.lines).strip() for each in new.comments if each.raw.decode() not in row.before]
    return "\n".join([heading(row), *lines, *(f"new comment: {text[:120]}" for text in comments[:_MAX_NEW_COMMENTS])])


def main() -> None:
    paid = list(distinct(row for row in changed_debts(sources()) if row.outcome == "paid" and row.after))
    for sample, (part, places) in SAMPLES.items():
        items = {row.pointer: item(row) for row in shuffled(in_part(paid, part))[places]}
        submit("addressed", sample, LABELS / "addressed.md", items)
        keep("addressed", sample, LABELS)


if __name__ == "__main__":
    main()
