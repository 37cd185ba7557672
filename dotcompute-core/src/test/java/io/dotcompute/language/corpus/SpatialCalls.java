package io.dotcompute.language.corpus;

import static io.dotcompute.language.corpus.Entry.near;
import static io.dotcompute.language.corpus.Entry.real;
import static io.dotcompute.language.corpus.Entry.whole;
import static io.dotcompute.language.corpus.Sample.bit;

import java.util.List;
import net.sf.geographiclib.Accumulator;
import net.sf.geographiclib.GeoMath;
import net.sf.geographiclib.Geodesic;
import org.apache.lucene.geo.GeoEncodingUtils;
import org.apache.lucene.geo.GeoUtils;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.MathUtil;
import org.apache.lucene.util.NumericUtils;
import org.apache.lucene.util.SloppyMath;
import org.apache.lucene.util.SmallFloat;
import org.apache.lucene.util.StringHelper;
import org.apache.lucene.util.VectorUtil;
import org.locationtech.jts.algorithm.Angle;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.algorithm.Distance;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.algorithm.PointLocation;
import org.locationtech.jts.algorithm.RobustLineIntersector;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.Triangle;
import org.locationtech.jts.geom.util.AffineTransformation;
import org.locationtech.jts.shape.fractal.HilbertCode;
import org.locationtech.spatial4j.context.SpatialContext;
import org.locationtech.spatial4j.distance.DistanceUtils;
import org.locationtech.spatial4j.io.GeohashUtils;
import org.locationtech.spatial4j.shape.Rectangle;
import org.locationtech.spatial4j.shape.impl.PointImpl;

/** Geometry in the plane and on the globe, and Lucene's other utilities. */
final class SpatialCalls {
    private SpatialCalls() {}

    static List<Entry> jts() {
        Coordinate[] ring = {
            new Coordinate(-8, -7),
            new Coordinate(9, -5),
            new Coordinate(2, 0),
            new Coordinate(6, 8),
            new Coordinate(-7, 6),
            new Coordinate(-8, -7)
        };
        GeometryFactory factory = new GeometryFactory();
        Polygon polygon = factory.createPolygon(ring);
        return List.of(
                near("Coordinate.distance", s -> first(s).distance(second(s))),
                whole(
                        "Orientation.index",
                        s -> Orientation.index(
                                first(s), second(s), new Coordinate(2 * s.z() - s.x(), 2 * s.u() - s.y()))),
                near(
                        "Distance.pointToSegment",
                        s -> Distance.pointToSegment(first(s), second(s), new Coordinate(1, 2))),
                real(
                        "Area.ofRing",
                        s -> Area.ofRing(new Coordinate[] {first(s), second(s), new Coordinate(1, 2), first(s)})),
                near("Angle.angleBetween", s -> Angle.angleBetween(first(s), new Coordinate(1, 2), second(s))),
                whole("PointLocation.isInRing", s -> bit(PointLocation.isInRing(first(s), ring))),
                real(
                        "Envelope",
                        s -> new Envelope(first(s), second(s))
                                .intersection(new Envelope(-4, 4, -4, 4))
                                .getArea()),
                real(
                        "LineSegment.closestPoint",
                        s -> new LineSegment(first(s), second(s)).closestPoint(new Coordinate(1, 2)).x),
                real("RobustLineIntersector", s -> {
                    RobustLineIntersector lines = new RobustLineIntersector();
                    lines.computeIntersection(first(s), second(s), new Coordinate(0, -9), new Coordinate(1, 9));
                    return lines.hasIntersection() ? lines.getIntersection(0).y : -1;
                }),
                real("Triangle.circumcentre", s -> Triangle.circumcentre(first(s), second(s), new Coordinate(1, 2)).x),
                near(
                        "AffineTransformation",
                        s -> AffineTransformation.rotationInstance(s.z())
                                .translate(1, 2)
                                .transform(first(s), new Coordinate())
                                .y),
                whole("HilbertCode.encode", s -> HilbertCode.encode(12, s.a() & 4095, s.b() & 4095)),
                whole("Polygon.contains", s -> bit(polygon.contains(factory.createPoint(first(s)))))
                        .refused("Polygon.contains, whose code would"));
    }

    @SuppressWarnings("EnumOrdinal")
    static List<Entry> spatial4j() {
        Rectangle europe = SpatialContext.GEO.getShapeFactory().rect(-25, 45, 34, 72);
        return List.of(
                near(
                        "DistanceUtils.distHaversineRAD",
                        s -> DistanceUtils.distHaversineRAD(s.u(), s.x() / 4, s.v(), s.y() / 4)),
                near(
                        "DistanceUtils.distVincentyRAD",
                        s -> DistanceUtils.distVincentyRAD(s.u(), s.x() / 4, s.v(), s.y() / 4)),
                real("DistanceUtils.normLonDEG", s -> DistanceUtils.normLonDEG(100 * s.x())),
                near(
                        "SpatialContext.calcDistance",
                        s -> SpatialContext.GEO.calcDistance(
                                new PointImpl(s.longitude(), s.latitude(), SpatialContext.GEO), 2.35, 48.85)),
                whole(
                        "Rectangle.relate",
                        s -> europe.relate(new PointImpl(s.longitude(), s.latitude(), SpatialContext.GEO))
                                .ordinal()),
                whole(
                                "GeohashUtils.encodeLatLon",
                                s -> GeohashUtils.encodeLatLon(s.latitude(), s.longitude())
                                        .charAt(3))
                        .refused("StringBuilder.length"));
    }

    static List<Entry> geographicLib() {
        return List.of(
                near("Geodesic.Inverse", s -> Geodesic.WGS84.Inverse(s.latitude(), s.longitude(), 48.85, 2.35).s12),
                near(
                        "Geodesic.Direct",
                        s -> Geodesic.WGS84.Direct(s.latitude(), s.longitude(), 18 * s.z(), 1e6 * s.u()).lat2),
                real("GeoMath.AngNormalize", s -> GeoMath.AngNormalize(100 * s.x())),
                near("GeoMath.atan2d", s -> GeoMath.atan2d(s.y(), s.x())),
                real("Accumulator", s -> {
                    Accumulator sum = new Accumulator(1e20);
                    sum.Add(s.x());
                    sum.Add(-1e20);
                    return sum.Sum();
                }));
    }

    static List<Entry> lucene() {
        return List.of(
                real(
                        "SloppyMath.haversinMeters",
                        s -> SloppyMath.haversinMeters(s.latitude(), s.longitude(), 48.85, 2.35)),
                whole("GeoEncodingUtils.encodeLatitude", s -> GeoEncodingUtils.encodeLatitude(10 * s.x())),
                whole(
                        "GeoUtils.lineCrossesLine",
                        s -> bit(GeoUtils.lineCrossesLine(s.x(), s.y(), s.z(), s.u(), 0, -9, 1, 9))),
                whole("NumericUtils.doubleToSortableLong", s -> NumericUtils.doubleToSortableLong(s.x())),
                whole("SmallFloat.intToByte4", s -> SmallFloat.intToByte4(s.a() >>> 1)),
                whole("BitUtil.interleave", s -> BitUtil.interleave(s.a(), s.b())),
                whole(
                        "StringHelper.murmurhash3_x86_32",
                        s -> StringHelper.murmurhash3_x86_32(s.bytes(), 0, s.n(), s.a())),
                real(
                        "VectorUtil.dotProduct",
                        s -> VectorUtil.dotProduct(
                                new float[] {(float) s.y(), (float) s.z()}, new float[] {(float) s.v(), 2})),
                near("MathUtil.asinh", s -> MathUtil.asinh(s.x())));
    }

    private static Coordinate first(Sample s) {
        return new Coordinate(s.x(), s.y());
    }

    private static Coordinate second(Sample s) {
        return new Coordinate(s.z(), s.u());
    }
}
