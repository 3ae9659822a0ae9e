package io.paystream.faults.load;

import java.util.Map;

/** What a payer goes on to do after paying an order. */
interface Sequel {
    Sequel NONE = (_, _) -> {};

    /** What the order needs beyond the usual fields. */
    default Map<String, Object> orderFields() {
        return Map.of();
    }

    /** The channel has the money. The gateway may not know yet. */
    void follow(String orderNo, Records.Receipt receipt) throws InterruptedException;
}
