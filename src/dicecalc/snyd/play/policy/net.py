"""Two small neural networks, as plain arrays. tools/train.py fits them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dicecalc.core.arrays import Array

# Besides the layers, it records the training's seed and steps, and the names of the inputs.
TRAINED = Path(__file__).with_name("nets.npz")
# A perceptron's layers. The last row of each holds its biases.
Net = Sequence[Array]
Inputs = dict[str, Array | float]


class Nets(NamedTuple):
    belief: Net  # from a bid to how much each trait of a hand makes it likelier
    value: Net  # from a raise to the log odds that its maker loses the round


def stacked(inputs: Inputs) -> Array:
    """The inputs along a new last axis, each spread to the shape of the first."""
    first, *_ = inputs.values()
    columns = np.empty((len(inputs), *np.shape(first)), np.asarray(first).dtype)
    for number, each in enumerate(inputs.values()):
        columns[number] = each
    return np.moveaxis(columns, 0, -1)


def activations(net: Net, inputs: Array) -> list[Array]:
    """What each layer holds, from the inputs to the outputs."""
    found = [inputs]
    for number, layer in enumerate(net, start=1):
        sums = found[-1] @ layer[:-1] + layer[-1]
        if number < len(net):
            np.maximum(sums, 0, out=sums)
        found.append(sums)
    return found


@cache
def trained(path: Path = TRAINED) -> Nets:
    with np.load(path) as kept:
        layers = [key for key in sorted(kept) if key[-1].isdigit()]
        return Nets(
            belief=[kept[key] for key in layers if "belief" in key],
            value=[kept[key] for key in layers if "value" in key],
        )
