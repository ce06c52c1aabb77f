server:
  address: 127.0.0.1
  port: 8082
  servlet.session:
    tracking-modes: cookie
    cookie:
      # Cookies ignore ports, and payroll may run on the same host.
      name: CONSUMERS_SESSION
      same-site: lax

spring:
  application.name: payroll-consumers
  main.banner-mode: "off"
  datasource.hikari:
    # A plan made while a month was empty is a bad one a few seconds later.
    connection-init-sql: set plan_cache_mode = force_custom_plan; set jit = off
    # The server's detail quotes the failing row, which holds pay.
    data-source-properties.logServerErrorDetail: false
  mail.properties:
    mail.smtp.connectiontimeout: 10000
    mail.smtp.timeout: 60000
    mail.smtp.writetimeout: 60000

# A mail outage must not make the other consumers look ill.
management.health.mail.enabled: false

springdoc:
  api-docs:
    enabled: true
    path: /api/openapi.json
  paths-to-match: /api/**
  default-produces-media-type: application/json

# Each of the Kafka clients lists all its settings at INFO.
logging.level.org.apache.kafka: warn
