package io.paystream.bench;

/** What can be measured, in the order in which it runs. */
public enum Scenario {
    /** Payments a second that Postgres alone manages, at four bare transactions each, while the gateway is idle. */
    BASELINE,
    /** The processor time and memory of the stack before any load. */
    IDLE,
    /** Whole payments a second: order, signed callback and verified webhook. */
    PAYMENTS,
    /** The memory of the stack under that load. */
    MEMORY,
    /** Time from callback to webhook at 100 and 1,000 callbacks a second. */
    LATENCY,
    /** A healthy endpoint's latency beside 20 sick ones against that beside 20 healthy ones, and memory meanwhile. */
    ISOLATION,
    /** Events a second to an endpoint that answers slowly, and the pace at which a recovered one gets its backlog. */
    DELIVERY,
    /** Refunds a second, from the request to the verified webhook. */
    REFUNDS,
    /** Time to finish a month's charges on mandates, and the latency of ordinary payments beside them. */
    CHARGES,
    /** Time of each other REST call, on one connection, against the database that the earlier scenarios filled. */
    CALLS,
    /** Whole payments a second when a thousand merchants share them. */
    MERCHANTS,
    /** Half an hour of whole payments, and then {@link #CALLS} again if it was chosen. */
    SOAK,
    /** The time to work off the events that gathered while only the API ran. */
    BACKLOG,
    /** Whole payments a second through each channel's adapter and its simulator, whose records then fill much of the heap. */
    CHANNELS,
    /** Orders created a second. It is late because they stay unpaid, and the gateway keeps asking about them. */
    ORDERS,
    /** A large statement against as many receipts, beside steady payments. They have no orders, so the books no longer verify. */
    RECONCILIATION,
    /** Reading and settling a large ledger. It is late because its payments have no orders, so the books no longer verify. */
    LEDGER,
    /** The time of every console page, over as many orders as {@link #LEDGER} has payments. They have no postings. */
    CONSOLE
}
