import json
from pathlib import Path

import pytest

import verwijs
from verwijs.model.folder import SHIPPED, Manifest
from verwijs.training import loop
from verwijs.training.config import SHIPPED_CONFIG, Stage, load_config
from verwijs.training.export import import_model
from verwijs.training.learner import Learner
from verwijs.training.pipeline import train
from verwijs.training.silver import read_silver

CASES = Path(__file__).parents[1] / "data" / "model-written-cases.tsv"
CONFIG = """
batch_words = 400
dev_text = ["text.txt"]
lexicons = { "nouns.tsv" = 1 }
stages = [{ steps = 60, hidden_words = 0.05 }]
sources.text.files = ["text.txt"]
"""


@pytest.fixture
def data(tmp_path):
    rows = CASES.read_text(encoding="utf-8").splitlines()[1:]
    text = "\n\n".join(row.split("\t")[1] for row in rows)
    (tmp_path / "text.txt").write_text(text, encoding="utf-8")
    (tmp_path / "nouns.tsv").write_text("huis\thuis\thet\tsg\t\nman\tman\tde\tsg\t\n")
    (tmp_path / "config.toml").write_text(CONFIG)
    return tmp_path


def test_fine_tuning_keeps_what_the_model_knew(run_verwijs, data):
    output = data / "model"
    assert run_verwijs("train", data / "text.txt", "--output", output, "--steps=4").returncode == 0
    assert Manifest.load(output).trained_steps == Manifest.load(SHIPPED).trained_steps + 4
    assert verwijs.fix("Het boek die ik lees.", model=output) == "Het boek dat ik lees."
    assert verwijs.analyse("Het boek dat ik lees.", model=output)[1].antecedent.text == "boek"
    again = run_verwijs("train", data / "text.txt", "--output", output)
    assert "already holds a model" in again.stderr


def test_a_killed_run_resumes_and_learns(data, monkeypatch):
    config, step, rates = load_config(data / "config.toml"), Learner.step, []

    def step_until_killed(learner, batch, rate):
        rates.append(rate)
        if len(rates) == 3:
            monkeypatch.setattr(loop, "_SECONDS_A_CHECKPOINT", 60)
            raise KeyboardInterrupt
        return step(learner, batch, rate)

    monkeypatch.setattr(Learner, "step", step_until_killed)
    monkeypatch.setattr(loop, "_SECONDS_A_CHECKPOINT", 0)
    with pytest.raises(KeyboardInterrupt):
        train(config, data, data / "model")
    train(config, data, data / "model")
    assert len(rates) == config.steps + 1
    gaps = "Iedereen ___ wil, mag meedoen.\n\nIk denk ___ hij morgen komt."
    assert verwijs.fill(gaps, model=data / "model") == gaps.replace("___", "die", 1).replace(
        "___", "dat"
    )


def test_an_averaged_stage_gives_its_mean_also_after_a_kill(data, monkeypatch):
    stages = [Stage(steps=2), Stage(steps=4, end_rate=1, averaged=True)]
    config = load_config(data / "config.toml").model_copy(update={"stages": stages})
    values = iter([9, 9, 0.1, 0.2, None, 0.3, 0.4])

    def set_a_weight(learner, batch, rate):
        if (value := next(values)) is None:
            raise KeyboardInterrupt
        learner.network.look.bias.data[0] = value
        return {}

    monkeypatch.setattr(Learner, "step", set_a_weight)
    monkeypatch.setattr(loop, "_SECONDS_A_CHECKPOINT", 0)
    with pytest.raises(KeyboardInterrupt):
        train(config, data, data / "model", SHIPPED)
    train(config, data, data / "model", SHIPPED)
    assert import_model(data / "model").network.look.bias[0].item() == pytest.approx(0.25, 1e-3)


def test_a_bad_configuration_names_the_key(run_verwijs, data):
    (data / "config.toml").write_text(CONFIG.replace("steps = 60", "steps = 0"))
    assert "stages.0.steps" in run_verwijs("train", "--config", data / "config.toml").stderr


def test_the_shipped_configuration_is_the_shipped_models():
    assert load_config(SHIPPED_CONFIG).steps == Manifest.load(SHIPPED).trained_steps


def test_silver_labels_need_both_taggers_to_agree(tmp_path):
    sentence = {
        "words": ["het", "boek", "dat", "valt"],
        "tags": ["LID|bep", "N|soort|onz", "VNW|betr|pron", "WW|pv"],
        "spacy_tags": ["VNW|pers", "N|soort|onz", "VNW|betr|pron", "WW|pv"],
        "heads": [1, 1, 3, 1],
        "relations": ["det", "ROOT", "nsubj", "acl:relcl"],
    }
    (tmp_path / "a.parses").write_text(json.dumps([sentence]))
    [text] = read_silver(tmp_path / "a.parses")
    assert [(label.uses, label.antecedents) for label in text.labels] == [
        (("relative",), ((4, 8),))
    ]
