package io.paystream.faults.schedule;

import java.util.List;

/** What a fault strikes. Faults on different targets overlap, and those on one take turns. */
public enum Target {
    API,
    SETTLE,
    NOTIFIER,
    RELAY,
    POSTGRES,
    KAFKA,
    CHANNEL;

    /** The kinds that it suffers, in proportion. A polling relay has no slot and no offsets to lose. */
    List<Kind> kinds(boolean streaming) {
        List<Kind> kinds = switch (this) {
            case API, RELAY ->
                List.of(
                        Kind.KILL,
                        Kind.KILL,
                        Kind.KILL_ALL,
                        Kind.FREEZE,
                        Kind.LONG_FREEZE,
                        Kind.RESTART,
                        Kind.CUT,
                        Kind.STALL);
            case SETTLE, NOTIFIER ->
                List.of(
                        Kind.KILL,
                        Kind.KILL,
                        Kind.KILL_ALL,
                        Kind.FREEZE,
                        Kind.FREEZE_PAST_LEASE,
                        Kind.RESTART,
                        Kind.CUT,
                        Kind.STALL);
            case POSTGRES ->
                List.of(
                        Kind.KILL,
                        Kind.KILL,
                        Kind.FREEZE,
                        Kind.LONG_FREEZE,
                        Kind.RESTART,
                        Kind.CUT,
                        Kind.DROP_SLOT,
                        Kind.DELETE_OFFSETS);
            case KAFKA ->
                List.of(
                        Kind.KILL,
                        Kind.KILL_ALL,
                        Kind.FREEZE,
                        Kind.LONG_FREEZE,
                        Kind.RESTART,
                        Kind.CUT,
                        Kind.STALL,
                        Kind.DELETE_TOPIC);
            case CHANNEL ->
                List.of(
                        Kind.OUTAGE,
                        Kind.LOSE_CALLBACKS,
                        Kind.DELAY_CALLBACKS,
                        Kind.REPEAT_CALLBACKS,
                        Kind.REORDER_CALLBACKS,
                        Kind.LOSE_REPLIES,
                        Kind.DELAY_REPLIES,
                        Kind.FAIL_REQUESTS);
        };
        return kinds.stream()
                .filter(kind -> streaming || (kind != Kind.DROP_SLOT && kind != Kind.DELETE_OFFSETS))
                .toList();
    }
}
