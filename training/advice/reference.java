package shop;

import java.io.IOException;
import java.util.List;

/** Debts in many positions. Training records what the float network says of each, and a test holds it to that. */
class Cart {
    // FIXME the limit should come from the settings
    private final int limit = 10;

    Cart(Store store) {
        // TODO register with the store
    }

    /** TODO pass the currency as a parameter */
    @Deprecated
    public Money total(Coupon coupon) {
        Money sum = Money.ZERO;
        for (Item item : items) {
            sum = sum.plus(item.price()); // XXX rounds twice, see SHOP-12
        }
        // FIXME blows up when the coupon is null
        return coupon.applyTo(sum);
    }

    void save() {
        try {
            store.write(this);
        } catch (IOException e) {
            // TODO log the exception, or rethrow it
        }
    }

    @Override
    public List<Item> recommendations() {
        // TODO implement
        return null;
    }

    boolean merge(Cart other) throws IOException {
        if (other.isEmpty()) {
            return false;
        } else {
            // HACK(ana): should we check for duplicates here?
            items.addAll(other.items);
        }
        switch (other.state()) {
            case PAID:
                // TODO use refund() once it exists
                other.cancel("merged");
                break;
            default:
                other.close(/* TODO a reason */ null);
        }
        return true;
    }

    @Test
    void testCheckout() {
        checkout();
        // TODO enable this assertion again
        // assertEquals(0, items.size());
    }
}
