"""What a debt waits for, as its comment states it. Whether that has happened is for `facts` to say.

`mentions` finds the numbers and what each is a version of. `versions` and `prepositions` decide by the `phrases`
around one whether work waits for it. `tickets` does the same for a ticket.
"""

import re

from satdgate.debt.conditions.tickets import TicketFinder, read_ticket_condition
from satdgate.results import Waits

_LONGEST_READ = 1000  # characters of a comment
# Few debts have a number outside a ticket's key, so most commits never load the grammar of versions.
_NUMBER_OUTSIDE_A_KEY = re.compile(r"(?<![\d#/-])\d|(?i:java|jdk|jre)-\d|[a-z]-\d+\.\d")


def read_condition(text: str, find_ticket: TicketFinder) -> Waits | None:
    """A version, a Java version or a dependency's version; failing those, a ticket that the work must wait for."""
    text = text[:_LONGEST_READ]
    if _NUMBER_OUTSIDE_A_KEY.search(text):
        from satdgate.debt.conditions.versions import read_version_condition

        if waits := read_version_condition(text):
            return waits
    return read_ticket_condition(text, find_ticket)
