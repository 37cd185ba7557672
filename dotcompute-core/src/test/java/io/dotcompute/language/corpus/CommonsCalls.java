package io.dotcompute.language.corpus;

import static io.dotcompute.language.corpus.Entry.near;
import static io.dotcompute.language.corpus.Entry.real;
import static io.dotcompute.language.corpus.Entry.whole;
import static io.dotcompute.language.corpus.Sample.bit;

import java.util.List;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.MurmurHash2;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.codec.digest.PureJavaCrc32;
import org.apache.commons.codec.digest.PureJavaCrc32C;
import org.apache.commons.codec.digest.XXHash32;
import org.apache.commons.geometry.euclidean.threed.AffineTransformMatrix3D;
import org.apache.commons.geometry.euclidean.threed.Planes;
import org.apache.commons.geometry.euclidean.threed.SphericalCoordinates;
import org.apache.commons.geometry.euclidean.threed.Vector3D;
import org.apache.commons.geometry.euclidean.threed.rotation.QuaternionRotation;
import org.apache.commons.geometry.euclidean.twod.Lines;
import org.apache.commons.geometry.euclidean.twod.Vector2D;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.BitField;
import org.apache.commons.lang3.CharUtils;
import org.apache.commons.lang3.Range;
import org.apache.commons.lang3.builder.HashCodeBuilder;
import org.apache.commons.lang3.math.IEEE754rUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.commons.numbers.combinatorics.BinomialCoefficient;
import org.apache.commons.numbers.combinatorics.Factorial;
import org.apache.commons.numbers.complex.Complex;
import org.apache.commons.numbers.core.ArithmeticUtils;
import org.apache.commons.numbers.core.DD;
import org.apache.commons.numbers.core.Norm;
import org.apache.commons.numbers.core.Precision;
import org.apache.commons.numbers.core.Sum;
import org.apache.commons.numbers.fraction.Fraction;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErf;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.apache.commons.rng.core.source32.PcgXshRr32;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** The smaller libraries of Apache Commons. */
final class CommonsCalls {
    private CommonsCalls() {}

    static List<Entry> numbers() {
        return List.of(
                near("Erfc", s -> Erfc.value(s.x() / 3)),
                near("InverseErf", s -> InverseErf.value(s.x() / 10)),
                near("LogGamma", s -> LogGamma.value(s.x() + 10)),
                near("Digamma", s -> Digamma.value(s.x() + 10)),
                near("RegularizedGamma.P", s -> RegularizedGamma.P.value(s.n() + 0.5, s.x() + 10)),
                real(
                        "Sum",
                        s -> Sum.of(s.x()).addProduct(s.y(), s.z()).add(s.u()).getAsDouble()),
                real("Norm.EUCLIDEAN", s -> Norm.EUCLIDEAN.of(s.x(), s.y(), s.z())),
                real(
                        "DD",
                        s -> DD.of(s.x())
                                .multiply(DD.of(s.u()).sqrt())
                                .add(s.z())
                                .lo()),
                whole("ArithmeticUtils.lcm", s -> ArithmeticUtils.lcm((long) s.a(), s.b())),
                near("Complex.exp", s -> Complex.ofCartesian(s.x(), s.y()).exp().getReal()),
                real(
                        "Complex.sqrt",
                        s -> Complex.ofCartesian(s.x(), s.y()).sqrt().getImaginary()),
                whole(
                        "Fraction",
                        s -> Fraction.of(s.a() % 1000, s.n())
                                .multiply(Fraction.of(s.b() % 1000, 12))
                                .getDenominator()),
                whole("Factorial", s -> Factorial.value(s.n() * 2 / 3)),
                whole("BinomialCoefficient", s -> BinomialCoefficient.value(s.n() + 25, s.a() & 31)));
    }

    static List<Entry> geometry() {
        Precision.DoubleEquivalence precision = Precision.doubleEquivalenceOfEpsilon(1e-9);
        return List.of(
                real(
                        "Vector3D",
                        s -> Vector3D.of(s.x(), s.y(), s.z())
                                .cross(Vector3D.of(1, s.u(), s.v()))
                                .normalize()
                                .getY()),
                near("Vector2D.angle", s -> Vector2D.of(s.x(), s.y()).angle(Vector2D.of(s.z(), 1))),
                real(
                        "AffineTransformMatrix3D",
                        s -> AffineTransformMatrix3D.createScale(s.x())
                                .translate(1, s.y(), 2)
                                .inverse()
                                .apply(Vector3D.of(s.z(), s.u(), s.v()))
                                .getY()),
                near(
                        "QuaternionRotation",
                        s -> QuaternionRotation.fromAxisAngle(Vector3D.of(1, s.u(), s.v()), s.x())
                                .apply(Vector3D.of(s.y(), s.z(), 1))
                                .getX()),
                near(
                        "SphericalCoordinates",
                        s -> SphericalCoordinates.fromCartesian(s.x(), s.y(), s.z())
                                .getAzimuth()),
                near(
                        "Line.distance",
                        s -> Lines.fromPoints(Vector2D.ZERO, Vector2D.of(s.x(), s.y()), precision)
                                .distance(Vector2D.of(s.z(), s.u()))),
                real(
                        "Plane.offset",
                        s -> Planes.fromNormal(Vector3D.of(s.x(), s.y(), s.z()), precision)
                                .offset(Vector3D.of(1, s.u(), s.v()))));
    }

    static List<Entry> rng() {
        return List.of(
                whole("SplitMix64", s -> new SplitMix64(s.p()).nextLong()),
                real("XoRoShiRo128PlusPlus", s -> new XoRoShiRo128PlusPlus(s.p(), s.q()).nextDouble()),
                whole("PcgXshRr32", s -> new PcgXshRr32(new long[] {s.p(), s.q()}).nextInt(s.n())),
                near(
                        "ZigguratSampler.NormalizedGaussian",
                        s -> ZigguratSampler.NormalizedGaussian.of(new SplitMix64(s.p()))
                                .sample()),
                whole(
                        "PoissonSampler",
                        s -> PoissonSampler.of(new SplitMix64(s.p()), 1 + 2 * s.n())
                                .sample()));
    }

    static List<Entry> codec() {
        return List.of(
                whole("MurmurHash3.hash32", s -> MurmurHash3.hash32(s.p(), s.q())),
                whole("MurmurHash3.hash32x86", s -> MurmurHash3.hash32x86(s.bytes())),
                whole("MurmurHash3.hash128x64", s -> MurmurHash3.hash128x64(s.bytes())[1]),
                whole("MurmurHash2.hash64", s -> MurmurHash2.hash64(s.bytes(), s.n())),
                whole("XXHash32", s -> {
                    XXHash32 hash = new XXHash32(s.a());
                    hash.update(s.bytes(), 0, s.n());
                    return hash.getValue();
                }),
                whole("PureJavaCrc32", s -> {
                    PureJavaCrc32 crc = new PureJavaCrc32();
                    crc.update(s.bytes(), 0, s.n());
                    return crc.getValue();
                }),
                whole("PureJavaCrc32C", s -> {
                    PureJavaCrc32C crc = new PureJavaCrc32C();
                    crc.update(s.bytes(), 0, s.n());
                    return crc.getValue();
                }),
                whole("Hex.encodeHex", s -> Hex.encodeHex(s.bytes())[s.n()]),
                whole("DigestUtils.sha256", s -> DigestUtils.sha256(s.bytes())[0])
                        .refused("MessageDigest.getInstance"));
    }

    static List<Entry> lang() {
        return List.of(
                real("NumberUtils.max", s -> NumberUtils.max(s.reals())),
                real("IEEE754rUtils.min", s -> IEEE754rUtils.min(s.reals())),
                whole("ArrayUtils.indexOf", s -> ArrayUtils.indexOf(s.ints(), s.n())),
                whole("ArrayUtils.reverse", s -> {
                    int[] ints = s.ints();
                    ArrayUtils.reverse(ints);
                    return ints[s.n() / 3];
                }),
                whole("ArrayUtils.subarray", s -> ArrayUtils.subarray(s.ints(), 2, s.a() & 31).length),
                whole("BitField", s -> new BitField(0xFF0).setValue(s.a(), s.n())),
                whole("CharUtils.isAsciiAlphanumeric", s -> bit(CharUtils.isAsciiAlphanumeric((char) (s.a() & 127)))),
                whole(
                                "HashCodeBuilder",
                                s -> new HashCodeBuilder()
                                        .append(s.p())
                                        .append(s.x())
                                        .append(s.ints())
                                        .toHashCode())
                        .refused("SystemProperties"),
                whole("Range", s -> Range.of(s.a(), s.b()).fit(s.n())),
                whole("Pair", s -> Pair.of(s.a(), s.p()).hashCode()));
    }
}
