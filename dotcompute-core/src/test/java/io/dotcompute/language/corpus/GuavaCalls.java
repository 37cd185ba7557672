package io.dotcompute.language.corpus;

import static io.dotcompute.language.corpus.Entry.real;
import static io.dotcompute.language.corpus.Entry.whole;
import static io.dotcompute.language.corpus.Sample.bit;

import com.google.common.base.Preconditions;
import com.google.common.collect.ComparisonChain;
import com.google.common.collect.Range;
import com.google.common.hash.Hashing;
import com.google.common.math.DoubleMath;
import com.google.common.math.IntMath;
import com.google.common.math.LinearTransformation;
import com.google.common.math.LongMath;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import com.google.common.math.StatsAccumulator;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import com.google.common.primitives.UnsignedInteger;
import com.google.common.primitives.UnsignedLongs;
import java.math.RoundingMode;
import java.util.List;

/** Guava. */
final class GuavaCalls {
    private GuavaCalls() {}

    static List<Entry> entries() {
        return List.of(
                whole("IntMath.sqrt", s -> IntMath.sqrt(s.a() >>> 1, RoundingMode.HALF_EVEN)),
                whole("IntMath.divide", s -> IntMath.divide(s.a(), s.n(), RoundingMode.HALF_UP)),
                whole("IntMath.checkedPow", s -> IntMath.checkedPow(s.a() % 20, s.n() % 9)),
                whole("LongMath.gcd", s -> LongMath.gcd(s.p() >>> 1, s.q() >>> 1)),
                whole("LongMath.isPrime", s -> bit(LongMath.isPrime(Math.abs(s.q()) | 1))),
                whole("LongMath.log10", s -> LongMath.log10(Math.abs(s.q()), RoundingMode.CEILING)),
                whole("LongMath.saturatedMultiply", s -> LongMath.saturatedMultiply(s.q(), s.a())),
                whole("DoubleMath.roundToLong", s -> DoubleMath.roundToLong(s.x() * 1000, RoundingMode.HALF_EVEN)),
                whole("DoubleMath.fuzzyCompare", s -> DoubleMath.fuzzyCompare(s.x(), s.y(), 2)),
                real("Stats.meanOf", s -> Stats.meanOf(s.reals())),
                real("StatsAccumulator", s -> {
                    StatsAccumulator stats = new StatsAccumulator();
                    stats.addAll(s.ints());
                    return stats.sampleVariance();
                }),
                real("Quantiles.median", s -> Quantiles.median().compute(s.reals())),
                real(
                        "LinearTransformation",
                        s -> LinearTransformation.mapping(s.x(), s.y())
                                .and(s.z(), s.u())
                                .transform(s.v())),
                whole("Ints.saturatedCast", s -> Ints.saturatedCast(s.q())),
                whole("Longs.toByteArray", s -> Longs.toByteArray(s.p())[s.n() & 7]),
                real("Doubles.constrainToRange", s -> Doubles.constrainToRange(s.x(), s.y() - 5, s.z() + 5)),
                whole("UnsignedLongs.remainder", s -> UnsignedLongs.remainder(s.p(), s.q())),
                whole(
                        "UnsignedInteger",
                        s -> UnsignedInteger.fromIntBits(s.a())
                                .dividedBy(UnsignedInteger.valueOf(s.n()))
                                .longValue()),
                whole(
                        "Hashing.murmur3_32_fixed",
                        s -> Hashing.murmur3_32_fixed().hashLong(s.p()).asInt()),
                whole(
                        "Hashing.murmur3_128",
                        s -> Hashing.murmur3_128().hashBytes(s.bytes()).asLong()),
                whole(
                        "Hashing.farmHashFingerprint64",
                        s -> Hashing.farmHashFingerprint64()
                                .hashBytes(s.bytes())
                                .asLong()),
                whole("Hashing.consistentHash", s -> Hashing.consistentHash(s.p(), s.n())),
                whole("Range", s -> bit(Range.closedOpen(-5.0, 4 + s.y()).contains(s.x()))),
                whole(
                        "ComparisonChain",
                        s -> ComparisonChain.start()
                                .compare(s.a() & 1, s.b() & 1)
                                .compare(s.x(), s.y())
                                .result()),
                whole("Preconditions.checkElementIndex", s -> Preconditions.checkElementIndex(s.n(), 35)));
    }
}
