"""JUnit XML that GitLab, Jenkins and the three common GitHub actions all read rightly. See docs/reports.md."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

from junit_xml import TestCase, TestSuite

from satdgate.reports import wording
from satdgate.reports.escaping import visible, without_commands
from satdgate.reports.outcomes import outcomes
from satdgate.results import CheckedFile, Result, Violation

_WHOLE_CHANGE = "satdgate.Change"


def render(result: Result) -> str:
    files = {file.path: file for file in result.analysis.files}
    cases = [*_finding_cases(result, files), *_passing_cases(result), *_skipped_cases(result, files)]
    cases = cases or [TestCase("no Java files to check", _WHOLE_CHANGE)]  # Jenkins aborts on an empty report
    _number_duplicates(cases)
    suite = TestSuite("satdgate", cases).build_xml_doc()
    # After the cases, where JUnit's schemas want it; junit-xml would put it first.
    ElementTree.SubElement(suite, "system-out").text = _body([wording.summary(result), *result.notes])
    return _document(suite)


def _finding_cases(result: Result, files: dict[str, CheckedFile]) -> Iterator[TestCase]:
    for violation in result.violations:
        file = _file_of(violation, files)
        body = _body([*wording.explanation(violation), *_source_line(violation), *_stack_frame(violation, file)])
        case = _case(_title(violation.level, violation), file, violation.line or 1)
        if violation.level in result.failing_levels:
            case.add_failure_info(visible(violation.message), body, violation.rule)
        else:
            # Skipped rather than passed, as GitLab shows no text for a case that passes.
            case.add_skipped_info(visible(violation.message), body)
            case.stdout = body
        yield case


def _passing_cases(result: Result) -> Iterator[TestCase]:
    failed = {violation.path for violation in result.violations if violation.level in result.failing_levels}
    lines_by_path: dict[str, list[str]] = defaultdict(list)
    for item in outcomes(result):
        lines_by_path[item.path] += [f"{item.label} {item.text}", *(f"  {detail}" for detail in item.details)]
    for file in result.analysis.files:
        if file.path not in failed:
            case = _case(f"{file.path} passes the policy", file)
            case.stdout = _body(lines_by_path[file.path])
            yield case


def _skipped_cases(result: Result, files: dict[str, CheckedFile]) -> Iterator[TestCase]:
    for violation in result.suppressed:
        case = _case(_title("suppressed", violation), _file_of(violation, files), violation.line)
        yield _skipped(case, f"suppressed by satdgate: ignore[{violation.rule}]")
    for skipped in result.analysis.skipped:
        file = files.get(skipped.path) or CheckedFile(skipped.path)
        yield _skipped(_case(f"{skipped.path} is skipped: {skipped.reason}", file), skipped.reason)
    for model, fix in result.analysis.unavailable.items():
        yield _skipped(_case(f"the {model} model did not run", None), fix)


def _file_of(violation: Violation, files: dict[str, CheckedFile]) -> CheckedFile | None:
    return (files.get(violation.path) or CheckedFile(violation.path)) if violation.path else None


def _case(name: str, file: CheckedFile | None, line: int | None = None) -> TestCase:
    if not file:
        return TestCase(visible(name), _WHOLE_CHANGE)
    return TestCase(visible(name), visible(file.class_name), file=visible(file.path), line=line)


def _skipped(case: TestCase, reason: str) -> TestCase:
    case.add_skipped_info(visible(reason))
    return case


def _title(label: str, violation: Violation) -> str:
    # No line number: readers follow a case from one build to the next by its name.
    subject = wording.subject_of(violation)
    where = f", in {subject}" if subject and subject not in violation.message else ""
    return wording.shortened(f"{label}[{violation.rule}] {violation.message}{where}", 200)


def _source_line(violation: Violation) -> list[str]:
    """A test tab, unlike an annotation, shows no code of its own."""
    return [f"code: {wording.shortened(violation.source.strip(), 200)}"] if violation.source else []


def _stack_frame(violation: Violation, file: CheckedFile | None) -> list[str]:
    """The line from which dorny/test-reporter finds the file."""
    if not file:
        return []
    subject = wording.subject_of(violation)
    member = subject.partition("(")[0].rpartition(".")[2] if subject else "file"
    return [f"at {file.class_name}.{member}({wording.file_name(file.path)}:{violation.line or 1})"]


def _body(lines: Iterable[str]) -> str:
    return "\n".join(visible(line) for line in lines)


def _number_duplicates(cases: list[TestCase]) -> None:
    """GitLab drops a case whose class and name it has already seen."""
    seen = Counter[tuple[str, str]]()
    for case in cases:
        seen[case.classname, case.name] += 1
        if (number := seen[case.classname, case.name]) > 1:
            case.name += f" ({number})"


def _document(suite: ElementTree.Element) -> str:
    for case in suite.iter("testcase"):
        case.set("time", "0")  # junit-xml leaves out a zero time, which some readers need
    root = ElementTree.Element("testsuites", suite.attrib)
    root.append(suite)
    ElementTree.indent(root)
    xml = without_commands(ElementTree.tostring(root, encoding="unicode"), hashes="#&#35;", colons=":&#58;")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'
