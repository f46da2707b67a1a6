"""Says what each die, dat, deze, dit, het and 't is, and what it refers to."""

from collections.abc import Iterator

from verwijs.analyser.reading import read
from verwijs.analyser.result import Analysis, Mention
from verwijs.model.labels import USES_OF, public_use
from verwijs.model.runtime import ModelFolder, load_model
from verwijs.text.passages import passages_of


class Analyser:
    """Holds a model, and keeps nothing of the text. Threads may share it."""

    def __init__(self, model: ModelFolder = None) -> None:
        self._model = load_model(model)

    def analyse(self, text: str) -> Analysis:
        return Analysis(text, tuple(self.mentions(text)))

    def mentions(self, text: str) -> Iterator[Mention]:
        for passage, predictions in self._model.read(passages_of(text)):
            for prediction in predictions:
                if uses := USES_OF.get(prediction.form or "dat"):
                    use, confidence, noun, noun_confidence = read(prediction, uses)
                    yield Mention(
                        *passage.matches[prediction.position].span(),
                        passage.words[prediction.position],
                        public_use(use),
                        round(confidence, 4),
                        None if noun is None else passage.span(noun),
                        None if noun is None else round(noun_confidence, 4),
                    )
