"""Frozen linear layers in integer arithmetic, for x86 processors that lack bfloat16.

A Hadamard rotation spreads the model's outlying channels over their block, so that one scale a token is enough.
"""

from typing import Any

import torch
from torch import Tensor, nn

BLOCK = 64
# AVX2 sums pairs of products in 16 bits, which 8-bit activations would overflow.
ACTIVATION_LIMIT = 63
ZERO_POINT = 64
WEIGHT_LIMIT = 127


def _hadamard() -> Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < BLOCK:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]) * 0.5**0.5, matrix)
    return matrix


ROTATION = _hadamard()


def _rotated_and_scaled(rows: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    rotated = (rows.reshape(-1, BLOCK) @ ROTATION).view(rows.shape)
    scales = torch.maximum(rotated.amax(-1, keepdim=True), -rotated.amin(-1, keepdim=True)).clamp_min_(1e-30) / limit
    return rotated.div_(scales), scales


class _Product:
    """Multiplies rows by the transpose of one fixed matrix."""

    def __init__(self, weight: Tensor) -> None:
        scaled, scales = _rotated_and_scaled(weight.contiguous(), WEIGHT_LIMIT)
        self._packed = torch.ops.onednn.qlinear_prepack(scaled.round_().to(torch.int8), None)
        self._scales = scales.flatten()
        self._zero_points = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, rows: Tensor) -> Tensor:
        scaled, scales = _rotated_and_scaled(rows, ACTIVATION_LIMIT)
        quantized = scaled.add_(ZERO_POINT + 0.5).to(torch.uint8)
        weight = (self._packed, self._scales, self._zero_points)
        product: Tensor = torch.ops.onednn.qlinear_pointwise(
            quantized, 1.0, ZERO_POINT, *weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return product.mul_(scales)


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, forward: _Product, backward: _Product) -> Tensor:  # noqa: ANN401
        context.backward_product = backward
        return forward(rows)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:  # noqa: ANN401
        return context.backward_product(gradients[0]), None, None


def _speed_up(layer: nn.Linear) -> None:
    products = _Product(layer.weight.detach()), _Product(layer.weight.detach().T)

    def forward(input: Tensor) -> Tensor:
        output: Tensor = _FrozenProduct.apply(input, *products)
        return output if layer.bias is None else output + layer.bias

    layer.forward = forward  # type: ignore[method-assign]


def is_available() -> bool:
    return torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")


def speed_up_frozen_layers(module: nn.Module) -> None:
    for layer in module.modules():
        if (
            isinstance(layer, nn.Linear)
            and not layer.weight.requires_grad
            and layer.in_features % BLOCK == layer.out_features % BLOCK == 0
        ):
            _speed_up(layer)
