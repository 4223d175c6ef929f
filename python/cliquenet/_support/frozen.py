"""Containers that stay read-only, through pickling too."""

from typing import Any, NoReturn, TypeVar, cast

import numpy as np

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")
_Array = TypeVar("_Array", bound=np.ndarray[Any, Any])


class FrozenDict(dict[_Key, _Value]):
    """A dict, so that `json` and pandas take it, that refuses every change."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("this mapping is read-only; dict(...) makes a copy that can be changed")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


def read_only(array: _Array) -> _Array:
    """A copy that cannot be made writeable again."""
    if array.dtype.hasobject:  # It has no bytes. A view of a locked copy stays locked.
        copy = array.copy()
        copy.setflags(write=False)
        return copy.view()
    return cast(_Array, np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape))
