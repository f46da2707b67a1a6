"""Puts die or dat in each blank."""

import re
from collections.abc import Iterator

from verwijs.model.labels import PAIR_OF
from verwijs.model.runtime import ModelFolder, load_model
from verwijs.model.second_opinion import SecondOpinion
from verwijs.text.passages import Passage, passages_of
from verwijs.text.sentences import sentence_starts
from verwijs.text.words import BLANK, QUOTES

_BLANK = re.compile(rf"(?<!_){BLANK}(?!_)")
DOUBTFUL = 3.0
"""Under these log odds, a second opinion is worth its time."""


class Filler:
    """Holds a model, and keeps nothing of the text. Threads may share it."""

    def __init__(self, model: ModelFolder = None, second_opinion: str | None = None) -> None:
        self._model = load_model(model)
        self._second_opinion = SecondOpinion(second_opinion) if second_opinion else None

    def fill(self, text: str) -> str:
        answers = self.answers(text)
        return _BLANK.sub(lambda _: next(answers), text)

    def answers(self, text: str) -> Iterator[str]:
        """The word for each blank, in order."""
        # Spaces make each blank a word of its own, even inside an address.
        for passage, words, odds in self.first_guesses(_BLANK.sub(f" {BLANK} ", text)):
            for position in filter(passage.own.__contains__, odds):
                neuter = odds[position]
                if self._second_opinion and abs(neuter) < DOUBTFUL:
                    neuter = self._second_opinion.combine(
                        neuter, passage, words, position, PAIR_OF["die"]
                    )
                yield words[position][0] + _form(neuter, words[position][1:].isupper())[1:]

    def first_guesses(self, text: str) -> Iterator[tuple[Passage, list[str], dict[int, float]]]:
        """Each passage, as the network alone fills it in, with each blank's log odds for *dat*."""
        with_blanks = (passage for passage in passages_of(text) if BLANK in passage.words)
        # Blanks in a passage's context are filled too, since a second opinion reads them.
        for passage, predictions in self._model.read_with_context(with_blanks):
            odds = {p.position: p.neuter for p in predictions if not p.form}
            yield passage, _filled(passage.words, odds), odds


def _filled(gapped: list[str], odds: dict[int, float]) -> list[str]:
    words = list(gapped)
    letters = [word for word in words if word.isalpha()]
    is_shouted = len(letters) > 1 and all(map(str.isupper, letters))
    openers = {start + (words[start][0] in QUOTES + "(-–—") for start in sentence_starts(words)}
    for position, neuter in odds.items():
        form = _form(neuter, is_shouted)
        words[position] = form[0].upper() + form[1:] if position in openers else form
    return words


def _form(neuter: float, in_capitals: bool) -> str:
    form = "dat" if neuter > 0 else "die"
    return form.upper() if in_capitals else form
