package dev.weft.bench.weaving;

import dev.weft.fiber.Fiber;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * A service's call chain: it prices an order from cached customers, products, coupons and tax rates. Any look-up could
 * miss and wait, so every method above one is woven. An order of three lines makes about 20 woven calls, up to five deep.
 */
public final class Checkout implements Batch {
    static final int ORDERS = 5_000;

    private static final int CUSTOMERS = 200;
    private static final int PRODUCTS = 500;
    private static final int COUNTRIES = 20;
    private static final int COUPONS = 10;

    private record Line(String sku, int count) {}

    private record Order(int number, String customer, List<Line> lines) {}

    private record Item(String name, BigDecimal net, BigDecimal tax) {}

    private record Receipt(String reference, List<Item> items, BigDecimal total) {
        long checksum() {
            return reference.length() + items.size() + total.longValue();
        }
    }

    private record Customer(String country, Discount discount) {}

    private record Product(String name, BigDecimal price) {}

    private interface Discount {
        BigDecimal on(BigDecimal amount) throws InterruptedException;
    }

    private final Cache<BigDecimal> coupons = new Cache<>("coupon", COUPONS, n -> BigDecimal.valueOf(n + 1, 2));
    private final Cache<BigDecimal> taxRates = new Cache<>("country", COUNTRIES, n -> BigDecimal.valueOf(n + 5, 2));
    private final Cache<Product> products =
            new Cache<>("sku", PRODUCTS, n -> new Product("product " + n, BigDecimal.valueOf(199 + 37L * n, 2)));
    private final Cache<Customer> customers =
            new Cache<>("customer", CUSTOMERS, n -> new Customer("country" + n % COUNTRIES, discountOf(n)));

    private final List<Order> samples = sampleOrders();

    @Override
    public long run() throws InterruptedException {
        long sum = 0;
        for (int i = 0; i < ORDERS; i++) {
            sum += place(samples.get(i % samples.size())).checksum();
        }
        return sum;
    }

    @Override
    public long runWaiting() throws InterruptedException {
        Stream.of(coupons, taxRates, products, customers).forEach(cache -> cache.entries.clear());
        return place(samples.get(0)).checksum();
    }

    private static List<Order> sampleOrders() {
        Random random = new Random(1);
        List<Order> orders = new ArrayList<>();
        for (int number = 0; number < 256; number++) {
            List<Line> lines = Stream.generate(() -> new Line("sku" + random.nextInt(PRODUCTS), 1 + random.nextInt(9)))
                    .limit(1 + random.nextInt(5))
                    .toList();
            orders.add(new Order(number, "customer" + random.nextInt(CUSTOMERS), lines));
        }
        return orders;
    }

    private Receipt place(Order order) throws InterruptedException {
        Customer customer = customers.get(order.customer());
        List<Item> items = itemsOf(order, customer);
        BigDecimal total = BigDecimal.ZERO;
        for (Item item : items) {
            total = total.add(item.net()).add(item.tax());
        }
        return new Receipt(order.customer() + "/" + order.number(), items, total);
    }

    private List<Item> itemsOf(Order order, Customer customer) throws InterruptedException {
        List<Item> items = new ArrayList<>();
        for (Line line : order.lines()) {
            items.add(price(line, customer));
        }
        return items;
    }

    private Item price(Line line, Customer customer) throws InterruptedException {
        Product product = products.get(line.sku());
        BigDecimal gross = product.price().multiply(BigDecimal.valueOf(line.count()));
        BigDecimal net = gross.subtract(customer.discount().on(gross));
        return new Item(product.name(), net, taxOn(net, customer));
    }

    private BigDecimal taxOn(BigDecimal net, Customer customer) throws InterruptedException {
        return share(net, taxRates.get(customer.country()));
    }

    private Discount discountOf(int customer) {
        String code = "coupon" + customer % COUPONS;
        return customer % 3 == 0 ? amount -> BigDecimal.ZERO : amount -> share(amount, coupons.get(code));
    }

    private static BigDecimal share(BigDecimal amount, BigDecimal rate) {
        return amount.multiply(rate).setScale(2, RoundingMode.HALF_EVEN);
    }

    /** Starts full. A miss waits, as a query would. */
    private static final class Cache<V> {
        private final Map<String, V> entries = new HashMap<>();
        private final Map<String, V> store = new HashMap<>();

        Cache(String prefix, int size, IntFunction<V> values) {
            for (int n = 0; n < size; n++) {
                store.put(prefix + n, values.apply(n));
            }
            entries.putAll(store);
        }

        V get(String key) throws InterruptedException {
            V value = entries.get(key);
            if (value == null) {
                Fiber.sleep(20);
                value = entries.computeIfAbsent(key, store::get);
            }
            return value;
        }
    }
}
