"""Writes a model folder, and reads one back to train on."""

from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from verwijs.model.features import Featuriser
from verwijs.model.folder import EMBEDDINGS, FORMAT_VERSION, WEIGHTS, Manifest
from verwijs.training.graphs import write_graphs
from verwijs.training.learner import Learner
from verwijs.training.network import Network


def export_model(
    learner: Learner, featuriser: Featuriser, manifest: Manifest, folder: Path
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    table = learner.embeddings.detach().cpu().numpy()
    step = float(np.quantile(np.abs(table), 0.99995)) / 127
    np.save(folder / EMBEDDINGS, (table / step).round().clip(-127, 127).astype(np.int8))
    network = deepcopy(learner.network).cpu().eval()
    weights = {name: values.half() for name, values in network.state_dict().items()}
    torch.save(weights, folder / WEIGHTS)
    write_graphs(network, step, folder)
    featuriser.save(folder)
    replace(manifest, embedding_step=step, format_version=FORMAT_VERSION).save(folder)


def import_model(folder: Path) -> Learner:
    step = Manifest.load(folder).embedding_step
    network = Network()
    # A folder may lack a head that only training uses; that head then starts afresh.
    network.load_state_dict(network.state_dict() | torch.load(folder / WEIGHTS, weights_only=True))
    return Learner(network, torch.from_numpy(np.load(folder / EMBEDDINGS)).float() * step)
