-- The table of orders.sql with its faults mended, and one negative amount in the very last row: the worst case for a
-- checker that looks for its sample rows in a second pass.
CREATE OR REPLACE VIEW last_row AS
SELECT * EXCLUDE (i) REPLACE (
  md5(i::VARCHAR)::UUID::VARCHAR AS order_id,
  replace(email, 'not-an-address', 'mended@shop.example') AS email,
  replace(status, '_PARTIAL', '') AS status,
  (CASE WHEN i = getvariable('rows') - 1 THEN -4500 ELSE abs(amount) END)::DECIMAL(12, 2) AS amount,
  replace(currency, 'ZZZ', 'EUR') AS currency)
FROM (SELECT *, date_diff('second', TIMESTAMP '2026-01-01 00:00:00', created_at) AS i FROM orders);
