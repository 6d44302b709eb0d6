dataContractSpecification: 1.2.1
id: shipments
info:
  title: Shipments
  version: 2.0.0
  owner: logistics-team
servers:
  local: {type: local, format: json, path: shipments.jsonl}
models:
  shipments:
    fields:
      shipment_id:
        type: string
        required: true
        unique: true
      weight_kg:
        type: decimal
        exclusiveMinimum: 0
      address:
        type: object
        fields:
          postcode:
            type: string
            required: true
            pattern: '^[0-9]{4,5}$'
