-- These tables grow by thousands of rows a second and are read by key. With the default sample size and rhythm,
-- analysing them would keep taking processor time from payments.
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

-- Services keep what they have read of these tables for as long as this stays the same.
create table directory_version (version text not null);
insert into directory_version values (gen_random_uuid());

create function renew_directory_version() returns trigger language plpgsql as $$
begin
  update directory_version set version = gen_random_uuid();
  return null;
end $$;

-- At the commit, so that this row is a transaction's last lock and can be no part of a deadlock.
do $$
declare
  relation text;
begin
  foreach relation in array '{merchants,apps,operators,api_keys,channel_accounts}'::text[] loop
    execute format('create constraint trigger is_cached after insert or update or delete on %I initially deferred
      for each row execute function renew_directory_version()', relation);
  end loop;
end $$;
