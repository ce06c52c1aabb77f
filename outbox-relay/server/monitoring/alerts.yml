# Scrape /actuator/prometheus of every relay, with one job for each database.
# Each alert has an entry of its own name in docs/runbook.md.
groups:
  - name: waybill
    rules:
      - alert: WaybillNoRelay
        expr: >
          absent(waybill_relay_advancing)
          or (max by (job) (max_over_time(waybill_relay_advancing[1d])) unless max by (job) (waybill_relay_advancing))
        for: 1m
        labels: {severity: critical}
        annotations: {summary: No relay answers.}

      - alert: WaybillNoLeader
        expr: max by (job) (waybill_status_leader_present) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "Relays are running, but none leads."}

      - alert: WaybillStalled
        expr: >
          max by (job) (waybill_relay_advancing) == 0
          and max by (job) (waybill_status_leader_present) == 1
        for: 2m
        labels: {severity: critical}
        annotations: {summary: The leader's position is not advancing.}

      - alert: WaybillDatabaseUnreachable
        expr: waybill_status_reachable{system="database"} == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: A relay cannot query PostgreSQL.}

      - alert: WaybillKafkaUnreachable
        expr: waybill_status_reachable{system="kafka"} == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: A relay cannot reach Kafka.}

      - alert: WaybillHalted
        expr: max by (job, owner) (waybill_status_halted) == 1
        labels: {severity: critical}
        annotations: {summary: The relay or a consumer waits for an operator.}

      - alert: WaybillLagging
        expr: max by (job) (waybill_status_lag_seconds) > 60
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Events take over a minute to reach Kafka.}

      - alert: WaybillSlotNearLimit
        expr: >
          max by (job) (waybill_status_slot_retained_bytes)
          > 3 * min by (job) (waybill_status_slot_headroom_bytes)
        for: 1m
        labels: {severity: warning}
        annotations: {summary: The slot has used three quarters of the WAL that it may keep.}

      - alert: WaybillWalPilingUp
        expr: max by (job) (waybill_status_slot_retained_bytes) > 8 * 2^30
        for: 5m
        labels: {severity: warning}
        annotations: {summary: The slot keeps over 8 GiB of WAL.}

      - alert: WaybillEventsParked
        expr: max by (job, owner) (waybill_status_held_events{state="parked"}) > 0
        labels: {severity: warning}
        annotations: {summary: Events are parked.}

      - alert: WaybillConsumerBehind
        expr: >
          max by (job, consumer) (waybill_status_consumer_lag > 0 and delta(waybill_status_consumer_lag[5m]) >= 0
            and min_over_time(waybill_status_consumer_lag[5m]) > 0)
        for: 10m
        labels: {severity: warning}
        annotations: {summary: A consumer is behind and is not catching up.}

      - alert: WaybillConsumerUnreachable
        expr: max by (job, consumer) (waybill_status_consumer_reachable) == 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: A consumer's tables cannot be read.}
