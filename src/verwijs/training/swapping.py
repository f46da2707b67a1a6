"""Swaps nouns for others of the same gender, so that each is seen in many places.

A small source is swapped more, so that it cannot be learnt by heart.
"""

import numpy as np

from verwijs.model.genders import Gender, GenderTable
from verwijs.training.corpus import Corpus, Ints

_RATE, _RATE_IF_LARGE = 0.2, 0.1
_LARGE_SOURCE = 5_000_000
_AFTER_AN_ARTICLE = 0.2  # a form that is seldom there is mostly a verb or an adverb


class NounSwapper:
    """Only rare nouns are swapped: frequent ones, such as *feit*, have a grammar of their own."""

    def __init__(self, corpus: Corpus, genders: GenderTable, is_rare: np.ndarray) -> None:
        self._rate = _RATE if len(corpus.words) < _LARGE_SOURCE else _RATE_IF_LARGE
        is_article = np.array([word.lower() in ("de", "het", "een") for word in corpus.spellings])
        after_article = np.bincount(corpus.words, np.roll(is_article[corpus.words], 1))
        is_swappable = is_rare & (after_article >= _AFTER_AN_ARTICLE * np.bincount(corpus.words))
        self._gender = is_swappable * np.array([_gender(w, genders) for w in corpus.spellings])
        self._by_gender = np.argsort(self._gender)
        self._sizes = np.bincount(self._gender)
        self._firsts = np.cumsum(self._sizes) - self._sizes

    def swap(self, words: Ints, random: np.random.Generator) -> Ints:
        gender = self._gender[words]
        others = self._by_gender[self._firsts[gender] + random.integers(self._sizes[gender])]
        return np.where((gender > 0) & (random.random(len(words)) < self._rate), others, words)


def _gender(word: str, genders: GenderTable) -> int:
    """The one reading of a listed noun, or 0."""
    entry = genders.look_up(word)
    is_plain = entry.head == word and entry.gender in (Gender.DE, Gender.HET, Gender.PLURAL)
    return int(entry.gender) if is_plain else 0
