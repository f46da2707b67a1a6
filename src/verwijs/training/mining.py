"""Picks the sentences in which the shipped model doubts between the forms of a pair.

It sees die and dat as blanks, so the choice does not favour either form, or writers' errors.
It sees the other pairs as written, since blanks there would leave nearly everything in doubt.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace

from verwijs.model.labels import PAIR_OF, USES
from verwijs.model.runtime import Prediction, load_model
from verwijs.text.passages import Passage, passages_of
from verwijs.text.sentences import sentence_starts
from verwijs.text.words import BLANK

_HIDDEN = dict.fromkeys(("die", "dat", "Die", "Dat"), BLANK)
_INDEPENDENT = USES.index("independent")
# Log odds. For a word that stands on its own both forms are often right, so it teaches less.
_DOUBT, _DOUBT_IF_INDEPENDENT = 4.5, 3.0
# Log odds against a written word. Beyond these it is plainly right, or probably a slip.
_SUSPECT, _WRONG = -4.0, 2.5
_CONTEXT, _CONTEXT_IF_INDEPENDENT = 6, 22


def doubted_sentences(paragraphs: Iterable[str]) -> Iterator[str]:
    blanked = (
        replace(passage, words=[_HIDDEN.get(word, word) for word in passage.words])
        for paragraph in paragraphs
        for passage in passages_of(paragraph)
    )
    for passage, predictions in load_model().read(blanked):
        spans = [_excerpt(passage, p) for p in predictions if _is_doubted(p)]
        # Doubts in one sentence share an excerpt, which starts where the first of them needs.
        for last, first in dict(reversed(spans)).items():
            start, end = passage.matches[first], passage.matches[last]
            yield start.string[start.start() : end.end()]


def _is_doubted(prediction: Prediction) -> bool:
    form, neuter = prediction.form, prediction.neuter
    if form in PAIR_OF:
        return _SUSPECT < (-neuter if form == PAIR_OF[form].neuter else neuter) < _WRONG
    return abs(neuter) < (_DOUBT_IF_INDEPENDENT if _is_independent(prediction) else _DOUBT)


def _is_independent(prediction: Prediction) -> bool:
    return bool(prediction.uses.argmax() == _INDEPENDENT)


def _excerpt(passage: Passage, doubt: Prediction) -> tuple[int, int]:
    """The last and the first word of the whole sentences that a doubt needs."""
    context = _CONTEXT_IF_INDEPENDENT if _is_independent(doubt) else _CONTEXT
    starts = [*sentence_starts(passage.words), len(passage.words)]
    earliest = max(0, doubt.position - context)
    last = starts[bisect_right(starts, doubt.position)] - 1
    return last, starts[bisect_right(starts, earliest) - 1]
