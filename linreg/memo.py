"""Remembering results for as long as the value that they came from is alive."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

Owner = TypeVar("Owner")
Result = TypeVar("Result")
Rest = ParamSpec("Rest")

_KEPT = 8


def remembered(
    function: Callable[Concatenate[Owner, Rest], Result],
) -> Callable[Concatenate[Owner, Rest], Result]:
    """Keep the last few results for each first argument, a frozen value compared by identity.

    No data is hashed, so no input can be mistaken for another. A result must not refer to the
    first argument, or neither would ever be freed.
    """
    memory: WeakKeyDictionary[Owner, dict[Hashable, Result]] = WeakKeyDictionary()

    @wraps(function)
    def recall(owner: Owner, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        results, key = memory.get(owner, {}), (args, tuple(kwargs.items()))
        if key not in results:
            # A new dict each time, because visitors' threads share the bundled data.
            newest = list(results.items())[1 - _KEPT :]
            results = memory[owner] = dict([*newest, (key, function(owner, *args, **kwargs))])
        return results[key]

    return recall
