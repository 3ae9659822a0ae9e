-- What keeps the pipeline whole when Kafka loses records, and the money safe when the database goes back in time.

-- The oldest schema whose services can work on this one. A migration that older services cannot live with raises it.
create table schema_floor (version integer not null);
insert into schema_floor values (1);

-- A dump restores into other objects, even on the same server.
create function database_identity() returns text language sql stable
  return (select system_identifier from pg_control_system()) || ':'
    || (select oid from pg_database where datname = current_database()) || ':' || 'outbox'::regclass::oid;

create function database_timeline() returns text language sql
  return left(pg_walfile_name(pg_current_wal_lsn()), 8);

-- This run of Postgres, as the services last saw it.
create table incarnation (
  identity     text not null,
  timeline     text not null,
  started_at   timestamptz not null,
  vouched      boolean not null, -- Kafka has been asked whether it remembers a later state of this database
  hold_reason  text, -- while set, no refund or payout is sent
  held_at      timestamptz
);
insert into incarnation values (database_identity(), database_timeline(), pg_postmaster_start_time(), true);

create table canary (
  number       bigint not null,
  sent_at      timestamptz not null,
  synchronous  boolean not null, -- commits waited for a standby then
  arrived_at   timestamptz not null, -- of the latest that has come all the way
  took_ms      integer,
  horizon      bigint not null -- every transaction below this was published before that one
);
insert into canary values (0, '-infinity', false, now(), null, 0);

-- Every connection calls this before its first use, so nothing is written to a restored database unnoticed.
create function notice_restart() returns void language plpgsql as $$
declare
  known incarnation;
  reason text;
begin
  if exists (select from incarnation where started_at = pg_postmaster_start_time() and identity = database_identity()) then
    return;
  end if;
  select * into known from incarnation for update;
  if known.identity <> database_identity() then
    reason = 'The data is in another database than before, as after a restore from a dump';
  elsif known.started_at = pg_postmaster_start_time() then
    return;
  -- No backup holds a slot. The column is read through JSON because Postgres has it only from version 17.
  elsif known.timeline <> database_timeline() and not (
      (select synchronous from canary)
      and exists (select from pg_replication_slots s where database = current_database() and to_jsonb(s) ->> 'synced' = 'true')) then
    reason = 'The database is on a new timeline, and not through a failover to a synchronous standby';
  end if;
  update incarnation set identity = database_identity(), timeline = database_timeline(),
    started_at = pg_postmaster_start_time(), vouched = false,
    hold_reason = coalesce(hold_reason, reason), held_at = coalesce(held_at, case when reason is not null then now() end);
  -- Transactions come slower than microseconds, so this is past every number that a lost future can have handed out.
  update outbox_clock set base = greatest(extract(epoch from now()) * 1000000, (select max(tx_id) from outbox))::bigint
    + 1000000 - pg_current_xact_id()::text::bigint;
end $$;

-- The ids in each poll that the notifiers have read from Kafka. Losing these only publishes some events twice.
create unlogged table heard_events (
  before_tx    bigint not null default outbox_tx(), -- later than the transaction of each of them
  -- Ids rise with time, so these spare an audit that has fallen behind from unpacking every poll for every slice.
  least_id     text collate "C" not null,
  greatest_id  text collate "C" not null,
  ids          text[] not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
alter table heard_events alter ids set storage external;

-- How far the outbox is known to have reached Kafka.
create table outbox_audit (tx_id bigint not null, position bigint not null);
insert into outbox_audit values (0, 0);

-- Kafka gives a topic a new id when it is made again.
create table kafka_topics (name text collate "C" primary key, topic_id text not null);

-- The events of lost topics are published again, from the cursor up to until_tx.
create table topic_refill (topics text[] not null, tx_id bigint not null, position bigint not null, until_tx bigint not null);
insert into topic_refill values ('{}', 0, 0, 0);

-- Rows of earlier transactions are on Kafka and dealt with, so a relay that starts over need not send them.
create function outbox_confirmed_before() returns bigint language sql stable
  return least((select tx_id from outbox_audit), (select tx_id from outbox_sweep));

-- The relay's offsets belong to one slot. With a new generation it starts without any.
create table relay_slot (generation text not null);
insert into relay_slot values (gen_random_uuid());
create table relay_offsets (key bytea primary key, value bytea not null);

-- The polling relay's queue. That relay turns the trigger on, and the streaming one turns it off.
create table outbox_unsent (
  position  bigint primary key,
  tx_id     bigint not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20000);

create function queue_for_polling() returns trigger language plpgsql as $$
begin
  insert into outbox_unsent select position, tx_id from added;
  return null;
end $$;

create trigger polled after insert on outbox referencing new table as added execute function queue_for_polling();
alter table outbox disable trigger polled;

-- The cursors of the pass under way, and the time of the latest event that is gone.
create table pruning (tx_id bigint not null, position bigint not null, report_id text collate "C" not null, events_until timestamptz not null);
insert into pruning values (0, 0, '', '-infinity');

-- The last event of each type that each feed has lost to pruning.
create table pruned_feeds (
  audience  text collate "C" not null,
  topic     text not null,
  tx_id     bigint not null,
  position  bigint not null,
  primary key (audience, topic)
);

insert into jobs (kind, subject, lane, due_at) values ('prune', 'history', 'prune', now());
