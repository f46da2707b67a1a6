"""Labels plain text with the shipped model, so that training on it keeps uses and antecedents."""

from verwijs.analyser.reading import read
from verwijs.corpora.labelled import Label, LabelledText
from verwijs.model.labels import USES_OF
from verwijs.model.runtime import load_model
from verwijs.text.passages import passages_of

_SURE = 0.7


def label_with_shipped_model(paragraph: str) -> LabelledText:
    labels = []
    for passage, predictions in load_model().read(passages_of(paragraph)):
        for prediction in predictions:
            uses = USES_OF.get(prediction.form, ("article", "determiner"))
            use, confidence, noun, noun_confidence = read(prediction, uses)
            if confidence >= _SURE:
                noun = noun if noun_confidence >= _SURE else None
                nouns = () if noun is None else (passage.matches[noun].span(),)
                labels.append(Label(*passage.matches[prediction.position].span(), (use,), nouns))
    return LabelledText(paragraph, tuple(labels))
