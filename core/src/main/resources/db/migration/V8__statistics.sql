-- These tables grow by thousands of rows a second and are read by key. With the default sample size and rhythm,
-- analysing them would take a tenth of the processor time of a payment.
do $$
declare
  part record;
begin
  for part in
    select attrelid::regclass as relation, attname from pg_attribute
    where attnum > 0 and not attisdropped and attrelid = any(
      '{orders,attempts,reports,settle_results,receipts,outbox,jobs,deliveries,ledger_entries,pending_funds,idempotency_keys,heard_events}'::regclass[])
  loop
    execute format('alter table %s alter %I set statistics %s', part.relation, part.attname,
      case when part.attname in ('payload', 'raw_body', 'raw_headers', 'history', 'ids', 'body', 'metadata') then 0 else 10 end);
    execute format('alter table %s set (autovacuum_analyze_scale_factor = 0.3)', part.relation);
  end loop;
end $$;
