"""Results as JSON that any parser takes."""

import json
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np


def to_json(value: object) -> str:
    """NaN and the infinities, which JSON lacks, become null."""
    return (
        json.dumps(_plain(value, lambda x: not math.isfinite(x)), indent=2, allow_nan=False) + "\n"
    )


def to_line(value: object) -> str:
    """For cliquenet itself to read, so the infinities stay."""
    return json.dumps(_plain(value, math.isnan))


def from_line(line: str) -> Any:
    """Lists come back as tuples, so that they can be labels again."""
    return _tupled(json.loads(line))


def _tupled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tupled(item) for key, item in value.items()}
    return tuple(map(_tupled, value)) if isinstance(value, list) else value


def _plain(value: object, is_null: Callable[[float], bool]) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item, is_null) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item, is_null) for item in value]
    if isinstance(value, float) and is_null(value):
        return None
    return value if isinstance(value, str | int | float | None) else repr(value)
