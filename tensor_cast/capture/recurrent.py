"""Stands in for torch's LSTM, GRU and RNN, which each kind of device would expand in its own way."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor

from tensor_cast.capture.kernels import emit
from tensor_cast.graph.ops import RecurrentSteps


def _layers(original: Callable[..., Any], gates: int, *arguments: Any) -> Any:
    """As in cuDNN, one product takes the inputs of all steps, and then the steps run one after another."""
    if isinstance(arguments[3], list | tuple):  # a packed sequence, whose lengths only the data knows
        return original(*arguments)
    inputs, first_states, parameters, _, layers, dropout, training, bidirectional, batch_first = arguments
    states: list[Tensor] = list(first_states) if isinstance(first_states, list | tuple) else [first_states]
    directions = 2 if bidirectional else 1
    each = len(parameters) // (layers * directions)
    batch, steps = inputs.shape[:2] if batch_first else reversed(inputs.shape[:2])
    sizes = {"steps": steps, "batch": batch, "hidden": states[-1].shape[-1], "width": states[0].shape[-1]}
    last = []
    for layer in range(layers):
        outputs = []
        for index in range(layer * directions, (layer + 1) * directions):
            input_weight, *others = parameters[index * each : (index + 1) * each]
            operands = [inputs @ input_weight.t(), *others, *(state[index] for state in states)]
            shape = (*inputs.shape[:2], sizes["width"])
            outputs.append(emit(RecurrentSteps, operands, shape, gates=gates, **sizes))
            last.append(outputs[-1].select(int(batch_first), -1))
        inputs = torch.cat(outputs, -1) if bidirectional else outputs[0]
        if dropout and training and layer + 1 < layers:
            inputs = torch.dropout(inputs, dropout, True)
    hidden = torch.stack(last)
    return inputs, hidden, *(hidden[..., :1].expand(state.shape) for state in states[1:])


FUNCTIONS: dict[Any, Any] = {
    function: partial(_layers, function, gates)
    for function, gates in ((torch.lstm, 4), (torch.gru, 3), (torch.rnn_tanh, 1), (torch.rnn_relu, 1))
}
