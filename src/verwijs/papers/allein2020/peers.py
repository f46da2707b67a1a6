"""The answers of the shipped model and of a masked language model to the paper's examples."""

import re
from bisect import bisect_left

from tqdm import tqdm

from verwijs.analyser.reading import read
from verwijs.model.labels import USES_OF, public_use
from verwijs.model.language_model import load_language_model
from verwijs.model.runtime import Model
from verwijs.papers.allein2020.examples import Answers, Example, Items
from verwijs.text.words import BLANK, match_case

_MOST_BEFORE, _MOST_AFTER = 64, 32
_SPACE_INSIDE_PUNCTUATION = re.compile(r" (?=[.,;:!?)])|(?<=\() ")


def context(example: Example) -> tuple[list[str], list[str]]:
    """The words before and after the hidden one, from its sentence and the sentence before."""
    words, starts, _ = example.paragraph
    position, sentence = example.position, example.sentence
    start = starts[max(0, bisect_left(starts, sentence.start) - 1)]
    return (
        words[max(start, position - _MOST_BEFORE) : position],
        words[position + 1 : min(sentence.stop, position + 1 + _MOST_AFTER)],
    )


def shipped_answers(model: Model, items: Items) -> Answers:
    answers: Answers = {"word": [], "function": []}
    for example in tqdm(items.examples, f"shipped model, {items.name}", mininterval=1):
        before, after = context(example)
        [predictions] = model.predict([[*before, BLANK, *after]])
        [prediction] = (p for p in predictions if p.position == len(before))
        answers["word"].append("dat" if prediction.neuter > 0 else "die")
        answers["function"].append(public_use(read(prediction, USES_OF["dat"]).use))
    return answers


def transformer_answers(name: str, items: Items) -> Answers:
    """Without fine-tuning: whichever of the two words the model finds likelier."""
    model, words = load_language_model(name), []
    for example in tqdm(items.examples, f"{name}, {items.name}", mininterval=1):
        before, after = context(example)
        written = example.paragraph.words[example.position]
        odds = model.log_odds(
            _running_text([*before, ""]),
            _running_text(["", *after]),
            match_case("dat", written),
            match_case("die", written),
        )
        words.append("dat" if odds > 0 else "die")
    return {"word": words}


def _running_text(words: list[str]) -> str:
    return _SPACE_INSIDE_PUNCTUATION.sub("", " ".join(words))
