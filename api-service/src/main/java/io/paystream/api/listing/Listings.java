package io.paystream.api.listing;

import io.paystream.api.http.ApiDescription;
import io.paystream.api.http.Call;
import io.paystream.api.http.Query;
import io.paystream.core.common.Refusal;
import io.paystream.core.db.Database;
import io.paystream.core.db.Page;
import io.paystream.core.db.Sql;
import io.paystream.core.idempotency.Answer;
import io.paystream.core.idempotency.Made;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.util.RawValue;

/**
 * Reads {@link Listing}s. Every read is scoped here: an app gets only rows with its {@code app_id}, a merchant's operator
 * only rows with that {@code merchant_id}, and a listing without the column fails. Column names come from code alone.
 */
@Component
public final class Listings {
    private final Database database;
    private final ApiDescription api;

    Listings(Database database, ApiDescription api) {
        this.api = api;
        this.database = database;
    }

    /** A page, as the request's query string asks for it. */
    public Answer list(Call call, Listing listing) {
        return list(call, listing, Map.of());
    }

    public Answer list(Call call, Listing listing, Map<String, String> fixed) {
        return Answer.of(200, asked(call, listing, fixed));
    }

    public Page<Map<String, Object>> asked(Call call, Listing listing, Map<String, String> fixed) {
        Query query = call.query(Stream.concat(listing.filters().stream(), Stream.of("cursor", "limit"))
                .toArray(String[]::new));
        Map<String, String> equal = new HashMap<>(fixed);
        equal.putAll(filters(call, listing, query));
        return page(call, listing, equal, query.page());
    }

    /** A misspelt status is refused, since an empty page would say that no money is waiting. */
    public Map<String, String> filters(Call call, Listing listing, Query query) {
        Map<String, String> equal = new HashMap<>();
        for (String column : listing.filters()) {
            query.text(column, 200).ifPresent(value -> {
                List<String> choices = api.choices(call, column);
                if (!choices.isEmpty() && !choices.contains(value)) {
                    throw Refusal.invalid(column, "must be one of " + String.join(", ", choices));
                }
                equal.put(column, value);
            });
        }
        return equal;
    }

    public Page<Map<String, Object>> page(Call call, Listing listing, Map<String, String> equal, Page.Request page) {
        return page(
                call,
                listing,
                equal.keySet().stream().map(column -> column + " = ?").toList(),
                List.copyOf(equal.values()),
                page);
    }

    private Page<Map<String, Object>> page(
            Call call, Listing listing, List<String> given, List<Object> givenValues, Page.Request page) {
        List<String> conditions = new ArrayList<>(given);
        conditions.add("true");
        List<Object> values = new ArrayList<>(givenValues);
        call.appScope().ifPresent(appId -> {
            conditions.add("app_id = ?");
            values.add(appId);
        });
        call.merchantScope().ifPresent(merchantId -> {
            conditions.add("merchant_id = ?");
            values.add(merchantId);
        });
        String from = "(" + listing.select() + ") listed";
        String id = listing.idColumn();
        if (page.cursor() != null) {
            conditions.add(
                    listing.byTime()
                            ? "(created_at, " + id + ") < (select created_at, " + id + " from " + from + " where " + id
                                    + " = ?)"
                            : id + " < ?");
            values.add(page.cursor());
        }
        values.add(page.rowsToFetch());
        String sql = "select * from " + from + " where " + String.join(" and ", conditions) + " order by "
                + (listing.byTime() ? "created_at desc, " : "") + id + " desc limit ?";
        return page.page(
                database.sql(sql).params(values).query(Listings::fields).list(), row -> String.valueOf(row.get(id)));
    }

    /** The rows with these ids, the highest first. */
    public List<Map<String, Object>> all(Call call, Listing listing, List<String> ids) {
        return page(
                        call,
                        listing,
                        List.of(listing.idColumn() + " = any(?::text[])"),
                        List.of(Sql.array(ids)),
                        new Page.Request(null, ids.size()))
                .data();
    }

    public Map<String, Object> one(Call call, Listing listing, String id) {
        return one(call, listing, Map.of(listing.idColumn(), id));
    }

    public Map<String, Object> one(Call call, Listing listing, Map<String, String> key) {
        return page(call, listing, key, new Page.Request(null, 1)).data().stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound(listing.noun()));
    }

    public Answer get(Call call, Listing listing, String id) {
        return Answer.of(200, one(call, listing, id));
    }

    public Answer show(Call call, Listing listing, Made made) {
        return Answer.of(made.httpStatus(), one(call, listing, made.id()));
    }

    private static Map<String, Object> fields(ResultSet row, int index) throws SQLException {
        ResultSetMetaData columns = row.getMetaData();
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            String name = columns.getColumnLabel(i);
            fields.put(
                    name,
                    row.getObject(i) == null
                            ? null
                            : switch (columns.getColumnTypeName(i)) {
                                case "timestamptz" -> Sql.instant(row, name);
                                case "json" -> new RawValue(row.getString(i));
                                default -> row.getObject(i);
                            });
        }
        return fields;
    }
}
