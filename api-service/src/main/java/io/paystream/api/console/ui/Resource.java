package io.paystream.api.console.ui;

import io.paystream.core.common.Ids;
import io.paystream.core.common.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A part of the console. By default it mirrors the API's list and object at the same path: name the columns, the facts
 * and the actions. Its texts are {@code nav.NAME}, {@code about.NAME} and {@code empty.NAME}.
 */
public final class Resource {
    private static final String[] FILTERS = {
        "merchant_id", "app_id", "account_id", "reconciliation_id", "file_id", "operator_id", "subject", "booked"
    };

    private final String name;
    private String guard;
    private String idField = "id";
    private boolean byMode = true;
    private boolean liveOnly;
    private List<Show> columns = List.of();
    private String tabField = "status";
    private List<String> tabs = List.of();
    private @Nullable Function<Visit, List<Panel>> ownPage;
    private Function<Visit, JsonNode> reader;
    private @Nullable Show title;
    private Show badge = Show.status("status");
    private List<String> busyStatuses = List.of();
    private final List<BiFunction<Visit, JsonNode, List<Panel>>> sections = new ArrayList<>();
    private final List<Action> listActions = new ArrayList<>();
    private final List<Action> actions = new ArrayList<>();

    public Resource(String name) {
        this.name = name;
        this.guard = "/" + name;
        this.reader = visit -> visit.get("/" + name + "/" + Visit.encode(visit.id()));
    }

    public String name() {
        return name;
    }

    String idField() {
        return idField;
    }

    boolean isList() {
        return ownPage == null;
    }

    public Resource keyedBy(String field) {
        idField = field;
        return this;
    }

    /** Its objects are neither test nor live. */
    public Resource inBothModes() {
        byMode = false;
        return this;
    }

    public Resource liveOnly() {
        liveOnly = true;
        return inBothModes();
    }

    /** The first leads to the detail page, if there is one. */
    public Resource columns(Show... shown) {
        columns = List.of(shown);
        return this;
    }

    public Resource tabs(String field, String... values) {
        tabField = field;
        tabs = List.of(values);
        return this;
    }

    /** A page of its own instead of a list, for those who may read this path of the API. */
    public Resource page(String readPath, Function<Visit, List<Panel>> panels) {
        guard = readPath;
        ownPage = panels;
        return this;
    }

    public Resource readBy(Function<Visit, JsonNode> read) {
        reader = read;
        return this;
    }

    /** Gives it a detail page. */
    public Resource titledBy(Show shown) {
        title = shown;
        return this;
    }

    public Resource badgedBy(Show shown) {
        badge = shown;
        return this;
    }

    public Resource refreshedWhile(String... statuses) {
        busyStatuses = List.of(statuses);
        return this;
    }

    public Resource facts(Show... shown) {
        return section((visit, object) ->
                List.of(Panel.facts(visit, object, List.of(shown)).titled(visit, "details")));
    }

    public Resource section(BiFunction<Visit, JsonNode, List<Panel>> panels) {
        sections.add(panels);
        return this;
    }

    public Resource listAction(Action action) {
        listActions.add(action);
        return this;
    }

    public Resource action(Action action) {
        actions.add(action);
        return this;
    }

    public boolean isOpenTo(Visit visit) {
        return visit.may("GET", guard);
    }

    public List<Route> routes() {
        List<Route> routes = new ArrayList<>(List.of(new Route("GET", "/" + name, this::list)));
        listActions.forEach(action -> addForm(
                routes,
                "/" + name + "/do/",
                action,
                visit -> new ActionPage(visit, this, action, MissingNode.getInstance(), parent(visit))));
        if (title != null) {
            routes.add(new Route("GET", "/" + name + "/{id}", this::detail));
        }
        actions.forEach(action -> addForm(routes, "/" + name + "/{id}/", action, visit -> {
            JsonNode object = reader.apply(visit);
            if (!modeOf(visit, object).equals(visit.mode())) {
                throw Refusal.notFound("object in " + visit.mode() + " mode");
            }
            return new ActionPage(
                    visit, this, action, object, new Link(titleOf(visit, object), visit.href(name, visit.id())));
        }));
        return routes;
    }

    /** The newest few that meet a filter, for another object's page. */
    public Panel few(Visit visit, String filter, String value) {
        Map<String, String> query = inMode(visit, Map.of(filter, value, "limit", "5"));
        JsonNode page = visit.get("/" + name, query);
        List<Show> others = linkedColumns().stream()
                .filter(column -> !column.label().equals(filter))
                .toList();
        Panel table = Panel.table(visit, page.get("data"), others);
        List<Button> all = page.hasNonNull("next_cursor")
                ? List.of(Button.link(
                        visit.words().get("view_all"), visit.href(name) + Visit.query(Map.of(filter, value))))
                : List.of();
        return new Panel(table.kind(), visit.words().get("nav." + name), "full", List.of(), all, table.body());
    }

    /** Some of its objects, or else the text with this key. */
    public Panel table(Visit visit, JsonNode objects, String emptyKey) {
        return Panel.table(visit, objects, linkedColumns(), visit.words().get(emptyKey), List.of());
    }

    /** For an action on the page's own object, or on a page without one. Empty if the operator may not take it. */
    public static Optional<Button> button(Visit visit, String resource, Action action, Map<String, String> hidden) {
        if (!visit.may(action.method, action.template)) {
            return Optional.empty();
        }
        return Optional.of(new Button(
                visit.words().get("action." + resource + "." + action.name),
                visit.href(resource, visit.id().isEmpty() ? "do" : visit.id(), action.name) + Visit.query(hidden),
                action.style,
                action.atOnce ? Ids.randomHex() : null));
    }

    private Reply list(Visit visit) {
        if (liveOnly && !visit.mode().equals("live")) {
            return Reply.Screen.of(
                    visit.words().get("nav." + name),
                    visit.words().get("live_only." + name),
                    List.of(Button.link(visit.words().get("mode.to_live"), Visit.hrefIn("live", name))),
                    List.of());
        }
        return Reply.Screen.of(
                visit.words().get("nav." + name),
                visit.words().find("about." + name).orElse(null),
                buttons(visit, listActions, MissingNode.getInstance()),
                ownPage == null ? listPanels(visit) : ownPage.apply(visit));
    }

    private List<Panel> listPanels(Visit visit) {
        Words words = visit.words();
        Map<String, String> filters = visit.parameters(FILTERS);
        Map<String, String> query = inMode(visit, filters);
        query.putAll(visit.parameters(tabField));
        boolean narrowed = !filters.isEmpty() || visit.parameter(tabField).isPresent();
        Panel table = Panel.paged(
                visit,
                Panel.page(visit, "/" + name, query, "cursor"),
                "cursor",
                linkedColumns(),
                words.get(narrowed ? "empty.filtered" : "empty." + name));
        return List.of(table.withTabs(
                        tabs.isEmpty() ? List.of() : Panel.choices(visit, visit.href(name), filters, tabField, tabs))
                .withButtons(filters.entrySet().stream()
                        .map(filter -> new Button(
                                words.label(filter.getKey()) + ": " + words.value(filter.getValue()),
                                visit.href(name),
                                "chip",
                                null))
                        .toList()));
    }

    private Reply detail(Visit visit) {
        JsonNode object = reader.apply(visit);
        if (!modeOf(visit, object).equals(visit.mode())) {
            return new Reply.Redirect(Visit.hrefIn(modeOf(visit, object), name, visit.id()));
        }
        Cell shownBadge = badge.cell().apply(visit, object);
        return new Reply.Screen(
                200,
                parent(visit),
                titleOf(visit, object),
                shownBadge.equals(Cell.NONE) ? null : shownBadge,
                null,
                buttons(visit, actions, object),
                sections.stream()
                        .flatMap(section -> section.apply(visit, object).stream())
                        .toList(),
                busyStatuses.contains(object.path("status").stringValue("")));
    }

    private static void addForm(List<Route> routes, String prefix, Action action, Function<Visit, ActionPage> page) {
        Function<Visit, ActionPage> checked = visit -> {
            if (!visit.may(action.method, action.template)) {
                throw new Refusal(403, "forbidden", null, visit.words().get("problem.role"));
            }
            return page.apply(visit);
        };
        routes.add(new Route("GET", prefix + action.name, checked.andThen(ActionPage::open)));
        if (!action.method.equals("GET")) {
            routes.add(new Route("POST", prefix + action.name, checked.andThen(ActionPage::submit)));
        }
    }

    private List<Button> buttons(Visit visit, List<Action> offered, JsonNode object) {
        return offered.stream()
                .filter(action -> action.inHeader && action.applies.test(visit, object))
                .flatMap(action -> button(visit, name, action, Map.of()).stream())
                .toList();
    }

    private List<Show> linkedColumns() {
        List<Show> linked = new ArrayList<>(columns);
        Show first = columns.getFirst();
        if (title != null) {
            linked.set(
                    0,
                    new Show(
                            first.label(),
                            first.numeric(),
                            (visit, row) -> first.cell()
                                    .apply(visit, row)
                                    .to(visit.href(name, row.get(idField).asString()))));
        }
        return linked;
    }

    private Map<String, String> inMode(Visit visit, Map<String, String> filters) {
        Map<String, String> query = new HashMap<>(filters);
        if (byMode) {
            query.put("mode", visit.mode());
        }
        return query;
    }

    private String modeOf(Visit visit, JsonNode object) {
        return liveOnly ? "live" : object.path("mode").stringValue(visit.mode());
    }

    private String titleOf(Visit visit, JsonNode object) {
        return Objects.requireNonNull(title).cell().apply(visit, object).plain();
    }

    private Link parent(Visit visit) {
        return new Link(visit.words().get("nav." + name), visit.href(name));
    }
}
