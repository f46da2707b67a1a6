from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from verwijs.model.runtime import load_model
from verwijs.text.words import words_of

CASES = Path(__file__).parents[1] / "data" / "model-written-cases.tsv"
WORDS = words_of(CASES.read_text(encoding="utf-8"))
stretches = st.builds(
    lambda start, length: WORDS[start : start + length],
    st.integers(0, len(WORDS)),
    st.integers(0, 256),
)


def exactly(predictions):
    return [(p.position, p.neuter, p.uses.tolist(), p.pointer.tolist()) for p in predictions]


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(stretches, min_size=2, max_size=12))
def test_scores_do_not_depend_on_the_batch_by_a_single_bit(passages):
    model = load_model()
    alone = [model.predict([words])[0] for words in passages]
    assert list(map(exactly, model.predict(passages))) == list(map(exactly, alone))
