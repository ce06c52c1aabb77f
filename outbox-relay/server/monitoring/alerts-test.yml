# promtool test rules alerts-test.yml
rule_files: [alerts.yml]
tests:
  - name: a busy leader and its standby are quiet
    interval: 1m
    input_series:
      - {series: 'waybill_relay_advancing{job="a",instance="1"}', values: 1+0x20}
      - {series: 'waybill_relay_advancing{job="a",instance="2"}', values: 0+0x20}
      - {series: 'waybill_status_leader_present{job="a"}', values: 1+0x20}
      - {series: 'waybill_status_reachable{job="a",system="database"}', values: 1+0x20}
      - {series: 'waybill_status_reachable{job="a",system="kafka"}', values: 1+0x20}
      - {series: 'waybill_status_halted{job="a",owner="relay"}', values: 0+0x20}
      - {series: 'waybill_status_lag_seconds{job="a"}', values: 1+0x20}
      - {series: 'waybill_status_slot_retained_bytes{job="a"}', values: 1000+0x20}
      - {series: 'waybill_status_slot_headroom_bytes{job="a"}', values: 9000+0x20}
      - {series: 'waybill_status_held_events{job="a",owner="tax",state="parked"}', values: 0+0x20}
      - {series: 'waybill_status_held_events{job="a",owner="tax",state="retrying"}', values: 2+0x20}
      - {series: 'waybill_status_consumer_lag{job="a",consumer="tax"}', values: 9000-100x20}
      - {series: 'waybill_status_consumer_reachable{job="a",consumer="tax"}', values: 1+0x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: []

  - name: one database loses all its relays
    interval: 1m
    input_series:
      - {series: 'waybill_relay_advancing{job="a"}', values: 1+0x3}
      - {series: 'waybill_relay_advancing{job="b"}', values: 1+0x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="WaybillNoRelay"}', value: 1}

  - name: an outage of both
    interval: 1m
    input_series:
      - {series: 'waybill_relay_advancing{job="a"}', values: 0+0x20}
      - {series: 'waybill_status_reachable{job="a",system="database"}', values: 0+0x20}
      - {series: 'waybill_status_reachable{job="a",system="kafka"}', values: 0+0x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="WaybillDatabaseUnreachable"}', value: 1}
          - {labels: '{alertname="WaybillKafkaUnreachable"}', value: 1}

  - name: a halted relay
    interval: 1m
    input_series:
      - {series: 'waybill_relay_advancing{job="a"}', values: 0+0x20}
      - {series: 'waybill_status_leader_present{job="a"}', values: 0+0x20}
      - {series: 'waybill_status_halted{job="a",owner="relay"}', values: 1+0x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="WaybillHalted"}', value: 1}
          - {labels: '{alertname="WaybillNoLeader"}', value: 1}

  - name: a stuck leader
    interval: 1m
    input_series:
      - {series: 'waybill_relay_advancing{job="a"}', values: 0+0x20}
      - {series: 'waybill_status_leader_present{job="a"}', values: 1+0x20}
      - {series: 'waybill_status_lag_seconds{job="a"}', values: 0+60x20}
      - {series: 'waybill_status_slot_retained_bytes{job="a"}', values: 9000000000+0x20}
      - {series: 'waybill_status_slot_headroom_bytes{job="a"}', values: 1000000000+0x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="WaybillStalled"}', value: 1}
          - {labels: '{alertname="WaybillLagging"}', value: 1}
          - {labels: '{alertname="WaybillSlotNearLimit"}', value: 1}
          - {labels: '{alertname="WaybillWalPilingUp"}', value: 1}

  - name: consumers in trouble
    interval: 1m
    input_series:
      - {series: 'waybill_relay_advancing{job="a"}', values: 1+0x20}
      - {series: 'waybill_status_held_events{job="a",owner="tax",state="parked"}', values: 1+0x20}
      - {series: 'waybill_status_consumer_lag{job="a",consumer="tax"}', values: 40+0x20}
      - {series: 'waybill_status_consumer_reachable{job="a",consumer="finance"}', values: 0+0x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="WaybillEventsParked"}', value: 1}
          - {labels: '{alertname="WaybillConsumerBehind"}', value: 1}
          - {labels: '{alertname="WaybillConsumerUnreachable"}', value: 1}
