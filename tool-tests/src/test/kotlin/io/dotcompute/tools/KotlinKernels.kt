package io.dotcompute.tools

import io.dotcompute.kernel.ItemKernel
import kotlin.math.*

fun twice(x: IntArray, i: Int) = x[i] * 2

fun scaled(value: Int, by: Int = 3, plus: Int = by + 1) = value * by + plus

fun Int.squared() = this * this

fun applyTwice(value: Int, f: (Int) -> Int) = f(f(value))

fun total(vararg values: Int) = values.sum()

tailrec fun gcd(a: Int, b: Int): Int = if (b == 0) a else gcd(b, a % b)

fun abscissa(point: Point) = point.x

fun pointOrNull(i: Int) = if (i % 3 == 0) null else Point(i, -i)

data class Point(val x: Int, val y: Int = 7) {
    operator fun plus(other: Point) = Point(x + other.x, y + other.y)

    companion object {
        const val SCALE = 10
        val ORIGIN = Point(1, 2)

        fun diagonal(n: Int) = Point(n * SCALE, n)
    }
}

data class Segment(val from: Point, val to: Point, val weight: Double)

enum class Suit(val rank: Int) { CLUBS(4), HEARTS(9), SPADES(2) }

sealed class Shape {
    data class Square(val side: Int) : Shape()

    class Box(val width: Int, val height: Int) : Shape()

    data object Empty : Shape()
}

@JvmInline
value class Meters(val value: Int) : Comparable<Meters> {
    init {
        require(value >= 0) { "negative length $value" }
    }

    operator fun plus(other: Meters) = Meters(value + other.value)

    override fun compareTo(other: Meters) = value.compareTo(other.value)
}

object Rates {
    val table = intArrayOf(3, 1, 4, 1, 5)
    var bonus = 6

    fun of(i: Int) = table[i % table.size] + bonus
}

class Late {
    lateinit var data: IntArray

    fun isReady() = ::data.isInitialized
}

class Settings(val factor: Int, val limit: Int?) {
    val offset by lazy { factor * 100 }
}

interface Priced {
    fun price(): Int

    fun withTax() = price() * 6 / 5
}

class Item(private val cents: Int) : Priced {
    override fun price() = cents
}

class Wrapped(item: Priced) : Priced by item

/** Each method makes a kernel that reads [x] and writes [y]. Those whose names start with "throws" fail in one item. */
class KotlinKernels(private val x: IntArray, private val y: LongArray) {
    private inline fun each(crossinline body: (Int) -> Number) = ItemKernel { i -> y[i] = body(i).toLong() }

    fun parameterCheck() = ItemKernel { i -> y[i] = twice(x, i).toLong() }

    fun boundReference() = ItemKernel(::store)

    fun store(i: Int) {
        y[i] = x[i] + 1L
    }

    fun safeCallAndElvis() = each { pointOrNull(it)?.y ?: x[it] }

    fun nullableNumbers() = each { i -> x[i].takeIf { it > 0 }?.let { it * 2 } ?: -1 }

    fun capturedNulls(): ItemKernel {
        val absent = Settings(1, null)
        val present = Settings(2, 40)
        return each { (absent.limit ?: it) + present.limit!! }
    }

    fun notNullAssertion() = each { pointOrNull(3 * it + 1)!!.x }

    fun throwsForNotNullAssertion() = each { pointOrNull(if (it == 5) 0 else 1)!!.x }

    fun casts() = each {
        val value: Any? = if (it % 2 == 0) Point(it) else if (it % 3 == 0) null else it
        ((value as? Point)?.y ?: 0) + (if (value is Int) value else -1)
    }

    fun throwsForCastOfNull() = each {
        val value: Any? = if (it == 5) null else Point(it)
        (value as Point).x
    }

    fun lateinitProperty(): ItemKernel {
        val late = Late().apply { data = x }
        val unset = Late()
        return each { late.data[it] + if (unset.isReady()) unset.data[it] else 1 }
    }

    fun throwsForLateinit(): ItemKernel {
        val unset = Late()
        return each { if (it == 5) unset.data[0] else it }
    }

    fun ranges() = each { i ->
        var sum = 0L
        for (k in 0 until i) sum = sum * 3 + k
        for (k in 1..i step 3) sum = sum * 5 + k
        for (k in i downTo -4 step 2) sum = sum * 7 + k
        for (k in 0L..<40L step i + 1L) sum += k
        for (k in x.indices.reversed()) sum = sum * 3 + x[k]
        for (c in 'a'..'e') sum += c.code
        for ((k, value) in x.withIndex()) sum += k * value
        repeat(i) { sum += it }
        if (x[i] in -20..20) sum else -sum
    }

    fun rangeObjects() = each { i ->
        val range = (i..40 step 3).reversed()
        var sum = 0
        for (k in range) sum = sum * 3 + k
        sum + (0..i).sumOf { it * it } + (1..i).fold(1) { a, b -> a * 3 + b } + x[i].coerceIn(-5..5)
    }

    fun throwsForZeroStep() = each { i ->
        var sum = 0
        for (k in 0..9 step abs(i - 5)) sum += k
        sum
    }

    fun dataClasses() = each {
        var point = Point(it)
        for (k in 0..it) point = point.copy(y = point.y + k) + Point.ORIGIN
        val (a, b) = point
        a * 1000 + b
    }

    fun dataClassEquality() = each {
        val segment = Segment(Point(it), Point.diagonal(x[it]), it / 3.0)
        segment.hashCode() + if (segment == segment.copy(from = Point(it and 6))) 1 else 0
    }

    fun pairs() = each {
        val (a, b) = if (x[it] > 0) it to x[it] else x[it] to it
        val (c, _, d) = Triple(a, 0.5, b.toLong())
        c * 100 + d
    }

    fun whenOnEnum() = each {
        when (val suit = Suit.values()[it % 3]) {
            Suit.SPADES -> suit.rank
            Suit.CLUBS -> x[it]
            Suit.HEARTS -> suit.ordinal
        }
    }

    fun enumEntries() = each {
        var sum = Suit.entries[it % Suit.entries.size].rank
        for (suit in Suit.entries) sum = sum * 10 + suit.rank
        sum
    }

    fun whenOnSealedClass() = each {
        val shape = when (it % 3) {
            0 -> Shape.Square(x[it])
            1 -> Shape.Box(it, 2)
            else -> Shape.Empty
        }
        when (shape) {
            Shape.Empty -> -1
            is Shape.Square -> shape.side.squared()
            is Shape.Box -> shape.width * shape.height
        }
    }

    fun throwsForRequire() = each {
        require(it != 5) { "item $it has ${x[it]} at ${Point(it)}" }
        it
    }

    fun throwsForCheck() = each {
        check(it != 5)
        checkNotNull(pointOrNull(1)) { "no point" }.x
    }

    fun throwsForError() = each { if (it == 5) error("bad ${Suit.HEARTS} $it") else it }

    fun throwsForTodo() = each { if (it == 5) TODO("later") else it }

    fun tryAsExpression() = each {
        val quotient = try {
            100 / (it % 4)
        } catch (e: ArithmeticException) {
            -1
        }
        val asserted = try {
            pointOrNull(it)!!.x
        } catch (e: NullPointerException) {
            -2
        }
        quotient * 100 + asserted
    }

    fun results() = each { runCatching { 100 / (it % 4) }.getOrDefault(-1) }

    fun defaultArguments() = each { scaled(it) + scaled(x[it], plus = 9) + total(it, 2, x[it]) + gcd(it, 12) }

    fun objectsAndCompanions() = each { Rates.of(it) + Point.diagonal(it).x + Point.ORIGIN.y }

    fun valueClasses() = each {
        val boxed: Meters? = if (it % 2 == 0) Meters(it) else null
        (maxOf(Meters(it) + Meters(2), Meters(9)) + (boxed ?: Meters(1))).value
    }

    fun throwsInValueClass() = each { Meters(if (it == 5) -it else it).value }

    fun unsignedNumbers() = each {
        val u = x[it].toUInt()
        (u / 7u + u % 5u + (u shr 3)).toLong() + (u.toULong() * 0xFFFF_FFFF_FFuL / 3uL).toLong() + if (u > 9u) 1 else 0
    }

    fun capturedVariable(): ItemKernel {
        var factor = 1
        var table = IntArray(0)
        val kernel = each { table[it] * factor }
        factor = 3
        table = x
        return kernel
    }

    fun functionValues() = each { i ->
        var calls = 0
        fun local(n: Int) = n + calls++
        val f: (Int) -> Int = if (i % 2 == 0) Int::squared else { n -> local(n) + x[i] }
        applyTwice(i, f) + calls
    }

    fun capturedFunctionValue(): ItemKernel {
        val f: (Int) -> Int = @JvmSerializableLambda { it * x[0] }
        return each { applyTwice(it, f) }
    }

    fun inlineArrayFunctions() = each { i ->
        var sum = x.sumOf { it.toLong() * i } + x.fold(i) { a, b -> a * 31 + b } + x.count { it > i }
        x.forEach { sum += it xor i }
        x.forEachIndexed { k, value -> sum += k * value }
        sum + x.maxOf { it % (i + 1) } + x.indexOfFirst { it > i } + if (x.any { it == i }) 1 else 0
    }

    fun libraryArrayFunctions() = each { x.sum() + x.max() - x.min() + x.indexOf(it) + x.last() + x.average() }

    fun localArrays() = each { i ->
        val squares = IntArray(6) { (it - i).squared() }
        val copy = squares.copyOf()
        copy.sort()
        squares.fill(1, 0, 2)
        val points = Array(3) { Point(it, i) }
        copy[1] + squares.sum() + points[i % 3].x + (x.getOrNull(i + 9) ?: 0)
    }

    fun mathFunctions() = each {
        val v = x[it] / 7.0
        sqrt(abs(v)).toRawBits() + v.roundToInt() + v.roundToLong() + floor(v).toLong() + round(v).toLong() +
            truncate(v).toLong() + sign(v).toLong() + x[it].sign + x[it].mod(7) + x[it].floorDiv(3) +
            max(v.toFloat(), 1f).toBits() + v.coerceIn(-2.0, 2.0).toLong() + x[it].countOneBits() +
            (hypot(3.0 * it, 4.0 * it) + 2.0.pow(it) + log2(1024.0) + exp(0.0) + sin(PI / 2)).roundToInt()
    }

    fun throwsForRoundingNaN() = each { (if (it == 5) Double.NaN else 1.5).roundToInt() }

    fun delegation() = each { Wrapped(Item(x[it])).withTax() }

    fun lambdaWithHandler() = ItemKernel { i ->
        try {
            y[i] = Late().data[i].toLong()
        } catch (e: UninitializedPropertyAccessException) {
            y[i] = -1
        }
    }

    fun objectExpression() = object : ItemKernel {
        override fun run(i: Int) {
            y[i % 3] += x[i].toLong()
        }
    }

    fun scopeFunctions() = each { i -> with(Point(i)) { x + y }.also { y[i] = 1 }.run { this * 2 } }

    fun lazyProperty(): ItemKernel {
        val settings = Settings(3, null)
        check(settings.offset == 300)
        return each { settings.offset + it }
    }
}
