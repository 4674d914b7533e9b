"""The type of numpy's arrays. A plain query never loads this, since it loads numpy."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
