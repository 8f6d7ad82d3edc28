"""The one decorator that compiles kernels."""

import mmap
from collections.abc import Callable
from functools import cache
from pickle import UnpicklingError
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from llvmlite import ir
from numba.core.caching import FunctionCache
from numba.extending import intrinsic, typeof_impl
from numba.types import unliteral
from numpy.typing import DTypeLike, NDArray

from game.kernel_cache import cache_folder

# One element of a numpy structured array. Kernels read its fields as attributes, and pass it on
# as a single pointer. They never return one: numba would copy it.
Record: TypeAlias = Any
# An array of one large record. Kernels that Python calls often take this: for a bare record, numpy
# first describes every field, which takes 30 µs for a recipe.
Packed: TypeAlias = Any

# In a kernel, `int` keeps the type of an array's element, and unsigned sums do not mix with others.
signed = cast(Callable[[Any], int], np.int64)

Function = TypeVar("Function", bound=Callable[..., Any])

# Every kernel that has been defined, so that a progress bar can count the compiled ones.
KERNELS: list[Any] = []


class PackedArray(np.ndarray):
    """Holds one large record, whose type numba then works out once, and not for each kernel."""


@typeof_impl.register(PackedArray)  # type: ignore[untyped-decorator]
def _type_of_packed(packed: PackedArray, _: object) -> Any:
    return _type_of_one(packed.dtype)


@cache
def _type_of_one(record: np.dtype) -> Any:
    return numba.typeof(np.empty(1, record))


class _KernelCache(FunctionCache):
    """numba's disk cache, kept in our folder, where a damaged file counts as a miss."""

    def __init__(self, function: Callable[..., Any]) -> None:
        # Set only for this moment: a program that imports us keeps its own cache folder.
        users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = users_folder

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        try:
            # The public method first imports all of numba's library, which only compiling needs.
            return self._load_overload(signature, target_context)
        except (EOFError, UnpicklingError):
            self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # Two processes could otherwise give the same file name to different code.
        cache_folder().mkdir(parents=True, exist_ok=True)
        with FileLock(cache_folder() / "writing.lock"):
            super().save_overload(signature, compiled)


def kernel(function: Function) -> Function:
    """Compiles on first call. A kernel releases the GIL and cannot allocate.

    Without numba's runtime there are no reference counts for threads to fight over. There is no
    fastmath, so that a seed gives the same world on every machine.
    """
    jit = numba.njit(nogil=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True)
    dispatcher = jit(function)
    dispatcher._cache = _KernelCache(function)
    # Or numba would compile it again for each constant that another kernel hands it.
    typed = dispatcher.get_call_template
    dispatcher.get_call_template = lambda kinds, named: typed(list(map(unliteral, kinds)), named)
    KERNELS.append(dispatcher)
    return cast(Function, dispatcher)


@intrinsic  # type: ignore[untyped-decorator]
def _call_c(_: object, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        passed = [builder.extract_value(values[1], index) for index in range(len(arguments))]
        function = ir.FunctionType(ir.VoidType(), [value.type for value in passed])
        builder.call(builder.inttoptr(values[0], function.as_pointer()), passed)
        return context.get_dummy_value()

    return numba.void(address, arguments), generate


# In a kernel, calls the C function at an address. The arguments must have exactly its types.
call_c = cast(Callable[[int, tuple[Any, ...]], None], _call_c)


def spare_room(length: int, kind: DTypeLike) -> NDArray[Any]:
    """An array for a kernel's worst case, of which only the pages that get used take memory.

    numpy would back so large an array with huge pages, or with memory that was in use before.
    """
    return np.frombuffer(mmap.mmap(-1, length * np.dtype(kind).itemsize), kind)
