<configuration>
  <!-- Logback would warn, on standard output, of the appender that is not in use. -->
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>
  <contextListener class="ch.qos.logback.classic.jul.LevelChangePropagator"/>

  <!-- Standard output is for results. -->
  <appender name="text" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSXXX} %-5level [%thread] %logger{0}: %msg %kvp{NONE}%n</pattern>
    </encoder>
  </appender>
  <appender name="json" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder class="io.paystream.service.JsonLogs"/>
  </appender>

  <!-- Only our own level is a setting: libraries log request bodies and credentials at their finer levels. -->
  <logger name="io.paystream" level="${PAYSTREAM_LOG_LEVEL:-INFO}"/>

  <!-- These warn about things that are normal here. What matters in them is reported by our own code. -->
  <logger name="kafka" level="ERROR"/>
  <logger name="state.change.logger" level="ERROR"/>
  <logger name="org.apache.kafka" level="ERROR"/>
  <logger name="org.apache.kafka.controller.ReplicationControlManager" level="OFF"/>
  <logger name="io.debezium.connector.postgresql.connection.PostgresDefaultValueConverter" level="ERROR"/>
  <logger name="io.debezium.metrics.stats.MeasurementCollector" level="ERROR"/>
  <logger name="io.paystream.embedded" level="WARN"/>
  <logger name="org.apache.catalina.loader" level="ERROR"/>
  <logger name="org.flywaydb" level="ERROR"/>
  <logger name="com.zaxxer.hikari" level="ERROR"/>
  <logger name="org.springframework.context.annotation" level="ERROR"/>
  <logger name="org.springframework.boot.web.server.servlet.context" level="ERROR"/>
  <logger name="org.springframework.boot.SpringApplication" level="OFF"/>
  <logger name="org.springframework.boot.diagnostics" level="OFF"/>
  <logger name="org.springframework.web.servlet.PageNotFound" level="OFF"/>

  <root level="WARN">
    <appender-ref ref="${PAYSTREAM_LOG_FORMAT:-text}"/>
  </root>
</configuration>
