-- A statement as it came, gzipped and in pieces, under the SHA-256 of its own bytes.
create table statement_files (
  sha256  text collate "C" not null,
  piece   integer not null,
  data    bytea not null,
  primary key (sha256, piece)
);
alter table statement_files alter data set storage external;

create sequence statement_loads;

-- One comparison of one account's day with one file. A day's latest completed run is the one that counts.
create table reconciliations (
  id            text collate "C" primary key,
  account_id    text collate "C" not null references channel_accounts,
  day           date not null,
  whole_day     boolean not null, -- the day was over when the file came
  source        text not null check (source in ('fetched', 'uploaded')),
  format        text not null,
  hints         json not null,
  file_name     text,
  sha256        text collate "C", -- null for a day without trades
  file_bytes    bigint,
  status        text not null check (status in ('queued', 'reading', 'matching', 'completed', 'superseded', 'refused')),
  load_no       bigint unique, -- marks its rows; a worker that starts it over takes a new one
  tries         integer not null default 0,
  rows_read     bigint not null default 0,
  rows_pruned   boolean not null default false,
  problem       text,
  summary       json,
  created_at    timestamptz not null,
  completed_at  timestamptz
);
create unique index one_run_counts on reconciliations (account_id, day) where status = 'completed';
create index on reconciliations (account_id, day);
create index on reconciliations (account_id, id) where status in ('queued', 'reading', 'matching');

-- Rows are loaded in many transactions, and count only from the one that completes their run.
create table statement_rows (
  load_no       bigint not null,
  line          integer not null,
  type          text not null,
  status        text not null,
  key           text collate "C" not null, -- a payment's receipt id; for the rest our number, if the row has it
  ref           text collate "C",
  channel_ref   text collate "C" not null,
  amount_minor  bigint not null,
  currency      text not null,
  fee_minor     bigint not null,
  fee_currency  text not null,
  at            timestamptz not null,
  ours          boolean not null -- by the form of its ref
);
create index on statement_rows (load_no);
create index on statement_rows (key);

-- Loads whose rows no longer count, and are yet to be removed.
create table discarded_loads (load_no bigint primary key, account_id text collate "C" not null);

-- Each day that is over or was asked for, until a run of it completes, with the channel's last answer.
create table statement_fetches (
  account_id   text collate "C" not null references channel_accounts,
  day          date not null,
  outcome      text not null check (outcome in ('waiting', 'requested', 'not_ready', 'unavailable', 'unknown')),
  detail       text,
  next_try_at  timestamptz, -- null once a file has come, or if the channel gives none
  primary key (account_id, day)
);

create table differences (
  id              text collate "C" primary key,
  account_id      text collate "C" not null references channel_accounts,
  day             date not null,
  type            text not null,
  key             text collate "C" not null,
  kind            text not null check (kind in ('missing_here', 'missing_there', 'amount', 'currency', 'status', 'fee', 'duplicate')),
  status          text not null check (status in ('carried', 'repairing', 'open', 'repaired', 'cleared', 'resolved')),
  run_id          text collate "C" not null references reconciliations, -- the latest that found it
  line            integer,
  ref             text collate "C",
  at              timestamptz not null,
  our_minor       bigint,
  our_currency    text,
  our_status      text,
  their_minor     bigint,
  their_currency  text,
  their_status    text,
  awaits_day      date, -- while carried: the neighbouring day whose statement may have it
  repair_at       timestamptz,
  confirms        boolean not null default false, -- an operator has let its payment be settled
  reason          text,
  posting_id      text,
  created_at      timestamptz not null,
  closed_at       timestamptz
);
-- A difference is the same from run to run while the statement's figures are, so a resolution never covers others.
create unique index on differences (account_id, key, type, kind, day, coalesce(their_minor, 0), coalesce(their_currency, ''));
create index on differences (run_id, id);
create index on differences (status, id);
create index on differences (account_id, day) where status in ('carried', 'repairing', 'open');
create index on differences (account_id, repair_at) where status = 'repairing';

alter table receipts add booked_at timestamptz not null default now();

-- Those by time are partial, so that the planner cannot take them for a look-up by id in an account that is new to it.
create index on receipts (account_id, paid_at) where paid_at is not null;
-- Cut-offs fall on quarter hours, so only these few can have been booked on another day than they were paid.
create index on receipts (account_id, booked_at) where date_bin('15 minutes', booked_at, 'epoch') <> date_bin('15 minutes', paid_at, 'epoch');
create index on refunds (account_id, succeeded_at) where succeeded_at is not null;
create index on refunds (provider_ref);
create index on payouts (account_id, succeeded_at) where succeeded_at is not null;
create index on payouts (provider_ref);

-- Our record of what a statement calls by this name. Its time is when it succeeded, if it ever did.
create function booked_as(account text, kind text, name text)
returns table (key text, provider_ref text, ref text, at timestamptz, amount_minor bigint, currency text, status text)
language sql stable as $$
  select receipt_id collate "default", null, attempt_no, paid_at, amount_minor, currency, 'succeeded' from receipts
  where kind = 'payment' and account_id = account collate "C" and receipt_id = name collate "C"
  union all
  select refund_no collate "default", provider_ref, refund_no collate "default", succeeded_at, amount_minor, currency, status
  from (select * from refunds where refund_no = name collate "C" union all select * from refunds where provider_ref = name collate "default") named
  where kind = 'refund' and account_id = account collate "C" and payout_no is null
  union all
  select payout_no collate "default", provider_ref, payout_no collate "default", succeeded_at, amount_minor, currency, status
  from (select * from payouts where payout_no = name collate "C" union all select * from payouts where provider_ref = name collate "default") named
  where kind = 'payout' and account_id = account collate "C"
  union all
  select channel_ref collate "default", null, null, case when moved then opened_at end, amount_minor, currency,
    case when moved then 'succeeded' else 'pending' end
  from disputes, lateral (select kind = 'dispute' or booked_status = 'won' as moved) by_now
  where kind in ('dispute', 'dispute_reversal') and account_id = account collate "C" and channel_ref = name collate "C" and booked_status is not null
  limit 1
$$;

-- Whether a statement lists this receipt just as we booked it, or an operator has vouched for it.
create function is_confirmed(account text, receipt text) returns boolean language plpgsql stable
-- It is asked of every live payment, and planning it takes far longer than running it.
set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
begin
  return exists (
      select from statement_rows s
      where s.key = receipt collate "C" and s.type = 'payment' and s.status = 'succeeded'
        and (select status = 'completed' and account_id = account collate "C" from reconciliations where load_no = s.load_no)
        and (select (amount_minor, currency) = (s.amount_minor, s.currency) from receipts
             where account_id = account collate "C" and receipt_id = receipt collate "C"))
    or exists (select from differences where account_id = account collate "C" and key = receipt collate "C" and confirms);
end $$;

-- Pending payments that nothing holds back but their date.
create view releasable_funds as
select p.ctid as row_id, p.* from pending_funds p
where p.awaited_account is null
  or p.awaited_account in (select id from channel_accounts where (settings -> 'reconciliation' ->> 'settle_unconfirmed')::boolean)
  or (is_confirmed(p.awaited_account, p.awaited_receipt)
    and not exists (select from surpluses part where assigned_order_no = p.order_no and not is_confirmed(part.account_id, part.receipt_id)));

-- Days that are over, and have no statement that counts.
create view missing_statements as
select f.account_id, f.day, f.next_try_at,
  case when r.status in ('queued', 'reading', 'matching') then 'running'
    when r.status = 'refused' and f.outcome = 'waiting' then 'refused' else f.outcome end as outcome,
  coalesce(f.detail, r.problem) as detail
from statement_fetches f
left join lateral (
  select status, problem from reconciliations where (account_id, day) = (f.account_id, f.day) and whole_day
  order by id desc limit 1) r on true
where not exists (select from reconciliations where (account_id, day) = (f.account_id, f.day) and whole_day and status = 'completed');
