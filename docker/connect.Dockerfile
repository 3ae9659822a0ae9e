# A Kafka Connect worker that runs the outbox connector in place of outbox-relay.
FROM maven:3.10-eclipse-temurin-25 AS plugin
RUN mvn --batch-mode --quiet dependency:copy -DoutputDirectory=/download \
        -Dartifact=io.debezium:debezium-connector-postgres:3.8.0.Final:tar.gz:plugin \
    && mkdir /plugins && tar --extract --gzip --no-same-owner --file /download/*.tar.gz --directory /plugins

FROM apache/kafka:4.4.0 AS kafka

FROM eclipse-temurin:25-jre
RUN apt-get update && apt-get install --yes --no-install-recommends curl && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home connect
COPY --from=kafka /opt/kafka /opt/kafka
COPY --from=plugin /plugins /opt/connect/plugins
COPY connect-config/outbox-connector.json docker/connect/ /opt/connect/
ENV LOG_DIR=/tmp/logs
USER 10001
HEALTHCHECK --interval=5s --timeout=10s --start-period=120s CMD ["sh", "/opt/connect/health"]
ENTRYPOINT ["sh", "/opt/connect/start"]
