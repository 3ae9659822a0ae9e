package io.paystream.relay.engine;

import io.debezium.connector.postgresql.PostgresConnector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.connector.Task;

/** Debezium's Postgres connector, run with a {@link PromptTask}. */
public final class PromptConnector extends PostgresConnector {
    @Override
    public Class<? extends Task> taskClass() {
        return PromptTask.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        return super.taskConfigs(maxTasks).stream().map(PromptConnector::prompt).toList();
    }

    private static Map<String, String> prompt(Map<String, String> given) {
        Map<String, String> config = new HashMap<>(given);
        // Debezium chooses its snapshot queries by this name.
        config.put("connector.class", PostgresConnector.class.getName());
        config.put("queue.provider.type", Arrivals.NAME);
        config.put("driver.socketFactory", PatientSockets.class.getName());
        // With those two, this is only how long the reader sleeps after five waits on its socket.
        config.put("poll.interval.ms", "1");
        return config;
    }
}
