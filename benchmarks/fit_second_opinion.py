"""Fits the two weights in `verwijs.model.second_opinion` on dev text.

Usage: python benchmarks/fit_second_opinion.py MODEL TEXT...

Every die and dat is blanked. On the blanks that the network doubts, a logistic regression weighs
its log odds against the language model's.
"""

import sys
from pathlib import Path

import numpy as np

from verwijs.checker.filling import DOUBTFUL, Filler
from verwijs.evaluation.checking import blanked
from verwijs.model.labels import PAIR_OF
from verwijs.model.second_opinion import SecondOpinion


def doubtful_blanks(text: str, opinion: SecondOpinion):
    gaps, originals = blanked(text)
    is_dat = {word.start: word.text.lower() == "dat" for word in originals}
    for passage, words, odds in Filler().first_guesses(gaps):
        for position in filter(passage.own.__contains__, odds):
            if abs(odds[position]) < DOUBTFUL:
                other = opinion.ask(passage, words, position, PAIR_OF["die"])
                yield odds[position], other, is_dat[passage.matches[position].start()]


def fit(odds: np.ndarray, is_dat: np.ndarray) -> np.ndarray:
    weights = np.zeros(2)
    for _ in range(20):  # Newton's method
        chance = 1 / (1 + np.exp(-odds @ weights))
        curvature = (odds.T * chance * (1 - chance)) @ odds
        weights += np.linalg.solve(curvature, odds.T @ (is_dat - chance))
    return weights


if __name__ == "__main__":
    opinion = SecondOpinion(sys.argv[1])
    texts = (Path(name).read_text(encoding="utf-8") for name in sys.argv[2:])
    rows = np.array([row for text in texts for row in doubtful_blanks(text, opinion)])
    odds, is_dat = rows[:, :2], rows[:, 2]
    weights = fit(odds, is_dat)
    print(f"{len(rows)} doubtful blanks; own weight {weights[0]:.2f}, other {weights[1]:.2f}")
    for name, mix in (("network", [1, 0]), ("language model", [0, 1]), ("combined", weights)):
        print(f"{name}: {np.mean((odds @ mix > 0) == is_dat):.1%} right")
