"""Judges the words of one passage as they stand."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from verwijs.checker.guards import is_off_limits
from verwijs.checker.reasons import Reason, reason_for
from verwijs.model.labels import PAIR_OF
from verwijs.model.runtime import Model, Prediction
from verwijs.model.second_opinion import SecondOpinion
from verwijs.text.passages import Passage
from verwijs.text.words import Span, normalise

STAND_INS = {"de": "tafel", "het": "boek", "both": "deksel"}
"""The network reads a user's own noun as a well-known noun of the same gender."""

# Training swaps words at random, but writers mostly err on the gender of the noun next door.
_CLEAR_CUT_BONUS, _BENEFIT_OF_THE_DOUBT = 1.25, 2.0
_SETTLED_WITHOUT_SECOND_OPINION = 5.5


@dataclass(frozen=True, slots=True)
class Doubt:
    word: Span
    form: str
    """The form that should stand there."""
    odds: float
    """The log odds that the writer's word is wrong, were one word in four wrong."""
    reason: Reason
    noun: Span | None

    @property
    def may_be_applied_unseen(self) -> bool:
        """Not if it cannot be explained, nor before what may be a name: het International."""
        before_a_name = self.noun and self.noun.text.istitle() and not self.reason.refers_back
        return self.reason.rule != "unsure" and not before_a_name


@dataclass(frozen=True)
class Judge:
    model: Model
    kinds: Collection[str]
    nouns: Mapping[str, str]
    second_opinion: SecondOpinion | None = None

    def doubts(self, passages: Iterable[Passage]) -> Iterator[tuple[Passage, list[Doubt]]]:
        """For each passage, the words that look more wrong than right."""
        for passage, predictions in self.model.read(map(self._with_stand_ins, passages)):
            yield passage, list(self._doubts(passage, predictions))

    def _doubts(self, passage: Passage, predictions: list[Prediction]) -> Iterator[Doubt]:
        words = passage.words
        for prediction in predictions:
            pair = PAIR_OF.get(prediction.form)
            if pair is None:
                continue
            sign = -1 if prediction.form == pair.neuter else 1
            odds, position = sign * prediction.neuter, prediction.position
            # A stressed or shortened word (dát, 't) has no plain counterpart to swap in.
            is_plain = odds > 0 and words[position].lower() == prediction.form
            if not is_plain or pair.kind not in self.kinds:
                continue
            form = pair.other(prediction.form)
            reason = reason_for(form, prediction, words, self.model)
            if reason.rule == "either" or is_off_limits(
                passage, position, reason, self.model.vocabulary
            ):
                continue
            if self.second_opinion and odds < _SETTLED_WITHOUT_SECOND_OPINION:
                odds = sign * self.second_opinion.combine(
                    sign * odds, passage, words, position, pair
                )
            odds += (
                _CLEAR_CUT_BONUS * reason.is_clear_cut - _BENEFIT_OF_THE_DOUBT * reason.is_arguable
            )
            noun = None if reason.noun is None else passage.span(reason.noun)
            yield Doubt(passage.span(position), form, odds, reason, noun)

    def _with_stand_ins(self, passage: Passage) -> Passage:
        if not self.nouns:
            return passage
        words = [STAND_INS.get(self.nouns.get(normalise(w), ""), w) for w in passage.words]
        return replace(passage, words=words)
