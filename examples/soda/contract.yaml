# Soda's contracts name no file, so: troth verify contract.yaml --data customers.csv
dataset: warehouse/crm/customers
check_attributes:
  owner: crm-team
checks:
  - schema:
  - row_count:
columns:
  - name: customer_id
    checks:
      - missing:
      - duplicate:
  - name: country
    checks:
      - invalid:
          valid_values: [DE, FR, NO, SE]
  - name: phone
    checks:
      - missing:
          threshold: {metric: percent, must_be_less_than: 10, level: warn}
