"""Adapters and checkpoints on disk. A checkpoint appears whole or not at all."""

import copy
import json
import shutil
from pathlib import Path

import torch
from peft import get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file, save_file
from torch.optim import Optimizer

from .captioner import Captioner
from .job import TrainerError

FORMAT = 1
WEIGHTS = "adapter_model.safetensors"
MOMENTS = "optimizer.safetensors"
PROGRESS = "progress.json"


def save_adapter(captioner: Captioner, folder: Path, dtype: torch.dtype) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    weights = get_peft_model_state_dict(captioner.adapted, save_embedding_layers=False)
    save_file({name: tensor.to("cpu", dtype).contiguous() for name, tensor in weights.items()}, folder / WEIGHTS)
    config = copy.copy(captioner.adapted.peft_config["default"])
    # PEFT would record a path of this machine; cutline.json names the base.
    config.base_model_name_or_path = None
    config.save_pretrained(str(folder))


def save_checkpoint(captioner: Captioner, optimizer: Optimizer, work: Path, step: int) -> Path:
    partial, folder = work / "partial", work / f"step-{step:08}"
    shutil.rmtree(partial, ignore_errors=True)
    save_adapter(captioner, partial, torch.float32)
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


def resume(captioner: Captioner, optimizer: Optimizer, work: Path) -> int:
    """Loads the last checkpoint, if there is one, and gives the number of steps done."""
    folder = max(work.glob("step-*"), default=None)
    if folder is None:
        return 0
    progress = json.loads((folder / PROGRESS).read_text(encoding="utf-8"))
    if progress["format"] > FORMAT:
        raise TrainerError(f"{folder} is a checkpoint of a newer Cutline. Update Cutline to resume it.")
    set_peft_model_state_dict(captioner.adapted, load_file(folder / WEIGHTS))
    state: dict[int, dict[str, torch.Tensor]] = {}
    for key, tensor in load_file(folder / MOMENTS).items():
        index, name = key.split(".")
        state.setdefault(int(index), {})[name] = tensor.clone()
    optimizer.load_state_dict({**optimizer.state_dict(), "state": state})
    return int(progress["step"])
