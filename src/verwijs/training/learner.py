"""The network with its embeddings and optimisers, and what one step of learning does."""

from dataclasses import asdict
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, embedding
from torch.optim.swa_utils import AveragedModel

from verwijs.model.labels import USES
from verwijs.training.batches import Batch
from verwijs.training.corpus import NO_POINTER, POINTER, RELATION, TAG, USE_BITS
from verwijs.training.network import EMBEDDING_SIZE, Network
from verwijs.training.syntax_classes import TAG_CLASSES

_MATRIX_RATE, _OTHER_RATE, _EMBEDDING_RATE = 2.5e-3, 2e-3, 8e-3
_SYNTAX_WEIGHT, _HIDDEN_WORD_WEIGHT = 0.06, 0.08
_BACKWARD_WEIGHT = 2.5


class Learner:
    def __init__(self, network: Network, embeddings: Tensor) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.network = network.to(self.device).train()
        self.embeddings = nn.Parameter(embeddings.to(self.device))
        self._weights = nn.ParameterList([*network.parameters(), self.embeddings])
        self._mean = AveragedModel(self._weights)
        is_matrix = {p: p.ndim == 2 and min(p.shape) >= 96 for p in network.parameters()}
        self._optimisers = [
            torch.optim.Muon(
                [p for p in is_matrix if is_matrix[p]],
                lr=_MATRIX_RATE,
                weight_decay=0.1,
                momentum=0.9,
                ns_steps=4,
                adjust_lr_fn="match_rms_adamw",
            ),
            torch.optim.AdamW([p for p in is_matrix if not is_matrix[p]], lr=_OTHER_RATE),
            torch.optim.SparseAdam([self.embeddings], lr=_EMBEDDING_RATE, betas=(0.5, 0.995)),
        ]
        self._has_bfloat16 = (
            torch.cuda.is_bf16_supported()
            if self.device.type == "cuda"
            else torch.cpu._is_avx512_bf16_supported()
        )

    def step(self, batch: Batch, rate: float) -> dict[str, float]:
        """Learn from one batch at `rate` times the base learning rates, and give its losses."""
        tensors = {k: torch.from_numpy(v).to(self.device) for k, v in asdict(batch).items()}
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._has_bfloat16):
            losses = self._losses(**tensors)
        torch.stack(list(losses.values())).sum().backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = optimiser.defaults["lr"] * rate
            optimiser.step()
            optimiser.zero_grad()
        return {name: loss.item() for name, loss in losses.items()}

    def add_to_mean(self) -> None:
        self._mean.update_parameters(self._weights)

    def take_mean(self) -> None:
        """Replace the weights by their mean, if any were added to it."""
        if self._mean.n_averaged:
            self._weights.load_state_dict(self._mean.module.state_dict())

    def _losses(
        self,
        features: Tensor,
        labels: Tensor,
        hidden: Tensor,
        targets: Tensor,
        is_neuter: Tensor,
        form_weight: Tensor,
        label_weight: Tensor,
    ) -> dict[str, Tensor]:
        shown_and_hidden = torch.cat([features, hidden[:, :, None]], 2)
        used, places = torch.unique(shown_and_hidden, return_inverse=True)
        vectors = embedding(used, self.embeddings, sparse=True)
        states = self.network.encode(embedding(places[:, :, :-1].transpose(0, 1), vectors))
        answers = self.network.decide(states, targets)
        known = labels.gather(1, targets[:, :, None].expand(-1, -1, labels.shape[2]))

        form = binary_cross_entropy_with_logits(
            answers.neuter.float(), is_neuter, form_weight, reduction="sum"
        )
        allowed = (known[:, :, USE_BITS, None] >> torch.arange(len(USES), device=self.device)) & 1
        use = -(answers.uses.float().log_softmax(2) - 1e4 * (1 - allowed)).logsumexp(2)
        has_noun = known[:, :, POINTER] != NO_POINTER
        noun = targets + known[:, :, POINTER] * has_noun
        pointer = -answers.pointer.float().log_softmax(2).gather(2, noun[:, :, None])[:, :, 0]
        # Most pointers go from an article to its noun. Those that go back are fewer and harder.
        pointer = pointer * torch.where(noun < targets, _BACKWARD_WEIGHT, 1.0)

        is_tagged = labels[:, :, TAG] > 0
        classes, tagged = self.network.syntax(states[is_tagged]).float(), labels[is_tagged]
        syntax = sum(
            cross_entropy(scores, tagged[:, column], ignore_index=0, reduction="sum")
            for scores, column in zip(
                classes.tensor_split([TAG_CLASSES], 1), (TAG, RELATION), strict=True
            )
        )
        # A hidden word is picked from among the words of its batch, which costs next to nothing.
        guesses = self.network.hidden_word(states[hidden > 0]) @ vectors.T / EMBEDDING_SIZE**0.5
        word = cross_entropy(guesses.float(), places[:, :, -1][hidden > 0], reduction="sum")
        losses = {
            "form": form,
            "use": (use * label_weight * allowed.any(2)).sum(),
            "noun": (pointer * label_weight * has_noun).sum() * 0.7,
            "syntax": torch.as_tensor(syntax) * _SYNTAX_WEIGHT,
            "word": word * _HIDDEN_WORD_WEIGHT,
        }
        tenth_of_words = labels.shape[0] * labels.shape[1] / 10
        return {name: loss / tenth_of_words for name, loss in losses.items()}

    def state(self) -> dict[str, Any]:
        return {
            "network": self.network.state_dict(),
            "embeddings": self.embeddings.data,
            "mean": self._mean.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Learner":
        network = Network()
        network.load_state_dict(state["network"])
        learner = cls(network, state["embeddings"])
        learner._mean.load_state_dict(state["mean"])
        for optimiser, saved in zip(learner._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        return learner
