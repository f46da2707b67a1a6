import pytest
from hypothesis import given
from hypothesis import strategies as st

from verwijs.text.lines import Lines
from verwijs.text.passages import passages_of
from verwijs.text.sentences import paragraph_spans, sentence_starts
from verwijs.text.words import WORD, match_case, normalise, words_of


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("’t Is zo'n auto-ongeluk.", ["’t", "Is", "zo'n", "auto-ongeluk", "."]),
        ("zie https://a.example/die, ok", ["zie", "https://a.example/die", ",", "ok"]),
        ("post@die.example 1,5", ["post@die.example", "1,5"]),
        ("de man.Hij a.d.Rijn foto.JPG", ["de", "man", ".", "Hij", "a.d.Rijn", "foto.JPG"]),
        ("meis\u00adje 😀 ___", ["meis\u00adje", "___"]),
    ],
)
def test_words(text, words):
    assert words_of(text) == words


@pytest.mark.parametrize(
    ("word", "plain"), [("’t", "het"), ("DÁT", "dat"), ("cafe\u0301", "café"), ("„", '"')]
)
def test_normalise(word, plain):
    assert normalise(word) == plain


def test_capitals_carry_over():
    assert [match_case("dat", word) for word in ("die", "Die", "DIE")] == ["dat", "Dat", "DAT"]


def test_initials_and_abbreviations_end_no_sentence():
    assert sentence_starts(words_of("Zie bijv. het boek van J. Smit. Het ligt daar.")) == [0, 10]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_only_a_blank_line_ends_a_paragraph(end):
    text = f"een{end}twee{end} {end}drie"
    assert [text[a:b] for a, b in paragraph_spans(text)] == [f"een{end}twee", "drie"]
    assert Lines(text).locate(text.index("drie") + 1) == (4, 2)


@given(
    st.lists(st.sampled_from(["huis", "dat", ".", "\n", "\n\n", "é"]), max_size=12),
    st.integers(1, 90),
)
def test_each_word_belongs_to_exactly_one_passage(words, times):
    text = " ".join(words * times)
    owned = [p.matches[index].span() for p in passages_of(text) for index in p.own]
    assert owned == [match.span() for match in WORD.finditer(text)]
