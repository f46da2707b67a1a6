"""Fits a model's thresholds and temperatures on dev data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from verwijs.checker.doubts import Doubt, Judge
from verwijs.corpora.labelled import Label
from verwijs.corpora.plain import read_paragraphs
from verwijs.evaluation.checking import swapped, words_of_kinds
from verwijs.evaluation.report import read_labelled_file
from verwijs.model.folder import Manifest
from verwijs.model.labels import HET_PRONOUN_USES, KINDS, PAIR_OF, USES, USES_OF
from verwijs.model.runtime import Model, Prediction, probabilities
from verwijs.model.sessions import Scores
from verwijs.text.passages import Passage, passages_of

# The rarer pairs share a threshold, since dev text holds too few of each.
_ALARM_RATES = {KINDS[:1]: 0.0012, ("de/het",): 0.0006, (KINDS[1], *KINDS[3:]): 0.0015}
_LEAST_CAUGHT = 0.86
_LOWEST_THRESHOLD = 2.5
_TEMPERATURES = np.arange(0.7, 2.5, 0.05).round(2).tolist()

Answer = tuple[Scores, list[int]]
"""Scores, and which of them are right."""


def calibrate(folder: Path, dev_text: Sequence[Path], dev_labelled: Sequence[Path]) -> None:
    """Rewrite the folder's manifest. What there is no dev data for stays as it is."""
    model = Model(folder)
    if dev_labelled:
        model.manifest = _tempered(model.manifest, 1, 1, 1)
        model.manifest = _tempered(model.manifest, *_temperatures(model, dev_labelled))
    if dev_text:
        model.manifest = replace(model.manifest, thresholds=_thresholds(model, dev_text))
    model.manifest.save(folder)


def _tempered(manifest: Manifest, use: float, het: float, pointer: float) -> Manifest:
    return replace(manifest, use_temperature=use, het_temperature=het, pointer_temperature=pointer)


def _thresholds(model: Model, paths: Sequence[Path]) -> dict[str, float]:
    """For each kind, the lowest threshold that keeps alarms on untouched text within its rate.

    That rests on a handful of alarms, some of them real errors. So it may not miss too many swaps.
    """
    text = "\n\n".join(paragraph for path in paths for paragraph in read_paragraphs(path))
    judge = Judge(model, KINDS, {})
    doubts = _doubts(judge, text)
    thresholds: dict[str, float] = {}
    for kinds, rate in _ALARM_RATES.items():
        alarms = sorted((d.odds for d in doubts if PAIR_OF[d.form].kind in kinds), reverse=True)
        quiet_enough = max([*alarms[int(rate * len(words_of_kinds(text, kinds))) :], 0])
        wrong, originals = swapped(text, kinds)
        odds = {doubt.word.start: doubt.odds for doubt in _doubts(judge, wrong)}
        swaps = sorted((odds.get(place, 0) for place in originals), reverse=True)
        keen_enough = max([*swaps[int(_LEAST_CAUGHT * len(swaps)) :], 0])
        threshold = max(min(quiet_enough, keen_enough), _LOWEST_THRESHOLD)
        thresholds |= dict.fromkeys(kinds, round(threshold, 2))
    return {kind: thresholds[kind] for kind in KINDS}


def _doubts(judge: Judge, text: str) -> list[Doubt]:
    return [doubt for _, some in judge.doubts(passages_of(text)) for doubt in some]


def _temperatures(model: Model, paths: Sequence[Path]) -> tuple[float, float, float]:
    uses: list[Answer] = []
    het_uses: list[Answer] = []
    pointers: list[Answer] = []
    for label, passage, prediction in _labelled_predictions(model, paths):
        possible = USES_OF[prediction.form]
        if right := [possible.index(use) for use in label.uses if use in possible]:
            among_six = len(right) == 1 and label.uses[0] in HET_PRONOUN_USES
            (het_uses if among_six else uses).append(
                (prediction.uses[[USES.index(use) for use in possible]], right)
            )
        nouns = [
            index
            for index, word in enumerate(passage.matches)
            if any(word.start() < end and start < word.end() for start, end in label.antecedents)
        ]
        if nouns and nouns[0] < prediction.position:
            pointers.append((prediction.pointer[: prediction.position], nouns[:1]))
    use = _best_temperature(uses)
    het = _best_temperature([(scores / use, right) for scores, right in het_uses])
    return use, het, _best_temperature(pointers)


def _labelled_predictions(
    model: Model, paths: Sequence[Path]
) -> Iterator[tuple[Label, Passage, Prediction]]:
    for item in (item for path in paths for item in read_labelled_file(path)):
        label_at = {label.start: label for label in item.labels}
        for passage, predictions in model.read(passages_of(item.text)):
            for prediction in predictions:
                label = label_at.get(passage.matches[prediction.position].start())
                if label and prediction.form in USES_OF:
                    yield label, passage, prediction


def _best_temperature(answers: Sequence[Answer]) -> float:
    def surprise(temperature: float) -> float:
        chances = [probabilities(scores / temperature)[right].sum() for scores, right in answers]
        return float(-np.log(np.maximum(chances, 1e-4)).sum())

    best: float = min(_TEMPERATURES, key=surprise) if answers else 1.0
    return best
