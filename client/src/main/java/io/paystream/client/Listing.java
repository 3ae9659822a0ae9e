package io.paystream.client;

import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A list on the gateway. It is immutable and fetches nothing until it is read, then one page at a time, so any step of
 * an iteration can throw what {@link PaystreamClient}'s calls throw.
 */
public final class Listing<T> implements Iterable<T> {
    private static final String CURSOR = "cursor";

    private final Transport transport;
    private final String path;
    private final Class<T> type;
    private final boolean endsAtEmptyPage;
    private final Map<String, String> query;

    private Listing(
            Transport transport, String path, Class<T> type, boolean endsAtEmptyPage, Map<String, String> query) {
        this.transport = transport;
        this.path = path;
        this.type = type;
        this.endsAtEmptyPage = endsAtEmptyPage;
        this.query = query;
    }

    /** A list whose last page has no cursor. */
    static <T> Listing<T> of(Transport transport, String path, Class<T> type) {
        return new Listing<>(transport, path, type, false, Map.of());
    }

    /** A list that keeps growing, and so always has a cursor. */
    static <T> Listing<T> feed(Transport transport, String path, Class<T> type) {
        return new Listing<>(transport, path, type, true, Map.of());
    }

    /** Returns the same list, fetched this many items at a time. */
    public Listing<T> pageSize(int items) {
        return where("limit", Integer.toString(items));
    }

    /** Returns the rest of the list, from an earlier page's {@link Page#nextCursor()}, or from the start if null. */
    public Listing<T> after(@Nullable String cursor) {
        return where(CURSOR, cursor);
    }

    Listing<T> withStatus(Enum<?> status) {
        if (status.name().equals("UNKNOWN")) {
            throw new IllegalArgumentException("UNKNOWN is not a state that the gateway can filter by");
        }
        return where("status", status.name().toLowerCase(Locale.ROOT));
    }

    Listing<T> where(String name, @Nullable String value) {
        Map<String, String> narrowed = new LinkedHashMap<>(query);
        narrowed.compute(name, (_, _) -> value);
        return new Listing<>(transport, path, type, endsAtEmptyPage, narrowed);
    }

    /** Fetches the first page. */
    public Page<T> page() {
        return transport.send("GET", path + Urls.query(query), null, Map.of()).asPageOf(type);
    }

    public Stream<T> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED), false);
    }

    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            private Iterator<T> items = Collections.emptyIterator();
            private @Nullable Listing<T> rest = Listing.this;

            @Override
            public boolean hasNext() {
                while (!items.hasNext() && rest != null) {
                    Listing<T> current = rest;
                    Page<T> page = current.page();
                    items = page.data().iterator();
                    rest = current.following(page);
                }
                return items.hasNext();
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return items.next();
            }
        };
    }

    private @Nullable Listing<T> following(Page<T> page) {
        String cursor = page.nextCursor();
        if (cursor == null
                || cursor.equals(query.get(CURSOR))
                || (endsAtEmptyPage && page.data().isEmpty())) {
            return null;
        }
        return after(cursor);
    }
}
