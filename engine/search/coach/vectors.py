"""The network's costly operations, written for LLVM so that their sums stay in registers.

That is several times as fast as the same loops in Numba. Floats are neither reordered nor fused,
so every processor gets the same sums to the last bit.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_REGISTER_BITS = 2048
"""Eight of AVX2's registers."""
_INDEX, _I16, _I32 = cgutils.intp_t, ir.IntType(16), ir.IntType(32)


def _data(context: Any, builder: Any, signature: Any, values: Any, number: int) -> Any:
    """The address of an argument that is an array."""
    return context.make_array(signature.args[number])(context, builder, values[number]).data


def _at(builder: Any, numbers: Any, offset: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(numbers, [offset]), kind.as_pointer())


def _in_every_lane(builder: Any, number: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(number.type, count)(ir.Undefined), number, _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, count)(None))


@intrinsic
def _add_rows(_typing: Any, total: Any, matrix: Any, rows: Any, count: Any, scales: Any) -> Any:
    """``for row in rows[:count]: total += matrix[row] * scales[row]``; ``scales`` may be None.

    ``total`` is a field of a record, whose length is therefore known when this is compiled.
    """
    width = total.shape[0]
    lanes = min(width, _REGISTER_BITS // total.dtype.bitwidth)
    assert width % lanes == 0

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        call = (context, builder, signature, values)
        vector = ir.VectorType(context.get_value_type(total.dtype), lanes)
        add = builder.fadd if total.dtype == types.float32 else builder.add
        for lane in range(0, width, lanes):
            result = _at(builder, _data(*call, 0), _INDEX(lane), vector)
            running = cgutils.alloca_once(builder, vector)  # type: ignore[no-untyped-call]
            builder.store(builder.load(result, align=2), running)
            with cgutils.for_range(builder, values[3]) as loop:
                row = builder.sext(builder.load(builder.gep(_data(*call, 2), [loop.index])), _INDEX)
                offset = builder.add(builder.mul(row, _INDEX(width)), _INDEX(lane))
                term = builder.load(_at(builder, _data(*call, 1), offset, vector), align=2)
                if scales != types.none:
                    scale = builder.load(builder.gep(_data(*call, 4), [row]))
                    term = builder.fmul(term, _in_every_lane(builder, scale, lanes))
                builder.store(add(builder.load(running), term), running)
            builder.store(builder.load(running), result, align=2)

    return types.void(total, matrix, rows, types.intp, scales), generate


@intrinsic
def _add_products(_typing: Any, total: Any, inputs: Any, weights: Any) -> Any:
    """``total += inputs @ matrix``, from 16-bit integers to 32.

    ``weights[n]`` has rows 2n and 2n + 1 of the matrix interleaved, so that one instruction
    multiplies both and adds them.
    """
    width = total.shape[0]
    sums, pairs = ir.VectorType(_I32, width), ir.VectorType(_I16, 2 * width)
    products = ir.VectorType(_I32, 2 * width)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        call = (context, builder, signature, values)
        result = _at(builder, _data(*call, 0), _INDEX(0), sums)
        running = cgutils.alloca_once(builder, sums)  # type: ignore[no-untyped-call]
        builder.store(builder.load(result, align=4), running)
        with cgutils.for_range(builder, _INDEX(inputs.shape[0] // 2)) as loop:
            first = builder.mul(loop.index, _INDEX(2))
            two = builder.load(_at(builder, _data(*call, 1), first, _I32), align=2)
            left = builder.bitcast(_in_every_lane(builder, two, width), pairs)
            row = _at(builder, _data(*call, 2), builder.mul(first, _INDEX(width)), pairs)
            right = builder.load(row, align=2)
            both = builder.mul(builder.sext(left, products), builder.sext(right, products))
            even, odd = (
                builder.shuffle_vector(both, both, sums(list(range(start, 2 * width, 2))))
                for start in (0, 1)
            )
            builder.store(builder.add(builder.load(running), builder.add(even, odd)), running)
        builder.store(builder.load(running), result, align=4)

    return types.void(total, inputs, weights), generate


@intrinsic
def _count_bits(_typing: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), generate


@intrinsic
def _lowest_bit(_typing: Any, _bits: Any) -> Any:
    """Its place, counted from 0."""

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.int64(types.int64), generate


# Their callers leave the first argument out.
add_rows: Any = _add_rows
add_products: Any = _add_products
count_bits: Any = _count_bits
lowest_bit: Any = _lowest_bit
