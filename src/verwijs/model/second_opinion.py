"""Weighs the network's doubtful answers against a masked language model's."""

from collections.abc import Sequence

from verwijs.model.labels import Pair
from verwijs.model.language_model import load_language_model
from verwijs.text.passages import Passage
from verwijs.text.words import match_case

# Fitted on the dev files for xlm-roberta-base, by benchmarks/fit_second_opinion.py.
_OWN_WEIGHT, _OTHER_WEIGHT = 0.53, 0.35
_LETTERS_BEFORE, _LETTERS_AFTER = 400, 200


class SecondOpinion:
    def __init__(self, name: str) -> None:
        self._language_model = load_language_model(name)

    def combine(
        self, neuter: float, passage: Passage, words: Sequence[str], position: int, pair: Pair
    ) -> float:
        """The log odds for the neuter form, given the network's own."""
        other = self.ask(passage, words, position, pair)
        combined = _OWN_WEIGHT * neuter + _OTHER_WEIGHT * other
        # Agreement must never make the answer less sure than the network's alone.
        return max(combined, neuter, key=abs) if neuter * other > 0 else combined

    def ask(self, passage: Passage, words: Sequence[str], position: int, pair: Pair) -> float:
        """The language model's log odds for the neuter form, with `words` in the passage."""
        spaced = [_spacing(passage, index) + word for index, word in enumerate(words)]
        before = "".join(spaced[:position]) + _spacing(passage, position)
        after = "".join(spaced[position + 1 :])
        neuter, common = (match_case(form, words[position]) for form in (pair.neuter, pair.common))
        return self._language_model.log_odds(
            before[-_LETTERS_BEFORE:], after[:_LETTERS_AFTER], neuter, common
        )


def _spacing(passage: Passage, index: int) -> str:
    if index == 0 or passage.words[index] in (",", ".", "?", "!", ";", ":", ")"):
        return ""
    return " " if passage.matches[index - 1].end() < passage.matches[index].start() else ""
