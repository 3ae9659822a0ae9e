# The distribution. Its command chooses the service: api-service, settle-worker, notifier-worker or outbox-relay.
FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked \
    mvn --batch-mode --quiet -Dquick --projects cli --also-make package

FROM eclipse-temurin:25-jre
RUN apt-get update && apt-get install --yes --no-install-recommends curl && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home paystream
COPY --from=build /source/cli/target/paystream /opt/paystream
ENV PATH=/opt/paystream/bin:$PATH PAYSTREAM_MANAGEMENT_PORT=9090
USER 10001
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=10s --start-period=90s \
    CMD curl --fail --silent "http://127.0.0.1:$PAYSTREAM_MANAGEMENT_PORT/health"
ENTRYPOINT ["paystream"]
CMD ["--help"]
