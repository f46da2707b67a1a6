import json

import pytest

from verwijs.evaluation.checking import blanked, swapped
from verwijs.evaluation.metrics import Confusion, calibration, calibration_error
from verwijs.evaluation.tables import Table

TEXT = "Ik denk dat het boek dat ik lees goed is. De man die daar loopt, kent het huis dat wij kochten.\n"
TREEBANK = (
    "1\tHet\thet\tDET\tLID|bep\t_\t2\tdet\t_\t_\n"
    "2\tboek\tboek\tNOUN\tN|soort\t_\t0\troot\t_\t_\n"
    "3\tdat\tdat\tPRON\tVNW|betr|pron\t_\t5\tobj\t_\t_\n"
    "4\thij\thij\tPRON\tVNW|pers\t_\t5\tnsubj\t_\t_\n"
    "5\tleest\tlezen\tVERB\tWW|pv\t_\t2\tacl:relcl\t_\t_\n"
)
COREFERENCE = "".join(
    f"a 0 {number} {row}\n"
    for number, row in enumerate(
        ["De LID[bep] (1", "man N[soort] 1)", "die VNW[betr,pron] (1)", "slaapt WW[pv] -"]
    )
)


@pytest.fixture
def evaluate(run_verwijs, tmp_path):
    def run(name, content):
        (tmp_path / name).write_text(content, encoding="utf-8")
        result = run_verwijs("evaluate", "--format=json", tmp_path / name)
        return result.stderr or [json.loads(line) for line in result.stdout.splitlines()]

    return run


def test_blanking_and_swapping():
    assert blanked("Die man, die-hard en DAT.")[0] == "___ man, die-hard en ___."
    wrong, originals = swapped("de de de De de de de het", ["de/het"])
    assert (wrong, list(originals)) == ("de de de Het de de de de", [9, 22])


def test_metrics():
    confusion = Confusion([("a", "a")] * 3 + [("a", "b"), ("b", "b"), ("b", "b")])
    assert confusion.f_score("b") == pytest.approx(0.8)
    assert confusion.kappa == pytest.approx(2 / 3)
    assert calibration_error(calibration([(0.75, True), (0.75, False)])) == pytest.approx(0.25)


def test_a_cell_is_never_a_formula():
    assert Table("", ["a"], [["=1+1"]]).csv().splitlines() == ["a", "'=1+1"]


def test_running_text(evaluate):
    row = evaluate("brief.txt", TEXT)[0]
    assert (row["genre"], row["die/dat"], row["flips"]) == ("brief", 4, 1)
    assert (row["blanked %"], row["alarms per 1,000 die/dat"], row["caught %"]) == (100, 0, 100)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_cases(evaluate, end):
    lines = ["text\texpected", "De huis is groot.\tHet huis is groot.", "Ja.\tJa."]
    rows = evaluate("a.tsv", end.join(lines))
    assert [row["count"] for row in rows] == [1, 1, 0]


@pytest.mark.parametrize(("name", "content"), [("a.conllu", TREEBANK), ("a.conll", COREFERENCE)])
def test_antecedents(evaluate, name, content):
    [row] = [row for row in evaluate(name, content) if row.get("word") == "relative pronoun"]
    assert (row["items"], row["right %"]) == (1, 100)


def test_labelled_items(evaluate):
    item = {"text": "Het is fijn dat je komt.", "start": 0, "end": 3, "use": "anticipatory_subject"}
    rows = evaluate("a.jsonl", json.dumps(item))
    assert [row["F"] for row in rows if row.get("class") == "anticipatory_subject"] == [100]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", "\n{"),
        ("a.jsonl", '\n{"text": "Het"}'),
        ("a.jsonl", '\n{"text": " Het is", "start": 0, "end": 3, "use": "clause"}'),
        ("a.conllu", "\n1\tHet"),
        ("a.tsv", "text\texpected\nx"),
    ],
)
def test_malformed_input_names_the_line(evaluate, name, content):
    assert f"{name}:2:" in evaluate(name, content)


def test_a_treebank_word_is_restored_once_though_it_is_also_context(evaluate):
    [row] = [r for r in evaluate("a.conllu", TREEBANK + "\n" + TREEBANK) if "blanked %" in r]
    assert (row["die/dat"], row["blanked %"]) == (2, 100)
