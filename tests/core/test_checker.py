import csv
import dataclasses
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import verwijs
from verwijs.checker.finding import apply_findings

with (Path(__file__).parents[1] / "data" / "model-written-cases.tsv").open(
    encoding="utf-8"
) as file:
    CASES = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
WRONG = "Het meisje die daar loopt, is mijn zus."

fragments = st.sampled_from([text for text, _ in CASES] + ["die", "Dat", "het", "___", "’t"])
gaps = st.sampled_from([" ", "\n", "\r\n", "\n\n", " 😀 ", "\t", ", "]) | st.text(max_size=3)
texts = st.lists(st.tuples(fragments, gaps).map("".join), max_size=6).map("".join)


@pytest.mark.parametrize("text", [text for text, expected in CASES if text == expected])
def test_right_text_is_left_alone(text):
    assert verwijs.check(text) == []


def test_nearly_all_errors_are_mended_and_none_made_worse():
    errors = [(text, expected) for text, expected in CASES if text != expected]
    results = [(apply_findings(text, verwijs.check(text)), text, right) for text, right in errors]
    assert sum(result == right for result, _, right in results) >= 0.9 * len(errors)
    for result, text, right in results:
        for word, *allowed in zip(result.split(), text.split(), right.split(), strict=True):
            assert word in allowed


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        (WRONG, "die/dat", "‘meisje’ is een het-woord: het meisje dat"),
        ("De boeken dat daar liggen zijn van mij.", "die/dat", "‘boeken’ is meervoud: de boeken die"),
        ("Ik denk die hij morgen komt.", "die/dat", "hier hoort het voegwoord ‘dat’, dat een bijzin inleidt"),
        ("Hij houdt zich aan het belofte.", "de/het", "‘belofte’ is een de-woord: de belofte"),
        ("Dit week heb ik geen tijd.", "deze/dit", "‘week’ is een de-woord: deze week"),
        ("De huis staat te koop.", "de/het", "‘huis’ is een het-woord: het huis"),
        ("Ons auto is kapot.", "ons/onze", "‘auto’ is een de-woord: onze auto"),
        ("Ik sport elk dag.", "elk/elke", "‘dag’ is een de-woord: elke dag"),
        ("Wij gaan iedere jaar naar Frankrijk.", "ieder/iedere", "‘jaar’ is een het-woord: ieder jaar"),
        ("Welke boek lees je nu?", "welk/welke", "‘boek’ is een het-woord: welk boek"),
        ("We hebben een hondje die altijd blaft.", "die/dat", "‘hondje’ is een het-woord, zoals elk verkleinwoord: het hondje dat"),
        ("Ik lees een tuinkabouterboek die ik leuk vind.", "die/dat", "‘tuinkabouterboek’ is een het-woord, net als ‘boek’: het tuinkabouterboek dat"),
    ],
)  # fmt: skip
def test_the_reason(text, kind, message):
    assert [(finding.kind, finding.message) for finding in verwijs.check(text)] == [(kind, message)]


def test_a_finding_says_where_and_is_frozen():
    [finding] = verwijs.check("Hallo.\r\n\r\n" + WRONG, language="en")
    assert (finding.line, finding.column, finding.word, finding.suggestion) == (3, 12, "die", "dat")
    assert finding.noun == verwijs.Span(14, 20, "meisje")
    assert finding.message == "‘meisje’ is a het-word: het meisje dat"
    with pytest.raises(dataclasses.FrozenInstanceError):
        finding.word = "dat"


def test_a_wrapped_line_runs_on_and_a_blank_line_does_not():
    assert verwijs.fix("Ik ken het meisje\ndie daar loopt.") == "Ik ken het meisje\ndat daar loopt."
    assert verwijs.check("Het meisje\n\nDie ken ik niet.") == []


@pytest.mark.parametrize(
    "text",
    [
        "Het toont het gat in de dijk, die op drie plaatsen bezweek.",
        "Laat ons justitie de middelen geven.",
        "Hij zong Lili Marleen, dat in 1939 verscheen.",
        "We zoeken een regeling om het onderdanen van derde landen mogelijk te maken te werken.",
    ],
)
def test_a_word_that_is_grammatical_too_is_not_fixed(text):
    assert verwijs.fix(text) == text


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Meisjes dat voetballen zijn stoer.", "Meisjes die voetballen zijn stoer."),
        ("Zij prees het Parlement die de wet aannam.", "Zij prees het Parlement dat de wet aannam."),
    ],
)  # fmt: skip
def test_a_capital_alone_makes_no_name(wrong, right):
    assert verwijs.fix(wrong) == right


def test_the_article_of_a_possible_name_is_never_fixed():
    assert verwijs.fix("We logeerden in het Kroon.") == "We logeerden in het Kroon."


@pytest.mark.parametrize(
    "text",
    [
        "We geven het kinderen graag mee.",
        "ze gaven ons korting omdat het zo lang duurde",
        "De vijf verdachten kregen ieder celstraf opgelegd.",
        "Na het eten die pillen innemen, zei de apotheker.",
    ],
)
def test_a_word_that_only_looks_like_it_goes_with_a_noun_is_left_alone(text):
    assert verwijs.check(text) == []


def test_a_full_stop_without_a_space_ends_a_sentence():
    assert verwijs.check("Ik zag de man.Niets gebeurde.") == []
    assert verwijs.fix("Ze zag de hond.De huis was leeg.") == "Ze zag de hond.Het huis was leeg."


def test_chat_is_not_taken_for_english():
    assert verwijs.fix("vergeet de boek niet he") == "vergeet het boek niet he"


def test_kinds_can_be_switched_off():
    assert verwijs.check(WRONG, kinds=["de/het"]) == []


def test_own_nouns_decide():
    text = "Ik heb de flurp die op tafel lag meegenomen."
    assert verwijs.fix(text, nouns={"flurp": "het"}) == text.replace("de fl", "het fl").replace(
        "die", "dat"
    )
    assert verwijs.check(text, nouns={"flurp": "both"}) == []


@pytest.mark.parametrize(
    "options", [{"language": "fr"}, {"kinds": ["x"]}, {"nouns": {"a": "x"}}, {"x": 1}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(verwijs.VerwijsError, match="unknown"):
        verwijs.check(WRONG, **options)


def test_one_long_line_without_punctuation():
    findings = verwijs.check("ik ken het meisje die daar loopt en " * 500)
    assert [finding.start for finding in findings] == list(range(18, 36 * 500, 36))


def test_batches_stream_and_agree_with_single_calls():
    texts = iter([WRONG, "", WRONG])
    results = verwijs.check_many(texts)
    assert next(results) == verwijs.check(WRONG)
    assert next(texts) == ""
    with pytest.raises(TypeError):
        verwijs.fix_many(WRONG)


def test_checking_imports_no_training_code():
    script = "import sys, verwijs; verwijs.check('de huis'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"torch", "verwijs.training", "verwijs.papers"} & set(loaded)


@given(texts)
def test_offsets_point_at_the_words(text):
    for finding in verwijs.check(text):
        assert text[finding.start : finding.end] == finding.word != finding.suggestion
        if noun := finding.noun:
            assert text[noun.start : noun.end] == noun.text


@given(texts)
def test_a_second_fix_changes_nothing(text):
    fixed = verwijs.fix(text)
    assert verwijs.fix(fixed) == fixed


@given(texts, texts)
def test_paragraphs_do_not_affect_each_other(first, second):
    together = verwijs.fix(f"{first}.\n\n{second}")
    assert together == f"{verwijs.fix(first + '.')}\n\n{verwijs.fix(second)}"
