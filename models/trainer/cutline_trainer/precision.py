"""Which kind of number a device multiplies fastest."""

import torch
from torch import nn

from . import int8


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cpu":
        return bool(torch.cpu._is_avx512_bf16_supported())
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def frozen_dtype(device: torch.device) -> torch.dtype:
    return torch.bfloat16 if has_bfloat16(device) else torch.float32


def place(model: nn.Module, frozen: nn.Module, device: torch.device) -> None:
    """Moves the model to its device. The linear layers of `frozen` work in integers where that is faster."""
    model.to(device)
    if device.type == "cpu" and frozen_dtype(device) == torch.float32 and int8.is_available():
        int8.speed_up_frozen_layers(frozen)
