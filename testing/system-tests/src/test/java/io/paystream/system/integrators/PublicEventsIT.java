package io.paystream.system.integrators;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.paystream.client.Event;
import io.paystream.client.TypedEvent;
import io.paystream.core.outbox.EventType;
import io.paystream.system.harness.Deployment;
import io.paystream.system.integrators.PublicTopics.Published;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** What is really on the public topics, against what the documents and the client say of it. */
class PublicEventsIT {
    private static final JsonMapper SNAKE_CASE = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .build();

    @RegisterExtension
    static final Deployment deployment = Deployment.ofItsOwn();

    private static EventDocuments documents;
    private static List<Published> records;
    private static List<String> secrets;

    @BeforeAll
    static void emitEverything() throws IOException {
        documents = new EventDocuments();
        var month = new EventfulMonth(deployment);
        month.play();
        secrets = month.secrets();
        records = PublicTopics.readAll(deployment);
    }

    @Test
    void everyTypeIsDocumentedAndWasSeen() {
        List<String> types = EventType.publicNames();

        assertThat(documents.channels()).containsExactlyInAnyOrderElementsOf(types);
        assertThat(documents.operations()).containsExactlyInAnyOrderElementsOf(types);
        assertThat(documents.typesWithASchema()).containsExactlyInAnyOrderElementsOf(types);
        assertThat(records).extracting(Published::topic).hasSameElementsAs(types);
    }

    @Test
    void everyRecordHasItsDocumentedKeyHeadersAndFieldsAndNoOthers() {
        assertThat(records).isNotEmpty().allSatisfy(documents::check);
    }

    @Test
    void sequenceCountsTheEventsOfOneKeyWithoutGaps() {
        assertThat(records.stream()
                        .collect(groupingBy(
                                Published::key,
                                mapping(record -> record.json().get("sequence").asInt(), toSet()))))
                .allSatisfy((_, sequences) -> assertThat(sequences)
                        .hasSameElementsAs(IntStream.rangeClosed(1, sequences.size())
                                .boxed()
                                .toList()));
    }

    @Test
    void noSecretIsOnAPublicTopic() {
        assertThat(records)
                .isNotEmpty()
                .allSatisfy(record ->
                        assertThat(record.toString()).doesNotContain(secrets).doesNotContain("whsec_"));
    }

    @Test
    void clientGivesEachTypeItsOwnRecordWithEveryField() {
        assertThat(records).isNotEmpty().allSatisfy(record -> {
            TypedEvent typed = Event.parse(record.value().getBytes(UTF_8)).typed();
            JsonNode wrapper = SNAKE_CASE.valueToTree(typed);

            assertThat(typed.getClass().getSimpleName())
                    .isEqualToIgnoringCase(record.topic().replaceAll("[._]", ""));
            assertThat(wrapper.iterator().next().propertyNames())
                    .containsAll(record.json().get("data").propertyNames());
        });
    }
}
