apiVersion: v3.1.0
kind: DataContract
id: payments
name: Payments
version: 1.2.0
status: active
team:
  name: payments-team
servers:
  - {server: local, type: local, format: csv, path: payments.csv}
schema:
  - name: payments
    properties:
      - name: payment_id
        logicalType: string
        required: true
        unique: true
      - name: amount
        logicalType: number
        required: true
        logicalTypeOptions:
          minimum: 0
      - name: currency
        logicalType: string
        required: true
        quality:
          - metric: invalidValues
            arguments:
              validValues: [EUR, GBP, USD]
            mustBe: 0
