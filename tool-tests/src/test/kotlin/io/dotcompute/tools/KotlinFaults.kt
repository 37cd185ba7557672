package io.dotcompute.tools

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
        var sum = 0
        return ItemKernel { i -> sum += y[i] }
    }

    fun list() = ItemKernel { i -> y[i] = y.map { it + 1 }[0] }
}
