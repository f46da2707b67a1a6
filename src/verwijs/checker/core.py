"""Finds the words that should be the other form of their pair."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import TypedDict, Unpack

from verwijs.checker.doubts import STAND_INS, Doubt, Judge
from verwijs.checker.finding import Finding, apply_findings
from verwijs.checker.messages import LANGUAGES, message
from verwijs.errors import VerwijsError
from verwijs.model.labels import KINDS, PAIR_OF
from verwijs.model.runtime import ModelFolder, load_model
from verwijs.model.second_opinion import SecondOpinion
from verwijs.text.lines import Lines
from verwijs.text.passages import Passage, paragraph_passages, passages_of
from verwijs.text.words import match_case, normalise

# All in log odds.
_SURER_TO_FIX = 0.75
_LEAST_TO_FIX = 5.0
_PICKY = 1.25
_FEWER_ERRORS_THAN_IN_TRAINING = 1.5
_MOST_ROUNDS = 8


class Options(TypedDict, total=False):
    model: ModelFolder
    language: str
    """Of the messages: `nl` or `en`."""
    kinds: Collection[str]
    """The pairs to check, such as `die/dat`."""
    nouns: Mapping[str, str]
    """The user's own nouns, each with `de`, `het` or `both`."""
    picky: bool
    """Also report less certain findings. What gets fixed stays the same."""
    second_opinion: str | None


class Checker:
    """Holds a model and options, and keeps nothing of the text. Threads may share it."""

    def __init__(self, **options: Unpack[Options]) -> None:
        kinds, nouns = options.get("kinds", KINDS), options.get("nouns", {})
        self._language = options.get("language", "nl")
        _require("option", options, Options.__annotations__)
        _require("language", [self._language], LANGUAGES)
        _require("kind", kinds, KINDS)
        _require("gender", nouns.values(), STAND_INS)
        model, second_opinion = load_model(options.get("model")), options.get("second_opinion")
        self._thresholds = model.manifest.thresholds
        self._least_margin = -_PICKY if options.get("picky") else 0.0
        self._judge = Judge(
            model,
            kinds,
            {normalise(noun): gender for noun, gender in nouns.items()},
            SecondOpinion(second_opinion) if second_opinion else None,
        )

    def check(self, text: str) -> list[Finding]:
        lines = Lines(text)
        first_reading = groupby(self._doubts(passages_of(text)), lambda pair: pair[0].paragraph)
        return [
            self._finding(doubt, fixable, lines)
            for paragraph, judged in first_reading
            for doubt, fixable in self._settle(text, paragraph, judged)
        ]

    def fix(self, text: str) -> str:
        """The text with each fixable finding applied."""
        return apply_findings(text, (finding for finding in self.check(text) if finding.fixable))

    def _settle(
        self, text: str, paragraph: tuple[int, int], judged: Iterator[tuple[Passage, list[Doubt]]]
    ) -> list[tuple[Doubt, bool]]:
        """The doubts about a paragraph, each with whether it may be fixed.

        One wrong word can hide another, or make a right one look wrong. So the sure fixes are made
        and the paragraph is read again, until none is left: a second run then changes nothing.
        """
        fixes: dict[int, Doubt] = {}
        undecided: set[int] = set()
        by_passage: dict[int, list[Doubt]] = {}
        for _ in range(_MOST_ROUNDS):
            by_passage |= {p.matches[p.own.start].start(): doubts for p, doubts in judged}
            doubts = [d for ds in by_passage.values() for d in ds if d.word.start not in undecided]
            changed = set()
            for doubt in self._sure(doubts):
                changed.add(place := doubt.word.start)
                if fixes.pop(place, None):
                    undecided.add(place)  # the network dislikes either form
                else:
                    fixes[place] = doubt
            if not changed:
                break
            judged = self._doubts(_changed(paragraph_passages(text, *paragraph), changed, fixes))
        results = {doubt.word.start: (doubt, False) for doubt in doubts}
        results |= {place: (doubt, not changed) for place, doubt in fixes.items()}
        return [results[place] for place in sorted(results.keys() - undecided)]

    def _doubts(self, passages: Iterable[Passage]) -> Iterator[tuple[Passage, list[Doubt]]]:
        for passage, doubts in self._judge.doubts(passages):
            yield passage, [doubt for doubt in doubts if self._margin(doubt) > self._least_margin]

    def _margin(self, doubt: Doubt) -> float:
        return doubt.odds - self._thresholds[PAIR_OF[doubt.form].kind]

    def _sure(self, doubts: list[Doubt]) -> Iterator[Doubt]:
        """The doubts to fix in this round. Of those about one noun, only the surest."""
        nouns = set()
        for doubt in sorted(doubts, key=self._margin, reverse=True):
            is_sure = self._margin(doubt) > _SURER_TO_FIX and doubt.odds > _LEAST_TO_FIX
            if is_sure and doubt.may_be_applied_unseen and (doubt.noun or doubt.word) not in nouns:
                nouns.add(doubt.noun or doubt.word)
                yield doubt

    def _finding(self, doubt: Doubt, fixable: bool, lines: Lines) -> Finding:
        word, noun = doubt.word, doubt.noun
        return Finding(
            word.start,
            word.end,
            *lines.locate(word.start),
            word=word.text,
            suggestion=_suggestion(doubt),
            kind=PAIR_OF[doubt.form].kind,
            confidence=round(1 / (1 + math.exp(_FEWER_ERRORS_THAN_IN_TRAINING - doubt.odds)), 4),
            message=message(doubt.reason, noun.text if noun else "", doubt.form, self._language),
            noun=noun,
            fixable=fixable,
        )


def _changed(
    passages: Iterable[Passage], places: set[int], fixes: Mapping[int, Doubt]
) -> Iterator[Passage]:
    """The passages that hold one of the places, with all fixes made."""
    for passage in passages:
        starts = [match.start() for match in passage.matches]
        if not places.isdisjoint(starts):
            pairs = zip(starts, passage.words, strict=True)
            yield replace(
                passage, words=[_suggestion(fixes[s]) if s in fixes else w for s, w in pairs]
            )


def _suggestion(doubt: Doubt) -> str:
    return match_case(doubt.form, doubt.word.text)


def _require(what: str, given: Iterable[str], allowed: Collection[str]) -> None:
    for value in given:
        if value not in allowed:
            raise VerwijsError(f"unknown {what} {value!r}; choose from {', '.join(allowed)}")
