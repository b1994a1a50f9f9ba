"""Teaches Numba to pass an Rng into compiled code and out again.

Compiled code holds the Rng itself, and works on the generator inside it. Nothing is copied, so
Python goes on from wherever compiled code left off, even after an exception.
"""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import (
    NativeValue,
    box,
    make_attribute_wrapper,
    models,
    register_model,
    typeof_impl,
    unbox,
)

from .._random.rng import Rng
from ._table import RNG_OF_SYMBOL


class RngType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="fastcards.Rng")


@typeof_impl.register(Rng)
def _type_of_rng(rng: Rng, context: object) -> RngType:
    return RngType()


@register_model(RngType)
class _RngModel(models.StructModel):
    def __init__(self, manager: object, rng_type: RngType) -> None:
        members = [
            ("generator", types.uintp),
            ("rng", types.pyobject),
            ("meminfo", types.MemInfoPointer(types.voidptr)),  # keeps `rng` alive
        ]
        super().__init__(manager, rng_type, members)


make_attribute_wrapper(RngType, "generator", "_generator_address")


@unbox(RngType)
def _from_python(rng_type: RngType, rng: Any, call: Any) -> Any:
    builder = call.builder
    signature = ir.FunctionType(cgutils.voidptr_t, [call.pyapi.pyobj])
    rng_of = cgutils.get_or_insert_function(builder.module, signature, RNG_OF_SYMBOL)
    generator = builder.call(rng_of, [rng])

    native = cgutils.create_struct_proxy(rng_type)(call.context, builder)
    native.generator = builder.ptrtoint(generator, cgutils.intp_t)
    native.rng = rng
    with builder.if_then(cgutils.is_not_null(builder, generator)):
        native.meminfo = call.pyapi.nrt_meminfo_new_from_pyobject(generator, rng)
    return NativeValue(native._getvalue(), is_error=cgutils.is_null(builder, generator))


@box(RngType)
def _to_python(rng_type: RngType, value: Any, call: Any) -> Any:
    rng = cgutils.create_struct_proxy(rng_type)(call.context, call.builder, value=value).rng
    call.pyapi.incref(rng)
    call.context.nrt.decref(call.builder, rng_type, value)
    return rng
