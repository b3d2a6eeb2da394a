"""Hands samples to a labeller, and reads its answers.

A sample becomes pages of numbered items in the cache, beside the task's rubric. The labeller, a language model, is
given the rubric and one page at a time. It writes `PAGE.answers`, with one line for each item: the number, then the
fields that the rubric asks for. It sees no model output and no commit message.
"""

import json
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from training.corpus import cache_folder, whole_or_absent

PAGE_CHARACTERS = 85_000


def submit(task: str, sample: str, rubric: Path, items: Mapping[str, str]) -> None:
    """`items` maps a pointer to the text to show. A sample that is there already is left as it is."""
    folder = cache_folder("labelling", task, sample)
    if (folder / "pointers.json").exists():
        return
    shutil.copyfile(rubric, folder / "rubric.md")
    for number, page in enumerate(_pages(items), 1):
        (folder / f"{number:03}.page").write_text(page, encoding="utf-8", errors="replace")
    with whole_or_absent(folder / "pointers.json") as partial:
        partial.write_text(json.dumps(list(items)), encoding="utf-8")


def answers(task: str, sample: str) -> dict[str, list[str]]:
    """The fields given so far, by pointer, in the sample's order."""
    folder = cache_folder("labelling", task, sample)
    pointers = json.loads((folder / "pointers.json").read_bytes())
    lines = (line.split() for path in folder.glob("*.answers") for line in path.read_text("utf-8").splitlines())
    given = {int(fields[0]): fields[1:] for fields in lines if fields}
    return {pointer: given[number] for number, pointer in enumerate(pointers, 1) if number in given}


def _pages(items: Mapping[str, str]) -> Iterator[str]:
    page = ""
    for number, text in enumerate(items.values(), 1):
        item = f"=== {number}\n{text.rstrip()}\n".replace("\0", "")
        if page and len(page) + len(item) > PAGE_CHARACTERS:
            yield page
            page = ""
        page += item
    if page:
        yield page
