import pytest

from verwijs.errors import VerwijsError
from verwijs.model.genders import Gender
from verwijs.model.labels import HET_PRONOUN_USES
from verwijs.training.lexicon import build_gender_table
from verwijs.training.mining import doubted_sentences
from verwijs.training.teacher import label_with_shipped_model
from verwijs.training.written import read_written


def test_written_labels_point_into_the_text_without_its_marks(tmp_path):
    line = "Het plan#1 van de raad dat#R1 faalde: dat#C wist die#D man, die#J ook.\n"
    (tmp_path / "a.txt").write_text(line, encoding="utf-8")
    [item] = read_written(tmp_path / "a.txt")
    assert item.text == "Het plan van de raad dat faalde: dat wist die man, die ook."
    assert [(x.start, x.uses, x.antecedents, x.has_no_antecedent) for x in item.labels] == [
        (21, ("relative",), ((4, 8),), False),
        (33, ("independent",), (), True),
        (42, ("determiner",), (), False),
    ]


def test_a_correction_overrules_the_lexicons_and_keeps_a_plural(tmp_path):
    lexicon, corrections = tmp_path / "nouns.tsv", tmp_path / "corrections.tsv"
    lexicon.write_text("vlek\tvlek\thet\tsg\t\nvaren\tvaren\tde\tsg\t\nvaren\tvaar\tde\tpl\t\n")
    corrections.write_text("vlek\tde\nvaren\tboth\n")
    table = build_gender_table({lexicon: 1}, [corrections], [])
    assert table.look_up("vlek").gender == Gender.DE
    assert table.look_up("varen").gender == Gender.DE | Gender.HET | Gender.PLURAL
    corrections.write_text("vlek\tdie\n")
    with pytest.raises(VerwijsError, match="vlek: expected de, het or both"):
        build_gender_table({lexicon: 1}, [corrections], [])


def test_other_hash_signs_are_text(tmp_path):
    (tmp_path / "a.txt").write_text("Op #1 staat C# en niet #Java of x#y.", encoding="utf-8")
    [item] = read_written(tmp_path / "a.txt")
    assert (item.text, item.labels) == ("Op #1 staat C# en niet #Java of x#y.", ())


@pytest.mark.parametrize("word", ["die", "dat"])
def test_a_doubted_sentence_is_picked_whichever_form_it_has(word):
    doubted = f"Waar heb je {word} gekocht?"
    assert list(doubted_sentences(["Ik denk dat hij komt.", doubted])) == [doubted]


def test_the_teacher_labels_each_paragraph_by_its_own_offsets():
    paragraphs = ["Ik zie het huis.", "Ja.", "De man die loopt.", "De man die loopt."]
    labelled = [
        (item.text, [(label.start, label.uses, label.antecedents) for label in item.labels])
        for item in label_with_shipped_model(paragraphs)
    ]
    assert labelled == [
        ("Ik zie het huis.", [(7, ("article",), ((11, 15),))]),
        ("Ja.", []),
        ("De man die loopt.", [(0, ("article",), ((3, 6),)), (7, ("relative",), ((3, 6),))]),
    ]


def test_a_written_het_may_be_any_pronoun(tmp_path):
    (tmp_path / "a.txt").write_text("Wordt het#P zomer, of dat#P niet?", encoding="utf-8")
    [item] = read_written(tmp_path / "a.txt")
    assert [(label.start, label.uses) for label in item.labels] == [(6, HET_PRONOUN_USES)]
