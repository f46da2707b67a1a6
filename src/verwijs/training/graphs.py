"""Turns the network into two 8-bit ONNX graphs, whose answers do not depend on the batch.

ONNX Runtime scales each tensor to 8 bits by its extremes, over the whole batch. So each tensor
that it scales gets two more columns, fixed at extremes that no other value passes.
"""

import logging
import tempfile
import warnings
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn.functional import pad

from verwijs.model.features import WIDTH
from verwijs.model.folder import ENCODER, HEADS
from verwijs.training.network import EMBEDDING_SIZE, Network, join_features

_EMBEDDING_LIMIT, _STATE_LIMIT = 10.0, 5.0
_SATURATED = 50.0
_EXTREMES = torch.tensor([-1.0, 1.0])
_ONNX_GATE_ORDER = [0, 3, 1, 2]

Axes = dict[str, dict[int, str]]


def _pinned(values: Tensor, limit: float) -> Tensor:
    extremes = (_EXTREMES * limit).repeat(values.shape[0], values.shape[1], 1)
    return torch.cat([values.clamp(-limit, limit), extremes], 2)


class _OnnxLSTM(torch.autograd.Function):
    """ONNX's own operator, which takes the lengths of padded passages. It is only ever traced."""

    @staticmethod
    def forward(_: Any, inputs: Tensor, weights: Tensor, *rest: Tensor) -> Tensor:
        return inputs.new_zeros(inputs.shape[0], 2, inputs.shape[1], weights.shape[1] // 4)

    @staticmethod
    def symbolic(graph: Any, *inputs: Any) -> Any:
        size = inputs[2].type().sizes()[2]
        return graph.op("LSTM", *inputs, hidden_size_i=size, direction_s="bidirectional")


class _PinnedLSTM(nn.Module):
    """The same layer with two more units, which always give -1 and 1 and which no unit heeds."""

    def __init__(self, layer: nn.LSTM) -> None:
        super().__init__()
        self.size = layer.hidden_size

        def widened(name: str) -> Tensor:
            both = torch.stack([layer.get_parameter(f"{name}_l0{way}") for way in ("", "_reverse")])
            gates = torch.unflatten(both.detach(), 1, (4, self.size))[:, _ONNX_GATE_ORDER]
            return pad(gates, (0, 2) * (both.ndim - 1))

        bias = widened("bias_ih")
        bias[:, :, self.size :] = _SATURATED
        bias[:, -1, self.size :] *= _EXTREMES  # the last gate is the cell's new content
        biases = torch.cat([bias, widened("bias_hh")], 1)
        weights = (widened("weight_ih"), widened("weight_hh"), biases)
        self.weights = nn.ParameterList(values.flatten(1, 2) for values in weights)

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        start = pad(_EXTREMES, (self.size, 0)).repeat(2, inputs.shape[1], 1)
        output: Tensor = _OnnxLSTM.apply(  # type: ignore[no-untyped-call]
            _pinned(inputs, _STATE_LIMIT), *self.weights, lengths.int(), start, start * _SATURATED
        )
        return output[..., : self.size].transpose(1, 2).reshape(inputs.shape[0], -1, 2 * self.size)


class _Encoder(nn.Module):
    """Reads a batch of passages."""

    def __init__(self, network: Network, step: float) -> None:
        super().__init__()
        self.network = network
        self.layers = nn.ModuleList(map(_PinnedLSTM, network.layers))  # type: ignore[arg-type]
        self.limit = _EMBEDDING_LIMIT / step
        self.mix = deepcopy(network.mix)
        self.mix[0].weight = nn.Parameter(pad(network.get_parameter("mix.0.weight") * step, (0, 2)))

    def forward(self, embedded: Tensor, lengths: Tensor) -> Tensor:
        words = self.mix(_pinned(join_features(embedded.float()), self.limit))
        return self.network.read(words, [partial(layer, lengths=lengths) for layer in self.layers])


class _Heads(nn.Module):
    """Answers for one passage."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, states: Tensor, targets: Tensor) -> tuple[Tensor, ...]:
        return tuple(answer[0] for answer in self.network.decide(states[None], targets[None]))


def write_graphs(network: Network, step: float, folder: Path) -> None:
    """`step` is what one unit of the 8-bit embeddings stands for."""
    encoder, batch, targets = _Encoder(network, step), {0: "words", 1: "passages"}, {0: "targets"}
    example = (torch.zeros(9, 2, WIDTH, EMBEDDING_SIZE, dtype=torch.int8), torch.tensor([9, 7]))
    axes = {"embedded": batch, "lengths": {0: "passages"}, "states": batch}
    write_graph(encoder, example, axes, folder / ENCODER)
    axes = {"states": {0: "words"}, "targets": targets, "neuter": targets, "uses": targets}
    axes["pointer"] = {0: "targets", 1: "words"}
    example = (encoder(*example)[:, 0].detach(), torch.tensor([1, 2, 5]))
    write_graph(_Heads(network), example, axes, folder / HEADS)


def write_graph(module: nn.Module, example: tuple[Tensor, ...], axes: Axes, target: Path) -> None:
    """`axes` names the inputs and then the outputs, each with the axes whose size varies."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exact = Path(folder, target.name)
        torch.onnx.export(
            module.eval(),
            example,
            exact,
            dynamo=False,
            opset_version=17,
            input_names=[*axes][: len(example)],
            output_names=[*axes][len(example) :],
            dynamic_axes=axes,
        )
        logging.disable(logging.WARNING)
        # Seven bits a weight, because eight can overflow on processors without VNNI.
        quantize_dynamic(exact, target, ["LSTM", "MatMul"], per_channel=True, reduce_range=True)
        logging.disable(logging.NOTSET)
