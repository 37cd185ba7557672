package io.dotcompute.launch;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A model, and requests to it that bring their own strings, lists and beans. */
final class Shop {
    static final int PRODUCTS = 50;

    final Map<String, Integer> prices = new HashMap<>();
    final int[] fees;

    Shop(int version) {
        IntStream.range(0, PRODUCTS).forEach(id -> prices.put("product " + id, 1000 * version + id));
        fees = new int[] {version, -version};
    }

    static final class Line {
        String product;
        int quantity;
        int total = -1;

        Line(String product, int quantity) {
            this.product = product;
            this.quantity = quantity;
        }
    }

    int price(String customer, Line line) {
        if (line.quantity < 0) {
            throw new IllegalArgumentException(customer + " ordered too few of " + line.product);
        }
        return prices.get(line.product) * line.quantity + fees[customer.length() % 2] + customer.hashCode();
    }

    static List<Line> lines(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Line("product " + (i + count) % PRODUCTS, i + count))
                .toList();
    }

    static ItemKernel pricing(Snapshot<Shop> shop, String customer, List<Line> lines) {
        return i -> lines.get(i).total = shop.get().price(customer, lines.get(i));
    }

    boolean hasPriced(String customer, List<Line> lines) {
        return lines.stream().allMatch(line -> line.total == price(customer, line));
    }

    /** Prices so many lines, and says whether that gave the original's answers. */
    static boolean serves(KernelLauncher launcher, Snapshot<Shop> shop, int count) {
        List<Line> lines = lines(count);
        String customer = "customer " + "x".repeat(count);
        launcher.forEach(count, pricing(shop, customer, lines));
        return shop.get().hasPriced(customer, lines);
    }
}
