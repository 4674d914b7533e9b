"""A zero of a function that may jump, by Merrill's simplicial restart algorithm (1972).

Space is cut into simplices (Kuhn's triangulation), in two layers. The lower one holds an easy
function, whose zero is the best point so far. Complementary pivoting follows that zero to the upper
layer, which holds the real function. Then it starts again, on a finer grid.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from dicecalc.core.arrays import Array

_COARSEST, _FINEST, _FINER = 0.1, 6e-9, 4
_MOST_PIVOTS, _MOST_RESTARTS, _FAR = 200, 80, 5


def zero(function: Callable[[Array], Array], start: Array) -> tuple[Array, Array]:
    """Points that all but coincide, and the weights under which the function's mean there is 0.

    Far out, the function must point back in.
    """
    points, weights, mesh = start[None], np.ones(1), np.full(len(start), _COARSEST)
    for _ in range(_MOST_RESTARTS):
        ends, shares = _restart(function, start, mesh)
        if shares is None:
            # A finer grid can show that the zero is further off. Take longer steps that way.
            far = abs(ends[0] - start) > _FAR * mesh
            start, mesh = ends[0], np.where(far, np.minimum(mesh * _FINER, _COARSEST), mesh)
            continue
        points, weights, start = ends, shares, shares @ ends
        if mesh.max() < _FINEST:
            break
        mesh = np.where(mesh > _FINEST, mesh / _FINER, mesh)
    return points, weights


def _restart(
    function: Callable[[Array], Array], start: Array, mesh: Array
) -> tuple[Array, Array | None]:
    """The last simplex's vertices, and their weights if it has reached the upper layer."""
    size = len(start)
    centre = np.arange(size, 0, -1) / (size + 1)
    # Each vertex is one step on from the last. Its last coordinate is its layer.
    vertices = np.tri(size + 2, size + 1, -1)
    labels = np.ones((size + 2, size + 1))
    labels[:, 1:] = centre - vertices[:, :-1]
    entering, weights = size + 1, None
    with suppress(np.linalg.LinAlgError):
        for _ in range(_MOST_PIVOTS):
            place, upper = vertices[entering, :-1] - centre, vertices[entering, -1]
            labels[entering, 1:] = function(start + mesh * place) if upper else -place
            leaving = _leaving(labels, entering)
            if leaving == 0 and vertices[1, -1]:
                found = np.linalg.inv(labels[1:].T)[:, 0]
                weights = found if found.min() > -_FINEST else None
                break
            if leaving == size + 1 and not vertices[size, -1]:
                break  # only rounding leads back down
            if 0 < leaving <= size:
                across = vertices[leaving - 1] + vertices[leaving + 1] - vertices[leaving]
                vertices[leaving], entering = across, leaving
            else:
                shift, entering, neighbour = (-1, size + 1, 1) if leaving == 0 else (1, 0, size)
                across = vertices[entering] + vertices[neighbour] - vertices[leaving]
                vertices, labels = np.roll(vertices, shift, 0), np.roll(labels, shift, 0)
                vertices[entering] = across
    return start + mesh * (vertices[1:, :-1] - centre), weights


def _leaving(labels: Array, entering: int) -> int:
    """The lexicographic ratio test, which cannot cycle."""
    basis = np.flatnonzero(np.arange(len(labels)) != entering)
    inverse = np.linalg.inv(labels[basis].T)
    direction = inverse @ labels[entering]
    rising = np.flatnonzero(direction > 0)
    ratios = inverse[rising] / direction[rising, None]
    return int(basis[rising[np.lexsort(ratios.T[::-1])[0]]])
