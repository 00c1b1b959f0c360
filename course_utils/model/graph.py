"""Turns timm's MobileNetV2 weights into an ONNX graph, with batch norm folded in and no classifier."""

from pathlib import Path

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper
from safetensors.numpy import load

from ..base import Array

STAGES = [(2, 2), (3, 2), (4, 2), (3, 1), (3, 2), (1, 1)]  # (blocks, stride) of stages 1 to 6
BATCH_NORM_EPSILON = 1e-5


class _Layers:
    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = weights
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self.relu6_limits = [self.constant("zero", 0), self.constant("six", 6)]

    def constant(self, name: str, value: Array | float) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value, np.float32), name))
        return name

    def node(self, operator: str, inputs: list[str], output: str, **attributes: int | list[int]) -> str:
        node = helper.make_node(operator, inputs, [output])
        node.attribute.extend(helper.make_attribute(name, value) for name, value in attributes.items())
        self.nodes.append(node)
        return output

    def convolve(self, source: str, prefix: str, conv: str, norm: str, stride: int = 1) -> str:
        kernel = self.weights[f"{prefix}{conv}.weight"]
        gain, shift, mean, variance = (
            self.weights[f"{prefix}{norm}.{part}"].astype(np.float64)
            for part in ("weight", "bias", "running_mean", "running_var")
        )
        scale = gain / np.sqrt(variance + BATCH_NORM_EPSILON)
        name = prefix + conv
        folded = [
            self.constant(f"{name}.weight", kernel * scale[:, None, None, None]),
            self.constant(f"{name}.bias", shift - mean * scale),
        ]
        group = len(kernel) if conv == "conv_dw" else 1
        pads = [kernel.shape[-1] // 2] * 4
        return self.node("Conv", [source, *folded], name, strides=[stride] * 2, pads=pads, group=group)

    def relu6(self, source: str, output: str = "") -> str:
        return self.node("Clip", [source, *self.relu6_limits], output or f"{source}.relu6")

    def block(self, source: str, prefix: str, stride: int) -> str:
        wide = self.relu6(self.convolve(source, prefix, "conv_pw", "bn1"))
        wide = self.relu6(self.convolve(wide, prefix, "conv_dw", "bn2", stride))
        return self.convolve(wide, prefix, "conv_pwl", "bn3")


def build(weights: dict[str, Array]) -> ModelProto:
    """`input` (N, 3, 224, 224) gives `patches` (N, 1280, 7, 7) and their mean, `vector` (N, 1280)."""
    layers = _Layers(weights)
    flow = layers.relu6(layers.convolve("input", "", "conv_stem", "bn1", stride=2))
    flow = layers.relu6(layers.convolve(flow, "blocks.0.0.", "conv_dw", "bn1"))
    flow = layers.convolve(flow, "blocks.0.0.", "conv_pw", "bn2")
    for stage, (blocks, stride) in enumerate(STAGES, start=1):
        flow = layers.block(flow, f"blocks.{stage}.0.", stride)
        for number in range(1, blocks):
            prefix = f"blocks.{stage}.{number}."
            flow = layers.node("Add", [flow, layers.block(flow, prefix, stride=1)], f"{prefix}sum")
    patches = layers.relu6(layers.convolve(flow, "", "conv_head", "bn2"), "patches")
    layers.node("Flatten", [layers.node("GlobalAveragePool", [patches], "pooled")], "vector")

    shapes = {"input": [3, 224, 224], "vector": [1280], "patches": [1280, 7, 7]}
    ports = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["N", *shape])
        for name, shape in shapes.items()
    ]
    graph = helper.make_graph(layers.nodes, "mobilenetv2", ports[:1], ports[1:], layers.constants)
    return helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])


def convert(safetensors_file: Path, onnx_file: Path) -> None:
    onnx_file.write_bytes(build(load(safetensors_file.read_bytes())).SerializeToString())
