<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d %level %logger %msg%n</pattern>
    </encoder>
  </appender>
  <!-- Writes the line that says the broker has started. -->
  <logger name="kafka.server.KafkaRaftServer" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="out"/>
  </root>
</configuration>
