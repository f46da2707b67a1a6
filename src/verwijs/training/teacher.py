"""Labels plain text with the shipped model, so that training on it keeps uses and antecedents."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, starmap

from verwijs.analyser.reading import read
from verwijs.corpora.labelled import Label, LabelledText
from verwijs.model.labels import USES_OF
from verwijs.model.runtime import Prediction, load_model
from verwijs.text.passages import Passage, passages_of

_SURE = 0.7


def label_with_shipped_model(paragraphs: Iterable[str]) -> Iterator[LabelledText]:
    """A paragraph that repeats the one before it is given once."""
    passages = chain.from_iterable(passages_of(text) for text, _ in groupby(paragraphs))
    for text, some in groupby(load_model().read(passages), lambda pair: pair[0].matches[0].string):
        yield LabelledText(text, tuple(chain.from_iterable(starmap(_labels, some))))


def _labels(passage: Passage, predictions: list[Prediction]) -> Iterator[Label]:
    for prediction in predictions:
        uses = USES_OF.get(prediction.form, ("article", "determiner"))
        use, confidence, noun, noun_confidence = read(prediction, uses)
        if confidence >= _SURE:
            noun = noun if noun_confidence >= _SURE else None
            nouns = () if noun is None else (passage.matches[noun].span(),)
            yield Label(*passage.matches[prediction.position].span(), (use,), nouns)
