import re
from collections.abc import Iterator

from satdgate.policy.rule import Facts, Finding, Rule, Setting
from satdgate.results import Readability

_LIKELY = 0.5
_NOT_THE_AUTHORS_WORDS = ("#", "Merge ", 'Revert "')
_PROMISE = r"""(?ix)
    \b(?: readability | legibility | easier[ ]to[ ](?:read|follow|understand)
        | (?:more | makes?(?:[ ]\S+){1,4}) [ ](?:readable|legible)
        | (?<![/.]) (?:clean(?:s|ed|ing)?[- ]?ups? | tid(?:y|ies|ied|ying)(?:[- ]up)?)
          (?![(/]|\.\w)  # a name: cleanup(), cleanup.sh
          (?!(?:[ ]\w+){0,2}[ ]  # what the program does at run time: "clean up temporary files"
             (?:temp|temporary|tmp|resources?|connections?|threads?|sessions?|memory|stale|expired)\b)
    )\b"""


def check(facts: Facts, setting: Setting) -> Iterator[Finding]:
    if not any(file.readability for file in facts.files):
        return
    if any(file.readability and _keeps_the_promise(file.readability) for file in facts.whole.files):
        return
    if promise := promise_in(facts.message or ""):
        message = f"the commit message says '{promise}', but no file became easier to read"
        yield Finding(message, "reword the message to say what the change does")


def _keeps_the_promise(judged: Readability) -> bool:
    return judged.verdict == "improved" or (judged.verdict == "neutral" and judged.tidying >= _LIKELY)


def promise_in(message: str) -> str | None:
    for line in message.splitlines():
        if not line.startswith(_NOT_THE_AUTHORS_WORDS) and (match := re.search(_PROMISE, line)):
            return match[0]
    return None


RULE = Rule(
    id="readability-claim",
    level="off",
    summary="A commit message that promises readability keeps its word.",
    explanation=(
        "Fires when the commit message promises readability or a clean-up, the change edits Java files, and none "
        "has the verdict 'improved' or looks like tidying. It needs a message, so it runs on a range of commits and "
        "in the satdgate-message hook. This is a model's opinion."
    ),
    check=check,
    model="readability",
    needs=("message",),
)
