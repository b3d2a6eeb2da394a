"""Reads one pom.xml into elements that know their lines. No entity is ever declared, fetched or expanded."""

from collections.abc import Iterator
from xml.parsers import expat

from satdgate.facts.builds.model import MAX_DEPTH, Fact, Refused


class Element:
    __slots__ = ("children", "name", "source", "text")

    def __init__(self, name: str, source: str) -> None:
        self.name = name
        self.source = source
        self.text: list[str] = []
        self.children: list[Element] = []

    def all(self, path: str) -> Iterator["Element"]:
        """The descendants at a path such as `dependencies/dependency`; `*` is any name."""
        name, _, rest = path.partition("/")
        for child in self.children:
            if name in (child.name, "*"):
                yield from child.all(rest) if rest else [child]

    def find(self, path: str) -> Fact | None:
        return next((element.fact for element in self.all(path)), None)

    def value(self, path: str) -> str:
        found = self.find(path)
        return found.value if found else ""

    @property
    def fact(self) -> Fact:
        return Fact("".join(self.text).strip(), self.source)


def parse_pom(path: str, data: bytes) -> Element:
    parser = expat.ParserCreate()
    document = Element("", path)
    open_elements = [document]

    def start(name: str, _: dict[str, str]) -> None:
        if len(open_elements) > MAX_DEPTH:
            raise Refused(f"{path} nests elements more than {MAX_DEPTH} deep")
        element = Element(name, f"{path}:{parser.CurrentLineNumber}")
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def refuse_entity(*_: object) -> None:
        raise Refused(f"{path}:{parser.CurrentLineNumber} declares an XML entity")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: open_elements.pop()
    parser.CharacterDataHandler = lambda text: open_elements[-1].text.append(text)
    parser.EntityDeclHandler = refuse_entity
    parser.buffer_text = True
    parser.UseForeignDTD(True)  # Maven accepts &oslash; in a developer's name; this makes expat pass over it
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise Refused(f"{path} is not XML that can be read: {error}") from error
    return document.children[0]
