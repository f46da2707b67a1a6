import json
import shutil

import numpy as np
import pytest
import torch

import verwijs
from verwijs.model.features import END, START, Featuriser, marker
from verwijs.model.folder import SHIPPED, Manifest
from verwijs.model.runtime import load_model
from verwijs.training.export import import_model
from verwijs.training.graphs import write_graph

WORDS = "Het boek van de buurman die ik lees , is dik .".split()


class WholeNetwork(torch.nn.Module):
    """The one graph of a folder in format 1."""

    def __init__(self):
        super().__init__()
        self.network = import_model(SHIPPED).network
        self.step = Manifest.load(SHIPPED).embedding_step

    def forward(self, embedded, targets):
        states = self.network.encode(embedded[:, None].float() * self.step)
        return tuple(answer[0] for answer in self.network.decide(states, targets[None]))


def network_inputs():
    rows = [marker(START), *map(Featuriser.load(SHIPPED).features, WORDS), marker(END)]
    embedded = np.load(SHIPPED / "embeddings.npy")[np.array(rows)]
    return torch.from_numpy(embedded), torch.tensor([1, 4, 6])


@pytest.fixture(scope="module")
def format_1(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old") / "model"
    shutil.copytree(SHIPPED, folder, ignore=shutil.ignore_patterns("*.onnx"))
    axes = {name: {0: "targets"} for name in ("targets", "neuter", "uses")}
    axes = {"embedded": {0: "words"}, **axes, "pointer": {0: "targets", 1: "words"}}
    write_graph(WholeNetwork(), network_inputs(), axes, folder / "network.onnx")
    weights = torch.load(folder / "weights.pt", weights_only=True)
    weights.pop("hidden_word.weight", None)
    torch.save(weights, folder / "weights.pt")
    manifest = json.loads((folder / "model.json").read_text())
    (folder / "model.json").write_text(json.dumps(manifest | {"format_version": 1}))
    return folder


def test_the_graphs_give_the_scores_of_the_trained_network():
    [predictions] = load_model().predict([WORDS])
    exact = WholeNetwork().eval()(*network_inputs())[0].tolist()
    assert [prediction.neuter for prediction in predictions] == pytest.approx(exact, abs=0.4)


def test_a_folder_of_format_1_still_checks_and_analyses(format_1):
    text = "Het boek die ik lees.\n\nDe man dat daar loopt."
    assert verwijs.fix(text, model=format_1) == "Het boek dat ik lees.\n\nDe man die daar loopt."
    assert verwijs.analyse(text, model=format_1)[1].antecedent.text == "boek"


def test_training_on_from_format_1_gives_the_current_format(format_1, run_verwijs, tmp_path):
    (tmp_path / "a.txt").write_text("Het boek dat ik lees, is van de man die daar loopt.")
    output = tmp_path / "new"
    run_verwijs("train", tmp_path / "a.txt", "--start-from", format_1, "-o", output, "--steps=1")
    assert Manifest.load(output).format_version == 2
    assert verwijs.fix("Het boek die ik lees.", model=output) == "Het boek dat ik lees."
