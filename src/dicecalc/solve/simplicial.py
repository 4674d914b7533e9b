"""A zero of a function that may jump, by Merrill's simplicial restart algorithm (1972).

Space is cut into simplices (Kuhn's triangulation), in two layers. The lower one holds an easy
function, whose zero is the best point so far. Complementary pivoting follows that zero to the upper
layer, which holds the real function. Then it starts again, on a finer grid.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from dicecalc.core.arrays import Array

# The mesh is the length of the grid's step along each axis.
_COARSEST = 0.1
_FINEST = 6e-9
_FINER = 4  # how many times finer each grid is than the last
_FAR = 5  # steps along one axis, past which the mesh is too fine for that axis
_MOST_PIVOTS = 200
_MOST_RESTARTS = 80


def zero(function: Callable[[Array], Array], start: Array) -> tuple[Array, Array]:
    """Points that all but coincide, and the weights under which the function's mean there is 0.

    Far out, the function must point back in.
    """
    points = start[None]
    weights = np.ones(1)
    mesh = np.full(len(start), _COARSEST)
    for _ in range(_MOST_RESTARTS):
        ends, shares = _restart(function, start, mesh)
        if shares is None:
            # A finer grid can show that the zero is further off. Take longer steps that way.
            far = abs(ends[0] - start) > _FAR * mesh
            start = ends[0]
            mesh = np.where(far, np.minimum(mesh * _FINER, _COARSEST), mesh)
            continue
        points = ends
        weights = shares
        start = weights @ points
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
    # 1. Start from the simplex that holds the easy function's zero. Each vertex is one step on
    # from the one before, and its last coordinate is its layer.
    vertices = np.tri(size + 2, size + 1, -1)
    labels = np.ones((size + 2, size + 1))
    labels[:, 1:] = centre - vertices[:, :-1]
    last = size + 1
    entering = last
    weights = None
    with suppress(np.linalg.LinAlgError):
        for _ in range(_MOST_PIVOTS):
            # 2. Label the entering vertex with its layer's function.
            place = vertices[entering, :-1] - centre
            is_upper = vertices[entering, -1]
            labels[entering, 1:] = function(start + mesh * place) if is_upper else -place

            # 3. Find the vertex that leaves, and stop if all the others are in one layer.
            leaving = _leaving(labels, entering)
            if leaving == 0 and vertices[1, -1]:
                found = np.linalg.inv(labels[1:].T)[:, 0]
                weights = found if found.min() > -_FINEST else None
                break
            if leaving == last and not vertices[last - 1, -1]:
                break  # only rounding leads back down

            # 4. Pivot into the neighbouring simplex.
            entering = _pivot(vertices, labels, leaving)
    return start + mesh * (vertices[1:, :-1] - centre), weights


def _pivot(vertices: Array, labels: Array, leaving: int) -> int:
    """Reflects the leaving vertex between its two neighbours, and gives the new vertex's place."""
    last = len(vertices) - 1
    across = vertices[leaving - 1] + vertices[(leaving + 1) % len(vertices)] - vertices[leaving]
    entering = leaving
    if leaving in (0, last):  # it enters at the other end, and the rest move along
        entering = last - leaving
        shift = -1 if leaving == 0 else 1
        vertices[:] = np.roll(vertices, shift, 0)
        labels[:] = np.roll(labels, shift, 0)
    vertices[entering] = across
    return entering


def _leaving(labels: Array, entering: int) -> int:
    """The lexicographic ratio test, which cannot cycle."""
    basis = np.flatnonzero(np.arange(len(labels)) != entering)
    inverse = np.linalg.inv(labels[basis].T)
    direction = inverse @ labels[entering]
    rising = np.flatnonzero(direction > 0)
    ratios = inverse[rising] / direction[rising, None]
    return int(basis[rising[np.lexsort(ratios.T[::-1])[0]]])
