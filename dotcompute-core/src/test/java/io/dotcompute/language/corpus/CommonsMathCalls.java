package io.dotcompute.language.corpus;

import static io.dotcompute.language.corpus.Entry.real;
import static io.dotcompute.language.corpus.Entry.whole;
import static io.dotcompute.language.corpus.Sample.bit;

import java.util.List;
import org.apache.commons.math3.analysis.integration.SimpsonIntegrator;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunction;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.complex.Complex;
import org.apache.commons.math3.complex.Quaternion;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.fraction.Fraction;
import org.apache.commons.math3.geometry.euclidean.threed.Rotation;
import org.apache.commons.math3.geometry.euclidean.threed.RotationConvention;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.primes.Primes;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.apache.commons.math3.util.FastMath;
import org.apache.commons.math3.util.MathArrays;
import org.apache.commons.math3.util.MathUtils;
import org.apache.commons.math3.util.Precision;

/** Apache Commons Math 3. */
final class CommonsMathCalls {
    private CommonsMathCalls() {}

    static List<Entry> entries() {
        NormalDistribution normal = new NormalDistribution(1, 3);
        return List.of(
                real("FastMath.exp", s -> FastMath.exp(s.x())),
                real("FastMath.log", s -> FastMath.log(s.x())),
                real("FastMath.sin", s -> FastMath.sin(s.x())),
                real("FastMath.pow", s -> FastMath.pow(s.u(), s.x())),
                real("Gamma.logGamma", s -> Gamma.logGamma(s.x() + 10)),
                real("Erf.erf", s -> Erf.erf(s.x() / 3)),
                real("Beta.regularizedBeta", s -> Beta.regularizedBeta(s.u(), 1 + s.n(), 2.5)),
                real("NormalDistribution.cumulativeProbability", s -> normal.cumulativeProbability(s.x())),
                real(
                        "NormalDistribution.inverseCumulativeProbability",
                        s -> normal.inverseCumulativeProbability(s.u())),
                whole("ArithmeticUtils.gcd", s -> ArithmeticUtils.gcd(s.a(), s.b())),
                whole(
                        "CombinatoricsUtils.binomialCoefficient",
                        s -> CombinatoricsUtils.binomialCoefficient(s.n() + 25, s.a() & 31)),
                whole("Primes.isPrime", s -> bit(Primes.isPrime(s.a() | 1))).refused("BigInteger"),
                whole("Precision.equals", s -> bit(Precision.equals(s.x(), s.x() * s.u() / s.u(), 1))),
                real("Precision.round", s -> Precision.round(s.x(), 2)).refused("BigDecimal"),
                real("MathUtils.normalizeAngle", s -> MathUtils.normalizeAngle(s.x(), 0)),
                real("MathArrays.linearCombination", s -> MathArrays.linearCombination(s.reals(), s.weights())),
                real("StatUtils.variance", s -> StatUtils.variance(s.reals())),
                real("StatUtils.percentile", s -> StatUtils.percentile(s.reals(), 100 * s.v())),
                real("SimpleRegression", s -> {
                    SimpleRegression line = new SimpleRegression();
                    for (int k = 0; k < s.n(); k++) {
                        line.addData(k, s.x() * k + s.y() * (k & 3));
                    }
                    return line.getSlope();
                }),
                real(
                        "Complex",
                        s -> new Complex(s.x(), s.y())
                                .multiply(new Complex(s.z(), s.u()))
                                .divide(new Complex(s.v(), 1))
                                .abs()),
                real(
                        "Quaternion",
                        s -> new Quaternion(s.x(), s.y(), s.z(), s.u())
                                .normalize()
                                .multiply(Quaternion.J)
                                .getQ1()),
                whole(
                                "Fraction",
                                s -> new Fraction(s.a() % 1000, s.n())
                                        .add(new Fraction(s.b() % 1000, 12))
                                        .getNumerator())
                        .refused("BigInteger"),
                real("PolynomialFunction", s -> new PolynomialFunction(s.reals()).value(s.v())),
                real("BrentSolver", s -> new BrentSolver().solve(100, t -> t * t * t - s.x(), -3, 3)),
                real("SimpsonIntegrator", s -> new SimpsonIntegrator().integrate(1000, t -> s.x() * t * t, 0, 1)),
                real(
                        "Vector3D.angle",
                        s -> Vector3D.angle(new Vector3D(s.x(), s.y(), s.z()), new Vector3D(1, s.u(), s.v()))),
                real(
                        "Rotation",
                        s -> new Rotation(Vector3D.PLUS_K, s.x(), RotationConvention.VECTOR_OPERATOR)
                                .applyTo(new Vector3D(s.y(), s.z(), 1))
                                .getX()),
                real(
                        "LUDecomposition",
                        s -> new LUDecomposition(new Array2DRowRealMatrix(
                                        new double[][] {{s.x(), s.y()}, {s.z(), s.u()}}))
                                .getDeterminant()));
    }
}
