package io.paystream.faults.judge;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The broken promises. Each has a count and its first few examples. */
public final class Findings {
    private static final int EXAMPLES = 5;

    private final Map<Promise, Integer> counts = new EnumMap<>(Promise.class);
    private final Map<Promise, List<String>> examples = new EnumMap<>(Promise.class);

    public void add(Promise promise, String finding) {
        if (counts.merge(promise, 1, Integer::sum) <= EXAMPLES) {
            examples.computeIfAbsent(promise, _ -> new ArrayList<>()).add(finding);
        }
    }

    public Set<Promise> broken() {
        return counts.keySet();
    }

    public int count(Promise promise) {
        return counts.getOrDefault(promise, 0);
    }

    public List<String> examples(Promise promise) {
        return examples.getOrDefault(promise, List.of());
    }

    @Override
    public String toString() {
        return counts + " " + examples;
    }
}
