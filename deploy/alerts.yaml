# Example Prometheus rules. They expect the scrape job to be named "duewheel".
groups:
  - name: duewheel
    rules:
      - alert: DuewheelDown
        expr: up{job="duewheel"} == 0 or duewheel_healthy == 0
        for: 1m
        labels: {severity: page}
        annotations:
          summary: "{{ $labels.instance }} is down, or cannot reach its store."
      # A queue's lateness includes its consumers' delay; leave out a slow one with {target!="NAME"}.
      - alert: DuewheelLate
        expr: histogram_quantile(0.99, sum by (le, target) (rate(duewheel_lateness_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Events leave for {{ $labels.target }} more than a second late."
      - alert: DuewheelBacklog
        expr: duewheel_backlog > 1000
        for: 5m
        labels: {severity: page}
        annotations:
          summary: Deadlines fall due faster than they are handled.
      - alert: DuewheelDeliveryOld
        expr: duewheel_delivery_age_seconds > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: An event has waited for its target for over 15 minutes.
      - alert: DuewheelDeliveriesFailing
        expr: sum by (target) (rate(duewheel_delivery_attempts_total{outcome!="delivered"}[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.target }} keeps refusing events."
      - alert: DuewheelDeliveriesParked
        expr: duewheel_deliveries{state="parked"} > 0
        labels: {severity: warning}
        annotations:
          summary: Parked events wait for an operator to send them again or discard them.
      - alert: DuewheelCommitsSlow
        expr: histogram_quantile(0.99, sum by (le, instance) (rate(duewheel_commit_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The store of {{ $labels.instance }} takes over 250 ms for a commit."
      - alert: DuewheelRefusingCallers
        expr: rate(duewheel_http_replies_total{status=~"5.."}[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} answers callers with {{ $labels.status }}."
