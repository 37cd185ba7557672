package io.dotcompute.tools

import io.dotcompute.ComputeRuntime
import io.dotcompute.kernel.ItemKernel

/** Kernels that are refused. The tests name their lines. */
class KotlinFaults(private val y: IntArray) {
    private val offset by lazy { y.size }

    fun unreadLazyProperty() = ItemKernel { i -> y[i] = offset }

    fun plainFunctionValue(): ItemKernel {
        val f: (Int) -> Int = { it + 1 }
        return ItemKernel { i -> y[i] = f(i) }
    }

    fun writtenVariable(): ItemKernel {
        var latest = y
        return ItemKernel { latest = latest.copyOf() }
    }

    fun list() = ItemKernel { i -> y[i] = y.map { it + 1 }[0] }
}

/** This one runs, since the variable is a number. */
fun sumInVariable(compute: ComputeRuntime, count: Int): Long {
    var sum = 0L
    compute.forEach(count) { i -> sum += i }
    return sum
}
