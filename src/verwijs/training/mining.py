"""Picks the sentences in which the shipped model doubts between die and dat.

The model sees only blanks, so the choice does not favour either form, or writers' errors.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace

from verwijs.model.labels import USES
from verwijs.model.runtime import Prediction, load_model
from verwijs.text.passages import Passage, passages_of
from verwijs.text.sentences import sentence_starts
from verwijs.text.words import BLANK

_HIDDEN = dict.fromkeys(("die", "dat", "Die", "Dat"), BLANK)
_INDEPENDENT = USES.index("independent")
# Log odds. For a word that stands on its own both forms are often right, so it teaches less.
_DOUBT, _DOUBT_IF_INDEPENDENT = 4.5, 3.0
_CONTEXT, _CONTEXT_IF_INDEPENDENT = 6, 22


def doubted_sentences(paragraphs: Iterable[str]) -> Iterator[str]:
    blanked = (
        replace(passage, words=[_HIDDEN.get(word, word) for word in passage.words])
        for paragraph in paragraphs
        for passage in passages_of(paragraph)
        if not _HIDDEN.keys().isdisjoint(passage.words)
    )
    for passage, predictions in load_model().read(blanked):
        spans = (_excerpt(passage, p) for p in predictions if not p.form and abs(p.neuter) < _DOUBT)
        # Doubts in one sentence share an excerpt, which starts where the first of them needs.
        for last, first in dict(reversed([span for span in spans if span])).items():
            start, end = passage.matches[first], passage.matches[last]
            yield start.string[start.start() : end.end()]


def _excerpt(passage: Passage, doubt: Prediction) -> tuple[int, int] | None:
    """The last and the first word of the whole sentences that a doubt needs, if it is wanted."""
    is_independent = doubt.uses.argmax() == _INDEPENDENT
    if is_independent and abs(doubt.neuter) >= _DOUBT_IF_INDEPENDENT:
        return None
    starts = [*sentence_starts(passage.words), len(passage.words)]
    earliest = max(0, doubt.position - (_CONTEXT_IF_INDEPENDENT if is_independent else _CONTEXT))
    last = starts[bisect_right(starts, doubt.position)] - 1
    return last, starts[bisect_right(starts, earliest) - 1]
