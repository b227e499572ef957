"""Models and checkpoints on disk. A checkpoint appears whole or not at all."""

import json
import shutil
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch.optim import Optimizer

from .job import TrainerError
from .recipe import Recipe

FORMAT = 1
MOMENTS = "optimizer.safetensors"
PROGRESS = "progress.json"


def save_model(recipe: Recipe, folder: Path, dtype: torch.dtype) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    recipe.save(folder, dtype)


def save_checkpoint(recipe: Recipe, optimizer: Optimizer, work: Path, step: int) -> Path:
    partial, folder = work / "partial", work / f"step-{step:08}"
    shutil.rmtree(partial, ignore_errors=True)
    save_model(recipe, partial, torch.float32)
    moments = {
        f"{index}.{name}": tensor.cpu()
        for index, state in optimizer.state_dict()["state"].items()
        for name, tensor in state.items()
    }
    save_file(moments, partial / MOMENTS)
    (partial / PROGRESS).write_text(json.dumps({"format": FORMAT, "step": step}), encoding="utf-8")
    shutil.rmtree(folder, ignore_errors=True)
    older = list(work.glob("step-*"))
    partial.rename(folder)
    for checkpoint in older:
        shutil.rmtree(checkpoint)
    return folder


def resume(recipe: Recipe, optimizer: Optimizer, work: Path) -> int:
    """Loads the last checkpoint, if there is one, and gives the number of steps done."""
    folder = max(work.glob("step-*"), default=None)
    if folder is None:
        return 0
    progress = json.loads((folder / PROGRESS).read_text(encoding="utf-8"))
    if progress["format"] > FORMAT:
        raise TrainerError(f"{folder} is a checkpoint of a newer Cutline. Update Cutline to resume it.")
    recipe.restore(folder)
    state: dict[int, dict[str, torch.Tensor]] = {}
    for key, tensor in load_file(folder / MOMENTS).items():
        index, name = key.split(".")
        state.setdefault(int(index), {})[name] = tensor.clone()
    optimizer.load_state_dict({**optimizer.state_dict(), "state": state})
    return int(progress["step"])
