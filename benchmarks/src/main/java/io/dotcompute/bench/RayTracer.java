package io.dotcompute.bench;

import io.dotcompute.kernel.FloatMath;

/** A ray tracer as a Java programmer would write it for the JVM, with mutable vectors and an interface for its shapes. */
final class RayTracer {
    private static final int BOUNCES = 4;
    private static final float MISS = 1e30f;
    private static final float NEAREST = 1e-3f;

    static final class Vec {
        float x;
        float y;
        float z;

        Vec(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        Vec copy() {
            return new Vec(x, y, z);
        }

        Vec add(Vec other, float factor) {
            x += other.x * factor;
            y += other.y * factor;
            z += other.z * factor;
            return this;
        }

        Vec subtract(Vec other) {
            x -= other.x;
            y -= other.y;
            z -= other.z;
            return this;
        }

        Vec normalize() {
            float factor = 1 / FloatMath.sqrt(dot(this));
            x *= factor;
            y *= factor;
            z *= factor;
            return this;
        }

        float dot(Vec other) {
            return x * other.x + y * other.y + z * other.z;
        }
    }

    record Material(Vec colour, float mirror) {}

    interface Shape {
        /** How far along the ray it lies, or {@link RayTracer#MISS}. */
        float distance(Vec origin, Vec direction);

        Vec normalAt(Vec point);

        Material material();
    }

    record Sphere(Vec centre, float radius, Material material) implements Shape {
        @Override
        public float distance(Vec origin, Vec direction) {
            Vec toCentre = centre.copy().subtract(origin);
            float along = toCentre.dot(direction);
            float square = along * along - toCentre.dot(toCentre) + radius * radius;
            return square > 0 ? along - FloatMath.sqrt(square) : MISS;
        }

        @Override
        public Vec normalAt(Vec point) {
            return point.copy().subtract(centre).normalize();
        }
    }

    record Plane(Vec normal, float offset, Material material) implements Shape {
        @Override
        public float distance(Vec origin, Vec direction) {
            float approach = normal.dot(direction);
            return approach < 0 ? (offset - normal.dot(origin)) / approach : MISS;
        }

        @Override
        public Vec normalAt(Vec point) {
            return normal.copy();
        }
    }

    private final Shape[] shapes;
    private final Vec light;

    RayTracer(Shape[] shapes, Vec light) {
        this.shapes = shapes;
        this.light = light;
    }

    /** The colour seen through a point of the screen, as 8 bits each of red, green and blue. */
    int pixel(float u, float v) {
        Vec origin = new Vec(0, 0, 0);
        Vec direction = new Vec(u, v, 1).normalize();
        Vec colour = new Vec(0, 0, 0);
        float weight = 1;
        for (int bounce = 0; bounce < BOUNCES; bounce++) {
            Shape hit = null;
            float nearest = MISS;
            for (Shape shape : shapes) {
                float distance = shape.distance(origin, direction);
                if (distance > NEAREST && distance < nearest) {
                    nearest = distance;
                    hit = shape;
                }
            }
            if (hit == null) {
                break;
            }
            Vec normal = hit.normalAt(origin.add(direction, nearest));
            Material material = hit.material();
            float facing = normal.dot(light);
            float brightness = facing > 0 && !isInShadow(origin) ? 0.1f + 0.9f * facing : 0.1f;
            colour.add(material.colour(), weight * (1 - material.mirror()) * brightness);
            weight *= material.mirror();
            direction.add(normal, -2 * normal.dot(direction));
        }
        return (int) (255 * colour.x) << 16 | (int) (255 * colour.y) << 8 | (int) (255 * colour.z);
    }

    private boolean isInShadow(Vec point) {
        for (Shape shape : shapes) {
            float distance = shape.distance(point, light);
            if (distance > NEAREST && distance < MISS) {
                return true;
            }
        }
        return false;
    }
}
