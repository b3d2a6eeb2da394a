"""Whether two texts with no words in common say one thing, as "this is slow" and "improve performance" do."""

import re

from satdgate.debt.gist import content_words

_BRIEF = 3  # content words
_STATES_A_PROBLEM = (
    r"^(?:this|it|these|too|very|not|no|why|might|may|\w+$)\b"
    r"|\b(?:is|are|isn|aren|doesn|does|seems|looks|fails|breaks|leaks|sucks|smells)\b"
)
_TOPICS = {
    "speed": r"slow|fast|quick|perf\b|perform|optimi|speed|efficien|expensive|quadratic|cach|latency",
    "memory": r"memory|allocat|leak|close|releas|dispos",
    "threads": r"thread|synchroni|concurren|race|racy|lock|atomic|volatile",
    "design": r"ugly|hack|mess|kludge|clean|tidy|refactor|simplif|rewrit|restructur|complex|complicat|too long|split",
    "copies": r"duplicat|copy|copied|past|repeat|extract|share|reuse",
    "defect": r"bug|broken|wrong|incorrect|fail|crash|not work|t work|repair|correct",
    "errors": r"exception|error|swallow|throw|catch",
    "checks": r"validat|null|npe|saniti|verify|unchecked|guard",
    "tests": r"test|coverage|flaky",
    "docs": r"document|javadoc|explain|describe",
    "settings": r"hard ?cod|configur|magic|constant|setting|propert",
    "unused": r"unused|dead|obsolete|deprecat|remove|delete|drop|get rid|not needed|no longer",
    "missing": r"implement|stub|unfinished|finish|incomplete|missing|unsupported",
    "logs": r"log|metric|monitor",
}


def restates(one: str, other: str) -> bool:
    """Two gists are a complaint and its remedy, or one topic twice."""
    old_topics, new_topics = _topics(one), _topics(other)
    complaints = [gist for gist in (one, other) if re.search(_STATES_A_PROBLEM, gist)]
    if not old_topics or not new_topics:
        # A long complaint has a subject of its own, which the other text would have named.
        return len(complaints) == 1 and len(content_words(complaints[0])) <= _BRIEF
    has_one_verb = one.split()[0] == other.split()[0]  # "add logging", "add metrics"
    return bool(old_topics & new_topics) and (bool(complaints) or not has_one_verb)


def _topics(gist: str) -> set[str]:
    return {topic for topic, words in _TOPICS.items() if re.search(rf"\b(?:in|un|re)?(?:{words})", gist)}
