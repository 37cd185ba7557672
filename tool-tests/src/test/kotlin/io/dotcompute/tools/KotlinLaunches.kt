package io.dotcompute.tools

import io.dotcompute.ComputeRuntime
import io.dotcompute.kernel.ItemKernel2D
import io.dotcompute.kernel.Kernel
import io.dotcompute.kernel.WorkItem

/** Launches as a Kotlin program writes them. */
object KotlinLaunches {
    @JvmStatic
    @Kernel
    fun addIndex(y: IntArray) {
        val i = WorkItem.globalId(0)
        y[i] += i
    }

    fun trailingLambda(compute: ComputeRuntime, y: IntArray) = compute.forEach(y.size) { i -> y[i] = i }

    fun inInlineFunction(compute: ComputeRuntime, y: IntArray) = fill(compute, y) { it + 10 }

    fun objectInTwoDimensions(compute: ComputeRuntime, out: IntArray) = compute.forEach(2, 2, object : ItemKernel2D {
        override fun run(x: Int, y: Int) {
            out[2 * y + x] = 10 * y + x
        }
    })

    private inline fun fill(compute: ComputeRuntime, y: IntArray, crossinline value: (Int) -> Int) =
        compute.forEach(y.size) { i -> y[i] = value(i) }
}
