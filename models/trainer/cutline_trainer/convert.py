"""`python -m cutline_trainer.convert OUT.safetensors IN.bin...`: PyTorch's pickles as one safetensors file."""

import pickle
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file

from .job import TrainerError


def read_weights(path: Path) -> dict[str, torch.Tensor]:
    try:
        # A pickle can run any code as it is read. `weights_only` admits tensors and plain values alone.
        weights = torch.load(path, map_location="cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError) as error:
        raise TrainerError(f"{path} is damaged, or holds more than weights. Nothing in it was run.") from error
    if not isinstance(weights, dict) or not all(isinstance(tensor, torch.Tensor) for tensor in weights.values()):
        raise TrainerError(f"{path} is not a table of named weights.")
    return weights


def convert(out: Path, sources: list[Path]) -> None:
    # Tied weights share their memory, which safetensors refuses.
    weights = {name: tensor.clone().contiguous() for path in sources for name, tensor in read_weights(path).items()}
    save_file(weights, out, metadata={"format": "pt"})


if __name__ == "__main__":
    try:
        convert(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
    except TrainerError as error:
        sys.exit(str(error))
