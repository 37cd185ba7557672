package io.dotcompute.language.corpus;

import static io.dotcompute.language.corpus.Entry.near;
import static io.dotcompute.language.corpus.Entry.real;
import static io.dotcompute.language.corpus.Entry.whole;
import static io.dotcompute.language.corpus.Sample.bit;
import static io.dotcompute.language.corpus.Sample.mix;

import java.util.List;
import org.ejml.data.Complex_F64;
import org.ejml.data.DMatrix3;
import org.ejml.data.DMatrix3x3;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.fixed.CommonOps_DDF3;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.NormOps_DDRM;
import org.ejml.ops.ComplexMath_F64;
import org.joml.FrustumIntersection;
import org.joml.Interpolationf;
import org.joml.Intersectionf;
import org.joml.Matrix3d;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.SimplexNoise;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** JOML and EJML. */
final class LinearAlgebraCalls {
    private LinearAlgebraCalls() {}

    static List<Entry> joml() {
        Matrix4f camera = new Matrix4f().perspective(1, 1.5f, 0.1f, 100).lookAt(0, 0, 12, 0, 0, 0, 0, 1, 0);
        FrustumIntersection frustum = new FrustumIntersection(camera);
        return List.of(
                real("Vector3f", s -> point(s).cross(1, 2, 3).normalize().dot(point(s).add(1, 0, 0))),
                real(
                        "Vector3d.reflect",
                        s -> new Vector3d(s.x(), s.y(), s.z())
                                .reflect(0.6, 0.8, 0)
                                .lerp(new Vector3d(1), s.u())
                                .length()),
                real("Matrix4f.transformProject", s -> camera.transformProject(point(s)).x),
                near(
                        "Matrix4f.rotate",
                        s -> new Matrix4f()
                                .translate(point(s))
                                .rotateY((float) s.u())
                                .scale(2)
                                .transformPosition(new Vector3f(1, 2, 3))
                                .z),
                real(
                        "Matrix4f.invert",
                        s -> new Matrix4f(camera).translate(point(s)).invert().m31()),
                real(
                        "Matrix3d.determinant",
                        s -> new Matrix3d(s.x(), s.y(), s.z(), 1, 2, 3, s.u(), s.v(), 1).determinant()),
                near(
                        "Quaternionf.slerp",
                        s -> new Quaternionf()
                                .rotationX((float) s.x())
                                .slerp(new Quaternionf().rotationY(1), (float) s.u())
                                .transform(new Vector3f(1, 2, 3))
                                .y),
                real("Intersectionf.intersectRaySphere", s -> {
                    Vector2f hit = new Vector2f();
                    return Intersectionf.intersectRaySphere(point(s), new Vector3f(0, 0, 1), new Vector3f(), 60, hit)
                            ? hit.x
                            : -1;
                }),
                real(
                        "Intersectionf.intersectRayTriangle",
                        s -> Intersectionf.intersectRayTriangle(
                                point(s),
                                new Vector3f(0, 0, 1),
                                new Vector3f(-9, -9, 1),
                                new Vector3f(9, -9, 2),
                                new Vector3f(0, 9, 3),
                                1e-6f)),
                whole("FrustumIntersection.testSphere", s -> bit(frustum.testSphere(point(s), 1))),
                real("SimplexNoise", s -> SimplexNoise.noise((float) s.x(), (float) s.y(), (float) s.z())),
                real(
                        "Interpolationf.interpolateTriangle",
                        s -> Interpolationf.interpolateTriangle(
                                0, 0, 1, 9, 0, 2, 0, 9, 5, (float) s.x(), (float) s.y())));
    }

    static List<Entry> ejml() {
        return List.of(
                real("CommonOps_DDF3.invert", s -> {
                    DMatrix3x3 inverse = new DMatrix3x3();
                    CommonOps_DDF3.invert(fixed(s), inverse);
                    return mix(inverse.a11, inverse.a23, inverse.a32);
                }),
                real("CommonOps_DDF3.mult", s -> {
                    DMatrix3 product = new DMatrix3();
                    CommonOps_DDF3.mult(fixed(s), new DMatrix3(1, s.u(), 3), product);
                    return mix(product.a1, product.a2, product.a3);
                }),
                real(
                        "CommonOps_DDRM.mult",
                        s -> CommonOps_DDRM.mult(dense(s), dense(s), new DMatrixRMaj(2, 2))
                                .get(1, 0)),
                real("CommonOps_DDRM.det", s -> CommonOps_DDRM.det(dense(s))),
                real("CommonOps_DDRM.solve", s -> {
                    DMatrixRMaj solution = new DMatrixRMaj(2, 1);
                    CommonOps_DDRM.solve(dense(s), new DMatrixRMaj(new double[] {1, s.v()}), solution);
                    return solution.get(0);
                }),
                real("NormOps_DDRM.normF", s -> NormOps_DDRM.normF(dense(s))),
                real("ComplexMath_F64.divide", s -> {
                    Complex_F64 quotient = new Complex_F64();
                    ComplexMath_F64.divide(new Complex_F64(s.x(), s.y()), new Complex_F64(s.z(), s.u()), quotient);
                    return quotient.real;
                }));
    }

    private static Vector3f point(Sample s) {
        return new Vector3f((float) s.x(), (float) s.y(), (float) s.z());
    }

    private static DMatrix3x3 fixed(Sample s) {
        return new DMatrix3x3(s.x(), s.y(), s.z(), 1, 2, 3, s.u(), s.v(), 1);
    }

    private static DMatrixRMaj dense(Sample s) {
        return new DMatrixRMaj(2, 2, true, s.x(), s.y(), s.z(), s.u());
    }
}
