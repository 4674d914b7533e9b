"""Two small neural networks, as plain arrays. benchmarks/train.py fits them."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from dicecalc.core.rolling import Array

# A perceptron's layers. The last row of each holds its biases.
Net = Sequence[Array]


class Nets(NamedTuple):
    reading: Net  # from a bid to how much each trait of a hand makes it likelier
    weighing: Net  # from a raise to the log odds that its maker loses the round


def activations(net: Net, inputs: Array) -> list[Array]:
    """Of each layer, from the inputs to the outputs."""
    found = [inputs]
    for number, layer in enumerate(net, start=1):
        sums = found[-1] @ layer[:-1] + layer[-1]
        found.append(np.maximum(sums, 0, out=sums) if number < len(net) else sums)
    return found


@cache
def trained() -> Nets:
    with files(__package__).joinpath("nets.npz").open("rb") as file, np.load(file) as kept:
        return Nets(*([kept[key] for key in sorted(kept) if name in key] for name in Nets._fields))
