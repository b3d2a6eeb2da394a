"""The ticket and the owner that a debt names.

`SHOP-12`, `SIZE-1` and `EAN-13` have one shape, so a key is judged by where it stands. Where that leaves doubt, the
repository's commit messages decide.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from satdgate.debt import ticket_shapes
from satdgate.errors import BadUsage
from satdgate.results import Debt

Evidence = Literal["ticket", "doubtful", "none"]

_PATTERN_SECONDS = 0.5
_CONTEXT = 60
_MAY_HOLD_A_TICKET = re.compile(r"[0-9]|//")
_CANDIDATE = "|".join((ticket_shapes.URL, ticket_shapes.KEY, ticket_shapes.NUMBER, ticket_shapes.NAMED))

_POINTS_AHEAD = (
    r"(?i)(?:\b(?:see|also|cf|ref|refs|re|per|via|ticket|issue|bug|jira|story|task|pr|gh|fix|fixes|fixed|after|once|"
    r"until|till|when|pending|post|because of|due to|ver|veja|siehe|voir"
    r"|(?:work-? ?around|hack|fix|wait(?:ing|s)?|needed|disabled|test) for|(?:depends?|depending|blocked|waiting) on"
    r"|(?:related|according|refer|refers) to|part of|scope of|as of|\w{2,}ed (?:in|by|as|at|under|with)"
    r"|done (?:in|with))"
    r"|[\u89c1\u7b49\u5f85]|\u53c2\u8003|\u53c2\u7167)[\s:.,#-]*\Z"
)
_POINTS_BACK = (
    r"(?i)\W{0,3}(?:(?:is|gets|has been|was|will be|are)\s+(?:\w+ )?(?:fixed|resolved|done|merged|closed|implemented|"
    r"addressed|released|complete|solved|in\b)|lands|ships|tracks|fixes|will |\u4fee|\u89e3\u51b3|\u5bfe\u5fdc)"
)
_STANDS_APART = r"""(?:\A|[\n(\[":;,.!?\uff08\uff0c\uff1a\u3002]|\s-+|->)[\s*#]*\Z"""
_ENDS_A_PHRASE = r"""\s*(?:\Z|[\n)\]":;,.!?\uff09\uff0c\uff1a\u3002]|-+\s)"""
_TAKES_AN_OBJECT = (
    r"(?i)\b(?:to|for|in|of|as|with|from|on|than|or|and|an?|the|at|by|into|like|not|only|is|be|errors?|codes?"
    r"|format|standard|type|version|encoding)\s+\Z"
)
_COUNTED = (
    r"(?i)\b(?:step|item|case|option|rule|point|phase|stage|part|line|row|column|arg|argument|param|parameter"
    r"|test|attempt|try|note|example|number|approach|pass|thread|node|scenario|section|priority)s?\s+\Z"
)
_CODE_LINE = r"[;{}]\s*\Z"
_OWNER = r"(?:\s*[(\[]([^)\]]{1,100})[)\]]|/([a-z]\w*))?(?:[\s:-]*(@[\w.-]*\w))?"
_PERSON = r"(?!\S*-\d)@?[^\W\d][\w.@-]*(?: [A-Z][\w.-]*)?"


class Mention(NamedTuple):
    ticket: str
    start: int
    is_doubtful: bool = False


def find_mentions(text: str, pattern: str | None, tag_span: tuple[int, int] = (0, 0)) -> list[Mention]:
    """The text's first ticket, after any doubtful keys that come before it. The text keeps its line feeds."""
    if pattern:
        return _search_in_time(pattern, text.replace("\n", " "))
    mentions = []
    for mention in _candidates(text, tag_span) if _MAY_HOLD_A_TICKET.search(text) else ():
        mentions.append(mention)
        if not mention.is_doubtful:
            break
    return mentions


def find_ticket_shape(text: str, pattern: str | None) -> str | None:
    """For a caller whose own context, such as "once ... is fixed", leaves no doubt."""
    return next((mention.ticket for mention in find_mentions(text, pattern)), None)


def settle_doubtful_tickets(debts: Iterable[Debt], is_ticket_key: Callable[[str], bool]) -> None:
    for debt in debts:
        if not debt.ticket:
            known = (ticket for ticket in debt.doubtful_tickets if is_ticket_key(ticket.partition("-")[0]))
            debt.ticket = next(known, None)


def find_owner(after_tag: str, pattern: str | None) -> str | None:
    """Who is named right after the tag: `TODO(jd)`, `TODO(jd, ABC-12)`, `TODO/jd` or `TODO @jd`."""
    if not any(sign in after_tag for sign in "([@/") or not (match := re.match(_OWNER, after_tag)):
        return None
    parts = (part.strip() for part in re.split(r"[,;]|:(?!//)", ",".join(match.groups(""))))
    return next((part for part in parts if re.fullmatch(_PERSON, part) and not find_ticket_shape(part, pattern)), None)


def _search_in_time(pattern: str, text: str) -> list[Mention]:
    import regex  # unlike `re`, it can give up

    try:
        match = regex.search(pattern, text, timeout=_PATTERN_SECONDS)
    except TimeoutError:
        raise BadUsage(
            f"the ticket-pattern '{pattern}' backtracks without end on a comment; take out its nested repetition"
        ) from None
    return [Mention(match.group(), match.start())] if match else []


class _Place(NamedTuple):
    """What stands around something shaped like a ticket."""

    before: str
    after: str
    since_tag: str | None  # the text between the tag and it, if that is short

    @property
    def is_in_tags_brackets(self) -> bool:
        return self.since_tag is not None and bool(re.fullmatch(r"[\s:-]*[(\[][^)\]\n]*", self.since_tag))

    @property
    def follows_tag(self) -> bool:
        return self.since_tag is not None and bool(
            re.fullmatch(r"(?:\s*[(\[][^)\]]*[)\]])?\W*(?:(?:@\w+|\d[\d/.-]+)\W+)?", self.since_tag)
        )

    @property
    def is_pointed_at(self) -> bool:
        return bool(re.search(_POINTS_AHEAD, self.before) or re.match(_POINTS_BACK, self.after))


def _candidates(text: str, tag_span: tuple[int, int]) -> Iterator[Mention]:
    tag_start, tag_end = tag_span
    if tag_end and (number := re.match(ticket_shapes.BARE_NUMBER, text[tag_end : tag_end + _CONTEXT])):
        yield Mention(number[1], tag_end)
    if tag_end and (key := re.match(ticket_shapes.LOWER_CASE_KEY, text[tag_end : tag_end + _CONTEXT])):
        yield Mention(key[1].upper(), tag_end, is_doubtful=True)
    for match in re.finditer(_CANDIDATE, text, re.ASCII):
        start, end = match.span()
        ticket = match.group().rstrip(".,;:")
        if match["number"] and start == tag_start < tag_end:  # TODO#12
            start, ticket = tag_end, ticket[tag_end - tag_start :]
        since_tag = text[tag_end:start] if tag_start < tag_end <= start <= tag_end + _CONTEXT else None
        place = _Place(text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT], since_tag)
        evidence: Evidence = "ticket"
        if match["url"]:
            wrapped = ticket + "".join(place.after.split()[:1]).rstrip(".,;:)") if place.after[:1] == "\n" else ticket
            ticket = ticket if ticket_shapes.is_tracker_url(ticket) else wrapped
            evidence = "ticket" if ticket_shapes.is_tracker_url(ticket) else "none"
        elif match["key"]:
            is_the_tag = start == tag_start < tag_end  # TODO-1
            evidence = "none" if is_the_tag else _weigh_key(match, place)
        elif match["number"]:
            evidence = _weigh_number(match["number"], ticket.partition("#")[0], place, text)
        if evidence != "none":
            yield Mention(ticket, start, evidence == "doubtful")


def _weigh_key(match: re.Match[str], place: _Place) -> Evidence:
    key, digits = match["key"], match["digits"]
    if ticket_shapes.is_release(key, digits):
        return "none"
    if place.is_in_tags_brackets:
        return "ticket"
    if digits[0] == "0" and not place.follows_tag:  # ORA-00942: no tracker pads its numbers
        return "none"
    if ticket_shapes.is_standard(key):
        return "none" if match["more"] else "doubtful"
    if match["more"] or (len(key) == 1 and len(digits) < 5):
        return "none"
    if re.search(_CODE_LINE, place.after.partition("\n")[0]) or re.search(r"(?:[=<>+*]\s?|\w[.(\[-])\Z", place.before):
        return "ticket" if place.follows_tag else "doubtful"  # in an expression, or in commented-out code
    if (
        key == "gh"
        or place.is_pointed_at
        or (place.follows_tag and not re.match(r" (?:is|was|would|should|must) ", place.after))
    ):
        return "ticket"
    ends_a_phrase = re.match(_ENDS_A_PHRASE, place.after)
    may_be_arithmetic = int(digits[:9]) <= 2
    if re.search(_STANDS_APART, place.before) and (ends_a_phrase or not may_be_arithmetic):
        return "ticket"
    # "support EAN-13" is what the verb acts on; "fix the rounding SHOP-12" is added to a whole sentence.
    follows_the_verb = place.since_tag and len(place.since_tag.split()) < 2
    is_object = follows_the_verb or re.search(_TAKES_AN_OBJECT, place.before)
    return "ticket" if ends_a_phrase and not is_object and not may_be_arithmetic else "doubtful"


def _weigh_number(digits: str, prefix: str, place: _Place, text: str) -> Evidence:
    if re.search(r"""(?i)(?:=\s?["']?|colou?r\W{0,3})\Z""", place.before):  # an anchor or a colour
        return "none"
    if prefix:
        is_known = "/" in prefix or prefix.lower() in ("ab", "issue", "bug", "pr", "gh", "ticket")
        return "ticket" if is_known or len(digits) > 2 else "none"
    is_a_list_item = (
        len(digits) == 1 and not place.is_pointed_at and re.search(rf"(?m)^{digits}[.)] |#{digits}\. [A-Z]", text)
    )
    return "none" if len(digits) <= 2 and (is_a_list_item or re.search(_COUNTED, place.before)) else "ticket"
