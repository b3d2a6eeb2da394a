"""Comments labelled by the people behind Tesoro (Le Hai et al.), without those of reserved or tested projects."""

import json
import re

from satdgate.java.comments import Comment
from training.corpus import repository, source
from training.detector import benchmark, mining

PACKAGE = "NamCyan/tesoro"
_FOLDS = (0, 2, 4, 6, 7)  # the files small enough to be in a partial clone; the flat table names no repository
_RESERVED = "dubbo groovy maven storm zookeeper mockito dropwizard dbflow hibernate dialer contactscommon"
_TESTED = (*benchmark.MALDONADO, *benchmark.GUO, "spring", *mining.VALIDATION, *mining.TEST)


def labels() -> dict[mining.Passage, float]:
    """A debt's label is kept only where the comment is one passage: it could belong to any of several."""
    left_out = re.compile("|".join([*_RESERVED.split(), *_TESTED]), re.IGNORECASE)
    known = {mining.words_of(passage) for row in benchmark.comments() for passage in mining.passages_of(row.comment)}
    found = {}
    for fold in _FOLDS:
        data = repository(PACKAGE).read_file(source(PACKAGE).commit, f"data/kfolds/tesoro_comment/{fold}.json")
        for row in map(json.loads, (data or b"").splitlines()):
            passages = mining.passages_of(Comment(row["comment"].encode(errors="replace"), 0, 1))
            is_debt = row["classification"] != "NONSATD"
            if not left_out.search(row["repo"]) and (len(passages) == 1 or not is_debt):
                found |= {each: float(is_debt) for each in passages[:2] if mining.words_of(each) not in known}
    return found
