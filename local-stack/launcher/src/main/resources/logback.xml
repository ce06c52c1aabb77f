<configuration>
  <!-- The terminal is for progress. Each server has a log file of its own. -->
  <root level="OFF"/>
</configuration>
