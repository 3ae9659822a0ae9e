-- Tables on the payment path have no foreign keys: each check would lock a parent row that many payments share.
-- Their rows are written together in one transaction, and `paystream verify` looks for orphans.
-- Ids are compared as bytes (collate "C"), which is cheaper and keeps them in the order of their making.

-- A time as the API writes it, whatever the session's time zone is.
create function rfc3339(at timestamptz) returns text language sql stable
return to_char(at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"');

create table merchants (
  id                text collate "C" primary key,
  name              text not null,
  status            text not null check (status in ('submitted', 'approved', 'rejected', 'suspended')),
  status_reason     text,
  details           json not null,
  fee_plan          json not null,
  settlement_terms  json not null,
  created_at        timestamptz not null
);

create table apps (
  id                        text collate "C" primary key,
  merchant_id               text collate "C" not null references merchants,
  name                      text not null,
  mode                      text not null check (mode in ('test', 'live')),
  accepts_late_payments     boolean not null default false,
  webhook_allowed_networks  text[] not null default '{}',
  max_requests_per_second   integer not null default 10000,
  created_at                timestamptz not null
);
create index on apps (merchant_id);

create table operators (
  id           text collate "C" primary key,
  name         text not null,
  role         text not null check (role in ('admin', 'finance', 'support', 'merchant')),
  merchant_id  text collate "C" references merchants,
  created_at   timestamptz not null,
  disabled_at  timestamptz,
  check ((role = 'merchant') = (merchant_id is not null))
);
create unique index on operators (lower(name)) where disabled_at is null;

-- Keys are 256 random bits, so a plain SHA-256 is enough to make a stolen table useless.
create table api_keys (
  id          text collate "C" primary key,
  key_hash    bytea not null unique,
  owner_id    text collate "C" not null, -- an app or an operator
  ends_with   text not null,
  created_at  timestamptz not null,
  expires_at  timestamptz
);
create index on api_keys (owner_id);

-- One known text under the master key, so that a service started with another key refuses to run.
create table master_key_check (
  only_row    boolean primary key default true check (only_row),
  ciphertext  bytea not null
);

create table channel_accounts (
  id           text collate "C" primary key,
  method       text not null,
  mode         text not null check (mode in ('test', 'live')),
  merchant_id  text collate "C" references merchants, -- null for the platform's own
  name         text not null,
  credentials  bytea not null,
  created_at   timestamptz not null,
  settings     json not null,
  avoided_until timestamptz not null default 'epoch', -- while its circuit breaker is open
  check (method <> 'fake' or mode = 'test')
);
create index on channel_accounts (merchant_id);

-- When each account's next background call may start, shared by all workers.
create unlogged table channel_pace (
  account_id    text collate "C" primary key,
  next_call_at  timestamptz not null
);

create table products (
  app_id        text collate "C" not null references apps,
  sku           text collate "C" not null,
  subject       text not null,
  amount_minor  bigint not null check (amount_minor > 0),
  currency      text not null,
  biz_code      text,
  primary key (app_id, sku)
);

-- Paying an order changes no indexed column, and a page has room for a batch to pay all its orders, so it touches no index.
create table orders (
  order_no          text collate "C" primary key,
  app_id            text collate "C" not null,
  merchant_id       text collate "C" not null,
  mode              text not null,
  biz_ref           text collate "C" not null,
  biz_code          text,
  sku               text,
  subject           text not null,
  amount_minor      bigint not null check (amount_minor > 0),
  currency          text not null,
  metadata          text not null,
  return_url        text,
  checkout_secret   text not null default replace(gen_random_uuid()::text, '-', ''),
  mandate_id        text collate "C",
  saves_method      boolean not null default false, -- its payer agrees to that mandate; otherwise it is charged on it
  lifetime_seconds  integer not null,
  created_at        timestamptz not null,
  status            text not null check (status in ('pending', 'paid', 'canceled', 'expired')),
  expires_at        timestamptz not null,
  sequence          integer not null, -- of its latest event
  paid_at           timestamptz,
  channel_ref       text,
  fee_minor         bigint not null default 0,
  fee_rule          text,
  reserved_minor    bigint not null default 0, -- by refunds that have not failed
  fee_returned_minor bigint not null default 0,
  refunded_minor    bigint not null default 0,
  check (0 <= refunded_minor and refunded_minor <= reserved_minor and reserved_minor <= amount_minor),
  closed_as         text generated always as (case when status in ('canceled', 'expired') then status end) stored,
  unique (app_id, biz_ref),
  check ((status = 'paid') = (paid_at is not null and channel_ref is not null))
) with (fillfactor = 48);
create index on orders (app_id, order_no);
create index on orders (app_id, closed_as, order_no) where closed_as is not null;

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception '%', tg_argv[0] using errcode = 'integrity_constraint_violation';
end $$;

create trigger paid_is_final after update on orders for each row
  when (old.status = 'paid' and (new.status <> 'paid' or new.channel_ref <> old.channel_ref or new.fee_minor <> old.fee_minor))
  execute function refuse_change('A paid order stays paid, with the same receipt and fee');

-- The number that channels see is the order's followed by the ordinal in three digits.
create table attempts (
  order_no            text collate "C" not null,
  ordinal             integer not null,
  account_id          text collate "C" not null,
  method              text not null,
  scene               text,
  payer               text,
  routing             text not null, -- why this account was chosen
  extras              text, -- JSON, for the few with a cap, a quote or a failover
  created_at          timestamptz not null,
  expires_at          timestamptz not null,
  status              text not null check (status in ('pending', 'succeeded', 'failed', 'closed')),
  caller_waits        boolean not null, -- a request is waiting for the channel to open it
  provider_ref        text,
  render_type         text,
  payload             text,
  session_expires_at  timestamptz,
  failure_code        text,
  failure_message     text,
  next_query_at       timestamptz, -- null once the channel can take no more money on it
  primary key (order_no, ordinal)
) with (fillfactor = 48);

-- Everything a channel has told us, by callback or in answer to a query. One without a status named no payment.
create table reports (
  id            text collate "C" primary key,
  account_id    text collate "C" not null,
  source        text not null,
  received_at   timestamptz not null,
  traceparent   text not null,
  raw_headers   text,
  raw_body      bytea not null,
  note          text,
  order_no      text collate "C", -- as the channel claims; it counts only if that attempt is on this account
  attempt_no    text,
  provider_ref  text,
  receipt_id    text check (octet_length(receipt_id) <= 1000), -- it must fit the index of receipts
  status        text,
  amount_minor  bigint,
  currency      text,
  paid_at       timestamptz,
  failure_code  text
);
create index on reports (order_no);

create table settle_results (
  report_id   text collate "C" primary key,
  result      text not null,
  settled_at  timestamptz not null
);

-- The primary key is what books money exactly once. Rows are never removed.
create table receipts (
  account_id    text collate "C" not null,
  receipt_id    text collate "C" not null,
  report_id     text collate "C" not null,
  provider_ref  text not null,
  attempt_no    text,
  amount_minor  bigint not null,
  currency      text not null,
  paid_at       timestamptz not null,
  primary key (account_id, receipt_id)
);
create trigger receipts_are_kept before update or delete or truncate on receipts
  execute function refuse_change('Receipts are append-only');

-- A receipt that paid no order.
create table surpluses (
  id                    text collate "C" primary key,
  account_id            text collate "C" not null,
  receipt_id            text collate "C" not null,
  reason                text not null,
  mode                  text not null,
  merchant_id           text collate "C",
  order_no              text collate "C",
  attempt_no            text,
  created_at            timestamptz not null,
  assigned_merchant_id  text collate "C" references merchants,
  assigned_order_no     text collate "C",
  unique (account_id, receipt_id),
  foreign key (account_id, receipt_id) references receipts
);
create index on surpluses (order_no);
create index on surpluses (assigned_order_no) where assigned_order_no is not null;
create index on surpluses (merchant_id, id);

-- A restored database uses transaction ids again, and cursors held by readers must still lie behind its new events.
-- So the outbox adds a base to them, which leaps ahead at every restart.
create table outbox_clock (base bigint not null);
insert into outbox_clock values (0);

create function outbox_tx() returns bigint language sql
  return (select base from outbox_clock) + pg_current_xact_id()::text::bigint;

-- Every transaction below this has ended.
create function outbox_horizon() returns bigint language sql stable
  return (select base from outbox_clock) + pg_snapshot_xmin(pg_current_snapshot())::text::bigint;

-- Rows stay after they are published. Positions are handed out before commit, so only (tx_id, position), read below
-- the oldest running transaction, is a cursor without gaps.
create table outbox (
  tx_id        bigint not null default outbox_tx(),
  position     bigint generated always as identity,
  id           text collate "C" not null,
  topic        text not null,
  key          text collate "C" not null,
  sequence     integer, -- null for internal records, and for copies that publish an event again
  audience     text collate "C", -- the app, or the merchant and mode, that hears of it
  traceparent  text,
  created_at   timestamptz not null,
  -- One record over Kafka's request limit would block the whole stream.
  payload      text not null check (octet_length(payload) <= 262144),
  primary key (tx_id, position)
);
create unique index outbox_event_ids on outbox (id) where sequence is not null;
create unique index outbox_events on outbox (key, sequence) where sequence is not null;
create unique index outbox_one_success on outbox (key) where topic = 'payment.succeeded' and sequence is not null;
create index outbox_feeds on outbox (audience, tx_id, position) where audience is not null;
-- The two types that every payment makes are never far apart in a feed, and are spared this index.
create index outbox_rare_types on outbox (audience, topic, tx_id, position)
  where audience is not null and topic not in ('order.created', 'payment.succeeded');

-- The latest sequence of each key but orders, which keep their own. It outlives the events.
create table event_sequences (key text collate "C" primary key, sequence integer not null);

create publication paystream_outbox for table outbox (tx_id, position, id, topic, key, traceparent, payload)
  with (publish = 'insert');

-- The connector calls this on a timer. A slot only advances past published changes, so an idle outbox beside busy
-- tables would otherwise hold their WAL for ever. The insert is streamed although the row is gone at once.
create function outbox_heartbeat() returns void language plpgsql as $$
declare
  beat outbox;
begin
  insert into outbox (id, topic, key, created_at, payload)
  values ('heartbeat', 'paystream.heartbeat', 'heartbeat', now(), '{}') returning * into beat;
  delete from outbox where tx_id = beat.tx_id and position = beat.position;
end $$;

-- All timed work. Claiming a job pushes due_at forward, so the job of a dead worker falls due again.
create table jobs (
  kind     text collate "C" not null,
  subject  text collate "C" not null,
  lane     text collate "C" not null, -- jobs in one lane cannot hold up another's
  due_at   timestamptz not null,
  primary key (subject, kind)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20000);
create index on jobs (lane, due_at);
create index on jobs (subject) where kind = 'settle_again';

-- How far the repair sweep has followed the outbox.
create table outbox_sweep (tx_id bigint not null, position bigint not null);
insert into outbox_sweep values (0, 0);
insert into jobs (kind, subject, lane, due_at) values ('sweep_outbox', 'outbox', 'sweep', now());

create table idempotency_keys (
  caller       text collate "C" not null,
  key          text collate "C" not null,
  fingerprint  bytea not null,
  status       integer not null,
  body         bytea not null, -- encrypted, since some answers hold a secret
  provisional  boolean not null,
  created_at   timestamptz not null,
  primary key (caller, key)
);

create index on idempotency_keys (created_at);

create table webhook_endpoints (
  id                          text collate "C" primary key,
  app_id                      text collate "C" not null references apps,
  url                         text not null,
  event_types                 text[], -- null for all
  max_concurrency             integer not null,
  max_per_second              integer,
  secret                      bytea not null,
  previous_secret             bytea,
  previous_secret_expires_at  timestamptz,
  -- It hears only of later outbox rows, even when old ones are published again.
  after_position              bigint not null default nextval('outbox_position_seq'),
  -- Events up to the last change of filter were certainly owed only if every filter so far let them through.
  filtered_at_position        bigint not null default 0,
  always_wanted               text[],
  failing_since               timestamptz,
  failing_event_id            text, -- the event that failed first then
  alerted_at                  timestamptz,
  pause_reason                text,
  paused_at                   timestamptz,
  resumed_at                  timestamptz,
  created_at                  timestamptz not null,
  deleted_at                  timestamptz
);
create index on webhook_endpoints (app_id);

create view subscriptions as
select w.id as endpoint_id, w.app_id, heard.audience, w.after_position, w.event_types, w.filtered_at_position, w.always_wanted
from webhook_endpoints w join apps a on a.id = w.app_id,
  lateral (values (a.id), (a.merchant_id || ':' || a.mode)) heard (audience)
where w.deleted_at is null;

create function is_owed(s subscriptions, topic text, event_position bigint) returns boolean language sql immutable
return event_position > s.after_position and (s.event_types is null or topic = any(s.event_types))
  and (event_position > s.filtered_at_position or s.always_wanted is null or topic = any(s.always_wanted));

create table deliveries (
  endpoint_id  text collate "C" not null,
  event_id     text collate "C" not null,
  status       text not null default 'pending' check (status in ('pending', 'delivered', 'dead', 'canceled')),
  round        integer not null default 0, -- how often it was replayed
  tries        integer not null default 0, -- in this round
  due_at       timestamptz, -- when any notifier may take it: the end of a lease, or the time of a retry
  retry_at     timestamptz, -- set while it waits for a retry; due_at is a little later until a retry topic wakes it
  history      text[] not null default '{}', -- a JSON object for each try
  primary key (endpoint_id, event_id),
  check ((status = 'pending') = (due_at is not null))
) with (autovacuum_vacuum_scale_factor = 0.02, autovacuum_vacuum_threshold = 20000);
-- An endpoint has two queues: 0 for first tries and 1 for retries.
create index on deliveries (endpoint_id, least(tries, 1), due_at) where due_at is not null;
create index on deliveries (endpoint_id, event_id) where status = 'dead';

-- Kafka records that could not be read or that name no stored row. They block nothing and are not discarded.
create table parked_records (
  id            text collate "C" primary key
    default 'prk_' || lpad(to_hex((extract(epoch from clock_timestamp()) * 1000000)::bigint), 14, '0') || left(gen_random_uuid()::text, 8),
  topic         text not null,
  partition     integer not null,
  kafka_offset  bigint not null,
  produced_at   timestamptz not null, -- offsets start again when a topic is lost
  key           bytea,
  value         bytea,
  reason        text not null,
  status        text not null default 'parked' check (status in ('parked', 'replaying', 'replayed', 'dismissed')),
  replays       integer not null default 0,
  parked_at     timestamptz not null default now(),
  unique (topic, partition, kafka_offset, produced_at)
);
create index on parked_records (status, id);
