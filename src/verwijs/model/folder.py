"""The files of a model folder, and the settings that were fitted with its weights."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from verwijs.errors import VerwijsError
from verwijs.model.labels import KINDS

FORMAT_VERSION = 2
SHIPPED = Path(__file__).with_name("shipped")
ENCODER, HEADS, WHOLE_NETWORK = "encoder.onnx", "heads.onnx", "network.onnx"
EMBEDDINGS, WEIGHTS, MANIFEST = "embeddings.npy", "weights.pt", "model.json"


@dataclass(frozen=True)
class Manifest:
    embedding_step: float
    """What one unit of the 8-bit embeddings stands for."""
    trained_steps: int
    use_temperature: float = 1.0
    het_temperature: float = 1.0
    """On top of that, between the six uses of the pronoun *het*."""
    pointer_temperature: float = 1.0
    thresholds: dict[str, float] = field(default_factory=lambda: dict.fromkeys(KINDS, 3.0))
    """For each kind, the log odds against the writer's word that a finding takes."""
    format_version: int = FORMAT_VERSION

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        try:
            stored = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
            version = stored["format_version"]
            if version > FORMAT_VERSION:
                raise VerwijsError(
                    f"{folder} has model format {version}, and this verwijs reads up to "
                    f"{FORMAT_VERSION}. Upgrade verwijs."
                )
            return cls(**stored)
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise VerwijsError(f"{folder} is not a model folder: no valid {MANIFEST}") from error

    def save(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")
