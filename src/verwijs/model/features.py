"""Turns a word into rows of the embedding table. Training and checking both use this."""

import re
from pathlib import Path
from zlib import crc32

from verwijs.model.genders import GenderTable
from verwijs.model.labels import FORMS, PAIRS
from verwijs.model.wordlist import WordList
from verwijs.text.words import BLANK, OPAQUE, normalise

Features = tuple[int, int, int, int, int, int]
"""The word or its beginning, the word or its ending, two suffixes, gender, and capitals."""

WIDTH = 6
GENDER_COLUMN, SHAPE_COLUMN = 4, 5

# The table starts with the forms, so that a row's number says which form it is.
FIRST_BLANK = len(FORMS)
START = FIRST_BLANK + len(PAIRS)
END, UNKNOWN, LOWER, TITLE, UPPER, UNCASED = range(START + 1, START + 7)
_FIRST_GENDER = UNCASED + 1
_FIRST_SUFFIX = _FIRST_GENDER + 64
_SUFFIXES = 4096
FIRST_WORD = _FIRST_SUFFIX + _SUFFIXES

_LONGEST_WORD = 48
_DIGIT = re.compile(r"\d")


def marker(row: int) -> Features:
    """The features of something that is not a word: a blank, or the edge of a passage."""
    return (row, row, row, row, row, UNCASED)


def vocabulary_key(word: str) -> str:
    key = normalise(word[-_LONGEST_WORD:])
    return key if key in ("1", "2") else _DIGIT.sub("0", key)


def _shape(word: str) -> int:
    if word.islower():
        return LOWER
    if word.isupper() and len(word) > 1:
        return UPPER
    return UNCASED if word == word.lower() else TITLE


class Featuriser:
    def __init__(self, vocabulary: WordList, genders: GenderTable) -> None:
        self.vocabulary = vocabulary
        self.genders = genders

    @classmethod
    def load(cls, folder: Path) -> "Featuriser":
        return cls(WordList.load(folder / "vocabulary.marisa"), GenderTable.load(folder))

    def save(self, folder: Path) -> None:
        self.vocabulary.save(folder / "vocabulary.marisa")
        self.genders.save(folder)

    @property
    def rows(self) -> int:
        return FIRST_WORD + len(self.vocabulary)

    def features(self, word: str, *, as_unseen: bool = False) -> Features:
        """With `as_unseen`, the features the word would have if the vocabulary lacked it."""
        if word == BLANK:
            return marker(FIRST_BLANK)
        if word == OPAQUE:
            return marker(UNKNOWN)
        key = vocabulary_key(word)
        if key in FORMS:
            row = FORMS.index(key)
            return (row, row, row, row, row, _shape(word))
        first = last = UNKNOWN if as_unseen else self.row(key)
        is_known = first != UNKNOWN
        if not is_known:
            first = self.row(self.vocabulary.longest_beginning(key))
            last = self.row(self.vocabulary.longest_ending(key))
        entry = self.genders.look_up(key)
        evidence = 3 if key.rpartition("-")[2] == entry.head else min(len(entry.head) // 3, 2)
        gender = _FIRST_GENDER + entry.gender + 8 * evidence + 32 * is_known
        return (first, last, _suffix(key[-3:]), _suffix("-" + key[-2:]), int(gender), _shape(word))

    def row(self, key: str) -> int:
        number = self.vocabulary.number(key)
        return UNKNOWN if number is None else FIRST_WORD + number


def _suffix(letters: str) -> int:
    return _FIRST_SUFFIX + crc32(letters.encode()) % _SUFFIXES
