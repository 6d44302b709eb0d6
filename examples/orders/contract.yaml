apiVersion: v3.1.0
kind: DataContract
id: orders
name: Orders
version: 1.0.0
status: active
team:
  name: checkout-team
servers:
  - {server: local, type: local, format: csv, path: orders.csv}
schema:
  - name: orders
    quality:
      - {metric: rowCount, mustBeGreaterThan: 0}
    properties:
      - name: order_id
        logicalType: integer
        primaryKey: true
      - name: email
        logicalType: string
        classification: pii
        required: true
        logicalTypeOptions:
          format: email
      - name: quantity
        logicalType: integer
        logicalTypeOptions: {minimum: 1, maximum: 100}
      - name: placed_at
        logicalType: timestamp
        required: true
