package io.dotcompute.language.corpus;

import java.util.List;

/**
 * What a user would want of each library, listed before any of it was tried. An entry that is refused stays in the list, with
 * its cause.
 */
public record Library(String name, List<Entry> entries) {
    public static List<Library> all() {
        return List.of(
                new Library("Commons Math", CommonsMathCalls.entries()),
                new Library("Commons Numbers", CommonsCalls.numbers()),
                new Library("Commons Geometry", CommonsCalls.geometry()),
                new Library("Commons RNG", CommonsCalls.rng()),
                new Library("Commons Codec", CommonsCalls.codec()),
                new Library("Commons Lang", CommonsCalls.lang()),
                new Library("Guava", GuavaCalls.entries()),
                new Library("JOML", LinearAlgebraCalls.joml()),
                new Library("EJML", LinearAlgebraCalls.ejml()),
                new Library("JTS", SpatialCalls.jts()),
                new Library("Spatial4j", SpatialCalls.spatial4j()),
                new Library("GeographicLib", SpatialCalls.geographicLib()),
                new Library("Lucene", SpatialCalls.lucene()),
                new Library("Joda-Time", JodaCalls.entries()),
                new Library("JDK", JdkCalls.entries()),
                text(),
                collections());
    }

    public static Library text() {
        return new Library("Text", TextCalls.entries());
    }

    public static Library collections() {
        return new Library("Collections", CollectionCalls.entries());
    }

    @Override
    public String toString() {
        return name;
    }
}
