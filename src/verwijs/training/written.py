"""Text with its labels written in: `het akkoord#1 met de bonden dat#R1 …`, a paragraph a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from verwijs.corpora.files import read_lines
from verwijs.corpora.labelled import Label, LabelledText
from verwijs.model.labels import HET_PRONOUN_USES, USES_OF
from verwijs.text.words import words_of

_MARK = re.compile(r"(?<=\S)#(?=[RICJDP\d])([RICJDP]?)(\d*)\b")
_LONGEST_WORD = 60
_USES: dict[str, tuple[str, ...]] = {
    "R": ("relative",),
    "I": ("independent",),
    "C": ("independent",),
    "J": ("conjunction",),
    "D": ("determiner",),
    "P": HET_PRONOUN_USES,
}


def read_written(path: Path) -> Iterator[LabelledText]:
    return (_parse(line.strip()) for line in read_lines(path))


def _parse(line: str) -> LabelledText:
    text, *rest = _MARK.split(line)
    nouns, labels = {}, []
    for letter, number, following in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        *_, word = "", *words_of(text[-_LONGEST_WORD:])
        span = (len(text) - len(word), len(text))
        if not letter:
            nouns[number] = span
        elif set(_USES[letter]) <= set(USES_OF.get(word.lower(), ())):
            antecedents = (nouns[number],) if number in nouns else ()
            labels.append(Label(*span, _USES[letter], antecedents, letter == "C"))
        text += following
    return LabelledText(text, tuple(labels))
