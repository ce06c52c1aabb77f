server:
  address: 127.0.0.1
  servlet.session:
    tracking-modes: cookie
    cookie:
      name: PAYROLL_SESSION
      same-site: lax
  # Lets a client finish sending a refused roster, and so read the answer.
  tomcat.max-swallow-size: 256MB

spring:
  application.name: payroll
  main.banner-mode: "off"
  datasource.hikari:
    # Tables grow a millionfold within seconds, which makes a cached plan a bad one.
    connection-init-sql: set plan_cache_mode = force_custom_plan; set jit = off
    # PostgreSQL's error details quote the failing row, and so someone's pay.
    data-source-properties.logServerErrorDetail: false
  flyway.schemas: payroll
  jpa.open-in-view: false
  data.jpa.repositories.enabled: false
  mvc:
    format.date: iso
    log-resolved-exception: false
  servlet.multipart:
    max-file-size: 256MB
    max-request-size: 257MB

springdoc:
  api-docs:
    enabled: true
    path: /api/openapi.json
  paths-to-match: /api/**
  default-produces-media-type: application/json

logging.level:
  org.apache.kafka: warn
  # This logger repeats the values that a request got wrong.
  org.springframework.web.servlet.mvc.support.DefaultHandlerExceptionResolver: error
