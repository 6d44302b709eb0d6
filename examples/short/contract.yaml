# troth verify contract.yaml --data refunds.jsonl --now 2026-03-10T12:00:00Z
subject: refunds-value
owner: payments-team
compatibility: BACKWARD
freshness_slo: 5m
freshness_column: refunded_at
semantics:
  amount: {type: decimal, currency: EUR, required: true, min: 0}
  reason: {type: enum, values: [DAMAGED, LATE, UNWANTED]}
  refunded_at: {type: timestamp, required: true}
