"""The network's one costly operation, written for LLVM so that its sums stay in registers.

That is several times as fast as the same loop in Numba. Nothing is reordered or fused, so every
processor gets the same sums to the last bit.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_MOST_LANES = 64


@intrinsic
def _add_rows(_typing: Any, total: Any, matrix: Any, rows: Any, count: Any, scales: Any) -> Any:
    """``for row in rows[:count]: total += matrix[row] * scales[row]``; ``scales`` may be None.

    ``total`` is a field of a record, whose length is therefore known when this is compiled.
    """
    width = total.shape[0]
    vector = ir.VectorType(ir.FloatType(), min(width, _MOST_LANES))

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def data(number: int) -> Any:
            return context.make_array(signature.args[number])(context, builder, values[number]).data

        def vector_at(floats: Any, offset: Any) -> Any:
            return builder.bitcast(builder.gep(floats, [offset]), vector.as_pointer())

        def in_every_lane(number: Any) -> Any:
            first = builder.insert_element(vector(ir.Undefined), number, cgutils.int32_t(0))
            return builder.shuffle_vector(
                first, first, ir.VectorType(cgutils.int32_t, vector.count)(None)
            )

        index = cgutils.intp_t
        for lane in range(0, width, vector.count):
            result = vector_at(data(0), index(lane))
            running = cgutils.alloca_once(builder, vector)  # type: ignore[no-untyped-call]
            builder.store(builder.load(result, align=4), running)
            with cgutils.for_range(builder, values[3]) as loop:
                row = builder.sext(builder.load(builder.gep(data(2), [loop.index])), index)
                offset = builder.add(builder.mul(row, index(width)), index(lane))
                term = builder.load(vector_at(data(1), offset), align=4)
                if scales != types.none:
                    scale = builder.load(builder.gep(data(4), [row]))
                    term = builder.fmul(term, in_every_lane(scale))
                builder.store(builder.fadd(builder.load(running), term), running)
            builder.store(builder.load(running), result, align=4)

    return types.void(total, matrix, rows, types.intp, scales), generate


add_rows: Any = _add_rows
"""Its callers leave the first argument out."""
