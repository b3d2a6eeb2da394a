package shop;

import java.util.ArrayList;
import java.util.List;

/** What a customer is about to buy. Prices are in cents. */
public class Cart {
    private final List<Item> items = new ArrayList<>();

    public void add(Item item) {
        items.add(item);
    }

    public long total() {
        long total = 0;
        for (Item item : items) {
            total += item.price() * item.quantity();
        }
        return total;
    }

    public record Item(String name, long price, int quantity) {}

    public record Coupon(String code, long discount) {}
}
