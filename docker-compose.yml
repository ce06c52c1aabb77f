# The whole system on one machine, with two relays. See docs/deploy.md.
#   deploy/new-passwords && docker compose up --build --wait
name: waybill

x-service: &service
  restart: unless-stopped
  read_only: true
  # Kafka's compression libraries unpack native code here.
  tmpfs: ["/tmp:exec,mode=1777"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  depends_on:
    postgres: {condition: service_healthy}
    kafka: {condition: service_healthy}

x-relay: &relay
  <<: *service
  build: {context: ., dockerfile: deploy/Dockerfile, target: relay}
  mem_limit: 640m
  environment:
    WAYBILL_RELAY_DATABASE_URL: &database jdbc:postgresql://postgres:5432/waybill?user=postgres&password=${DATABASE_PASSWORD:?run deploy/new-passwords}
    WAYBILL_RELAY_KAFKA: kafka:9092
    WAYBILL_CONSOLE_PASSWORD: ${OPERATOR_PASSWORD:?run deploy/new-passwords}

x-payroll-environment: &payroll-environment
  SPRING_DATASOURCE_URL: *database
  SPRING_KAFKA_BOOTSTRAP_SERVERS: kafka:9092
  PAYROLL_USERS_PREPARER_PASSWORD: ${PREPARER_PASSWORD:?run deploy/new-passwords}
  PAYROLL_USERS_APPROVER_PASSWORD: ${APPROVER_PASSWORD:?run deploy/new-passwords}

services:
  postgres:
    image: postgres:18
    user: postgres
    restart: unless-stopped
    shm_size: 256m
    command:
      - --wal_level=logical
      # Caps what a stopped relay can make the server keep.
      - --max_slot_wal_keep_size=10GB
      # Statements and error details quote rows, and so payloads.
      - --log_error_verbosity=terse
      - --log_min_error_statement=panic
    environment:
      POSTGRES_DB: waybill
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?run deploy/new-passwords}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, because the image's set-up runs a server that listens on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 3s
      start_period: 60s

  kafka:
    image: apache/kafka:4.4.0
    user: appuser
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_ADD_PARTITIONS_TO_TXN_RETRY_BACKOFF_MS: "1"
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "localhost:9092", --list]
      interval: 15s
      timeout: 15s
      start_period: 60s

  # The image has a health check of its own.
  mail:
    image: axllent/mailpit:v1.27
    user: "65534:65534"
    restart: unless-stopped
    ports: ["127.0.0.1:8025:8025"]

  # One leads and the other stands by. This and the next three have the Dockerfile's health check.
  relay-1:
    <<: *relay
    ports: ["127.0.0.1:8091:8080"]

  relay-2:
    <<: *relay
    ports: ["127.0.0.1:8092:8080"]

  payroll:
    <<: *service
    build: {context: ., dockerfile: deploy/Dockerfile, target: payroll}
    mem_limit: 2g
    environment: *payroll-environment
    ports: ["127.0.0.1:8081:8080"]

  consumers:
    <<: *service
    build: {context: ., dockerfile: deploy/Dockerfile, target: consumers}
    mem_limit: 1g
    environment:
      <<: *payroll-environment
      SPRING_MAIL_HOST: mail
      SPRING_MAIL_PORT: "1025"
    ports: ["127.0.0.1:8082:8080"]

volumes:
  postgres:
  kafka:
