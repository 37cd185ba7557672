package io.dotcompute.spring.proxies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.Snapshot;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.hibernate.Hibernate;
import org.hibernate.LazyInitializationException;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.SortComparator;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Kernels over entities whose associations Hibernate has not loaded yet. */
class LazyEntitiesTest {
    private static final int SALES = 12;
    private static final Set<Thread> LOADING_THREADS = ConcurrentHashMap.newKeySet();

    @AutoClose
    private static final Kernels KERNELS = new Kernels();

    @AutoClose
    private static final SessionFactory DATABASE = new Configuration()
            .addAnnotatedClass(Sale.class)
            .addAnnotatedClass(Customer.class)
            .addAnnotatedClass(Product.class)
            .setProperty("hibernate.connection.url", "jdbc:h2:mem:sales")
            .setProperty("hibernate.hbm2ddl.auto", "create")
            .setStatementInspector(sql -> {
                LOADING_THREADS.add(Thread.currentThread());
                return sql;
            })
            .buildSessionFactory();

    @Entity(name = "Customer")
    public static class Customer {
        @Id
        int id;

        int discount;

        @ManyToOne(fetch = FetchType.LAZY)
        Customer sponsor;

        public int getDiscount() {
            return discount;
        }

        public void setDiscount(int discount) {
            this.discount = discount;
        }

        public int inherited() {
            return discount + (sponsor == null ? 0 : sponsor.inherited());
        }
    }

    @Entity(name = "Product")
    public static class Product {
        @Id
        String code;

        public String getCode() {
            return code;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Product product && getCode().equals(product.getCode());
        }

        @Override
        public int hashCode() {
            return getCode().hashCode();
        }
    }

    public static class IgnoringCase implements Comparator<String> {
        @Override
        public int compare(String one, String other) {
            return one.compareToIgnoreCase(other);
        }
    }

    @Entity(name = "Sale")
    public static class Sale {
        @Id
        int id;

        @ManyToOne(fetch = FetchType.LAZY)
        Customer customer;

        @ManyToOne(fetch = FetchType.LAZY)
        Product product;

        @ElementCollection
        List<Integer> amounts = new ArrayList<>();

        @ElementCollection
        Set<String> tags = new HashSet<>();

        @ElementCollection
        Map<String, Integer> fees = new HashMap<>();

        @ElementCollection
        @SortComparator(IgnoringCase.class)
        SortedSet<String> notes = new TreeSet<>(new IgnoringCase());

        int total() {
            int sum = customer.inherited() + 100 * fees.getOrDefault("post", -1) + (tags.contains("t1") ? 7000 : 0);
            for (int amount : amounts) {
                sum += amount;
            }
            for (String tag : tags) {
                sum += tag.hashCode();
            }
            for (Map.Entry<String, Integer> fee : fees.entrySet()) {
                sum += fee.getKey().length() * fee.getValue();
            }
            return sum;
        }
    }

    @BeforeAll
    static void fill() {
        DATABASE.inTransaction(session -> {
            Customer sponsor = null;
            for (int id = 0; id < SALES; id++) {
                Sale sale = new Sale();
                sale.id = id;
                sale.customer = new Customer();
                sale.customer.id = id;
                sale.customer.discount = id + 1;
                sale.customer.sponsor = sponsor;
                sponsor = id % 4 == 3 ? null : sale.customer;
                sale.product = new Product();
                sale.product.code = "p" + id;
                sale.notes.add("Note");
                for (int k = 0; k < id % 4; k++) {
                    sale.amounts.add(id * k);
                    sale.tags.add("t" + k);
                    sale.fees.put(k == 1 ? "post" : "fee" + k, id + k);
                }
                List.of(sale.customer, sale.product, sale).forEach(session::persist);
            }
        });
    }

    /** One customer is loaded first, so that entities and proxies mix. */
    private static List<Sale> sales(Session session) {
        session.find(Customer.class, 0);
        List<Sale> sales =
                session.createQuery("from Sale order by id", Sale.class).getResultList();
        Sale last = sales.get(SALES - 1);
        assertThat(List.of(last.customer, last.amounts, last.tags, last.fees)).noneMatch(Hibernate::isInitialized);
        return sales;
    }

    private static void assertAsInJava(BiFunction<List<Sale>, int[], ItemKernel> kernel) {
        int[] expected = new int[SALES];
        try (Session session = DATABASE.openSession()) {
            IntStream.range(0, SALES).forEach(kernel.apply(sales(session), expected)::run);
        }
        for (ComputeRuntime compute : KERNELS.runtimes) {
            try (Session session = DATABASE.openSession()) {
                int[] actual = new int[SALES];
                LOADING_THREADS.clear();
                compute.forEachAsync(SALES, kernel.apply(sales(session), actual))
                        .join();
                assertThat(actual).as("on %s", compute.device()).isEqualTo(expected);
                assertThat(LOADING_THREADS).containsExactly(Thread.currentThread());
            }
        }
    }

    @Test
    void proxiesAndCollectionsLoadOnTheCallersThread() {
        assertAsInJava((sales, y) -> i -> y[i] = sales.get(i).total());
    }

    @Test
    void theyMayBeCapturedThemselves() {
        assertAsInJava((sales, y) -> {
            Sale sale = sales.get(SALES - 1);
            Customer customer = sale.customer;
            Set<String> tags = sale.tags;
            Map<String, Integer> fees = sale.fees;
            return i -> y[i] = customer.inherited() + (tags.contains("t1") ? i : 0) + fees.get("post") + sale.total();
        });
    }

    @Test
    void proxiesAreKeysIfTheirEntityOverridesEquals() {
        assertAsInJava((sales, y) -> {
            Map<Product, Integer> prices = Map.of(sales.get(2).product, 20, sales.get(5).product, 50);
            return i -> y[i] = prices.getOrDefault(sales.get(i).product, -1);
        });
    }

    @Test
    void lookUpsWhoseMeaningWouldChangeAreRefused() {
        try (Session session = DATABASE.openSession()) {
            List<Sale> sales = sales(session);
            Set<Customer> known = Set.of(sales.get(1).customer, sales.get(2).customer);
            KERNELS.fails(
                    IllegalArgumentException.class,
                    "the proxy's identity",
                    y -> i -> y[i] = known.contains(sales.get(i).customer) ? 1 : 0);
            KERNELS.fails(
                    IllegalArgumentException.class,
                    "'sales[0].notes' is a TreeSet with a comparator of its own",
                    y -> i -> y[i] = sales.get(i).notes.contains("NOTE") ? 1 : 0);
        }
    }

    @Test
    void aWriteThroughAProxyReachesTheDatabase() {
        for (ComputeRuntime compute : KERNELS.runtimes) {
            try (Session session = DATABASE.openSession()) {
                session.beginTransaction();
                List<Sale> sales = sales(session);
                compute.forEach(SALES, i -> sales.get(i).customer.setDiscount(-i));
                assertThat(session.createQuery("select discount from Customer order by id", Integer.class)
                                .getResultList())
                        .isEqualTo(IntStream.range(0, SALES).mapToObj(i -> -i).toList());
                session.getTransaction().rollback();
            }
        }
    }

    private static void assertNotLoaded(String path, ItemKernel kernel) {
        for (ComputeRuntime compute : KERNELS.runtimes) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> compute.forEach(SALES, kernel))
                    .withMessageContaining("'" + path + "' could not be loaded")
                    .withCauseInstanceOf(LazyInitializationException.class);
        }
    }

    @Test
    void afterTheSessionOnlyWhatIsUsedMustHaveBeenLoaded() {
        List<Sale> sales = DATABASE.fromSession(LazyEntitiesTest::sales);
        int[] y = new int[SALES];
        Customer customer = sales.get(1).customer;
        assertNotLoaded("sales[1].customer", i -> y[i] = sales.get(i).customer.getDiscount());
        assertNotLoaded("sales[0].amounts", i -> y[i] = sales.get(i).amounts.size());
        assertNotLoaded("sales[0].tags", i -> y[i] = sales.get(i).tags.size());
        assertNotLoaded("sales[0].fees", i -> y[i] = sales.get(i).fees.size());
        assertNotLoaded("customer", i -> y[i] = customer.getDiscount());
        KERNELS.gives(1, ones -> i -> ones[i] = sales.get(i).id - i + 1);
    }

    @Test
    void aSnapshotOutlivesTheSession() {
        int[] expected = DATABASE.fromSession(
                session -> sales(session).stream().mapToInt(Sale::total).toArray());
        for (ComputeRuntime compute : KERNELS.runtimes) {
            try (Snapshot<List<Sale>> sales = DATABASE.fromSession(session -> compute.snapshot(sales(session)))) {
                sales.get().forEach(sale -> sale.customer.setDiscount(0));
                sales.get().forEach(sale -> sale.tags.clear());
                int[] actual = new int[SALES];
                compute.forEach(SALES, i -> actual[i] = sales.get().get(i).total());
                assertThat(actual).isEqualTo(expected);
            }
        }
    }

    @Test
    void aSnapshotOfDetachedEntitiesFailsOnlyTheKernelsThatNeedMore() {
        List<Sale> detached = DATABASE.fromSession(LazyEntitiesTest::sales);
        for (ComputeRuntime compute : KERNELS.runtimes) {
            try (Snapshot<List<Sale>> sales = compute.snapshot(detached)) {
                int[] y = new int[SALES];
                compute.forEach(SALES, i -> y[i] = sales.get().get(i).id);
                assertThat(y).isEqualTo(IntStream.range(0, SALES).toArray());
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> compute.forEach(
                                SALES, i -> y[i] = sales.get().get(i).customer.getDiscount()))
                        .withMessageContaining("'sales[1].customer' could not be loaded")
                        .withCauseInstanceOf(LazyInitializationException.class);
            }
        }
    }
}
