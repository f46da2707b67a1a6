"""What .docx and .odt share: paragraphs that point into the XML of an archive."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import NamedTuple, Self

from verwijs.checker.finding import Finding
from verwijs.documents.document import Document
from verwijs.documents.failures import naming
from verwijs.documents.formats.archive import Archive, Part
from verwijs.documents.prose import Edit, Prose, ProseBuilder

LINE_BREAK = "\u2028"
"""Inside a paragraph. A line of the extracted text is a whole paragraph."""


class Paragraph(NamedTuple):
    part: Part
    copies: list[Prose]
    """Word stores a text box twice. The first copy is checked, and all are fixed."""


class Package(Document):
    """`text` is the extracted text, with one line for each paragraph."""

    def __init__(self, name: str, archive: Archive) -> None:
        self.archive = archive
        self._paragraphs = list(self._extract())
        text = "\n".join([paragraph.copies[0].text for paragraph in self._paragraphs])
        super().__init__(name, text, _lines_as_paragraphs)

    @property
    def size(self) -> int:
        return len(self.text) + len(self.archive.data)

    def _extract(self) -> Iterable[Paragraph]:
        raise NotImplementedError

    def fixed(self, findings: Iterable[Finding]) -> bytes:
        edits: dict[Part, list[Edit]] = defaultdict(list)
        for finding in findings:
            for part, some in self.xml_edits(finding):
                edits[part] += some
        with naming(self.name):
            return self.archive.with_files({p.name: p.edited(some) for p, some in edits.items()})

    def after(self, findings: Iterable[Finding]) -> Self:
        return type(self)(self.name, Archive(BytesIO(self.fixed(findings))))

    def xml_edits(self, finding: Finding) -> Iterator[tuple[Part, list[Edit]]]:
        """For each copy of the word, the edits that fix it: one for each run that it is in."""
        line, column = self.lines.locate(finding.start)
        part, copies = self._paragraphs[line - 1]
        for prose in copies:
            span = prose.source_span(column - 1, column - 1 + finding.end - finding.start)
            yield part, prose.edits(*span, finding.suggestion)


def _lines_as_paragraphs(text: str) -> Prose:
    builder, start = ProseBuilder(text), 0
    for line in text.split("\n"):
        builder.substitute(start, start + len(line), line.replace(LINE_BREAK, "\n"))
        builder.end_paragraph(start + len(line))
        start += len(line) + 1
    return builder.build()
