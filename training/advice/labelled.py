"""SARDELE's 779 removals, each with its method read from its repository."""

from satdgate.debt.extract import find_tagged
from satdgate.engine.settings import DEFAULT_TAGS
from satdgate.java.members import subject_at
from satdgate.java.source import JavaFile
from training.advice.rows import Row, cut_out
from training.corpus import repository, source
from training.tables import table


def labelled_removals() -> list[Row]:
    return [_removal(row) for row in table("removal-strategies")]


def _removal(row: dict[str, str]) -> Row:
    name, path, line = row["repository"], row["path_before"], int(row["line"])
    file = JavaFile(path, (line and repository(name).read_file(f"{row['commit']}^", path)) or b"")
    comment = next((each for each in file.comments if each.line <= line < each.line + len(each.lines)), None)
    method = subject_at(file, comment.start) if comment else None
    if not (comment and method and method.kind == "method"):
        # No row is dropped: one whose method cannot be found is judged on its comment, above a blank method.
        file = JavaFile(path, f"class Outer {{\n// {row['comment']}\nvoid unknown();\n}}".encode())
        comment = file.comments[0]
        method = subject_at(file, comment.start)
        assert method
    tagged = (found.debt for found in find_tagged(file, DEFAULT_TAGS, None) if found.comment is comment)
    debt = min(tagged, key=lambda debt: abs(debt.line - line), default=None)
    tag, text = (debt.tag, debt.text) if debt else (None, " ".join(comment.lines))
    strategies = tuple(row["strategies"].split())
    place = source(name).project, name, row["commit"], path, line
    return Row(*place, tag, text, "paid", strategies, "method", *cut_out(method, comment))
