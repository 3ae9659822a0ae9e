-- A posting is the entries that share a subject and a step, such as one order's "paid". Debits are positive.
-- An account is a name, mode:currency:type[:owner[:channel account]], and needs no row before its first entry.
create table ledger_entries (
  subject   text collate "C" not null,
  step      text collate "C" not null,
  leg       integer not null,
  account   text collate "C" not null,
  kind      text collate "C" not null,
  amount    bigint not null check (amount <> 0),
  at        timestamptz not null,
  position  bigint generated always as identity,
  memo      text,
  primary key (subject, step, leg)
);
create index on ledger_entries (account, at, position);
create trigger entries_are_kept before update or delete or truncate on ledger_entries
  execute function refuse_change('The ledger is append-only');

-- A balance is never updated where payments are booked, since they would all wait for that row. Each statement leaves
-- its sums in ledger_recent instead, and a job folds those into running totals by minute. A read adds up both.
create table ledger_recent (
  account  text collate "C" not null,
  kind     text collate "C" not null,
  minute   timestamptz not null,
  amount   numeric not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);

create table ledger_totals (
  account  text collate "C" not null,
  kind     text collate "C" not null,
  minute   timestamptz not null,
  total    numeric not null, -- of all folded entries up to the end of this minute
  primary key (account, kind, minute)
) with (fillfactor = 80);

create table ledger_series (
  account  text collate "C" not null,
  kind     text collate "C" not null,
  primary key (account, kind)
);
create index on ledger_series (split_part(account, ':', 4));

create table closed_months (
  month      text collate "C" primary key,
  starts_at  timestamptz not null,
  ends_at    timestamptz not null
);
create trigger months_stay_closed before update or delete or truncate on closed_months
  execute function refuse_change('A closed month stays closed');

-- A posting is written in one statement and starts at leg 1, so the primary key keeps legs from being added later.
create function check_postings() returns trigger language plpgsql as $$
begin
  if exists (
    select from added group by subject, step
    having sum(amount) <> 0 or min(leg) <> 1
      or min(split_part(account, ':', 1)) <> max(split_part(account, ':', 1))
      or min(split_part(account, ':', 2)) <> max(split_part(account, ':', 2))
  ) then
    raise exception 'A posting must sum to zero, in one mode and one currency' using errcode = 'check_violation';
  end if;
  if (select min(at) from added) < (select max(ends_at) from closed_months) then
    raise exception 'That month is closed' using errcode = 'serialization_failure';
  end if;
  insert into ledger_recent
  select account, kind, date_trunc('minute', at, 'UTC'), sum(amount) from added group by 1, 2, 3;
  return null;
end $$;

create trigger postings_balance after insert on ledger_entries referencing new table as added
  execute function check_postings();

create function fold_ledger_totals() returns void language plpgsql as $$
declare
  delta record;
begin
  perform pg_advisory_xact_lock(hashtext('paystream ledger totals'));
  for delta in
    with taken as (delete from ledger_recent returning *),
      sums as (select account, kind, minute, sum(amount) as amount from taken group by 1, 2, 3)
    select minute, array_agg(account) as accounts, array_agg(kind) as kinds, array_agg(amount) as amounts from sums
    group by minute order by minute -- or each minute would rewrite all the later ones
  loop
    with begun as (
      insert into ledger_totals
      select d.account, d.kind, delta.minute, coalesce((
        select total from ledger_totals where account = d.account and kind = d.kind and minute < delta.minute
        order by minute desc limit 1), 0)
      from unnest(delta.accounts, delta.kinds) d (account, kind)
      where (select true from ledger_totals where account = d.account and kind = d.kind and minute = delta.minute) is null
      returning account, kind)
    insert into ledger_series select * from begun on conflict do nothing;
    -- Later minutes exist only if this one's transaction committed late.
    update ledger_totals t set total = total + d.amount
    from unnest(delta.accounts, delta.kinds, delta.amounts) d (account, kind, amount)
    where t.account = d.account and t.kind = d.kind and t.minute >= delta.minute;
  end loop;
end $$;

-- A merchant's pending balance, payment by payment. Settling moves a row to settlement_items.
create table pending_funds (
  order_no         text collate "C" primary key,
  account          text collate "C" not null,
  paid_at          timestamptz not null,
  amount_minor     bigint not null,
  fee_minor        bigint not null,
  remaining_minor  bigint not null check (remaining_minor >= 0), -- after the fee and what refunds have drawn
  awaited_account  text collate "C", -- set for live money, which waits for a statement to confirm this receipt
  awaited_receipt  text collate "C"
);
create index on pending_funds (account, paid_at);

create table refunds (
  refund_no           text collate "C" primary key,
  refund_ref          text,
  order_no            text collate "C" references orders,
  surplus_id          text collate "C" references surpluses, -- set if it returns a surplus and not the order's payment
  merchant_id         text collate "C",
  mode                text not null,
  account_id          text collate "C" not null,
  receipt_id          text collate "C" not null,
  amount_minor        bigint not null check (amount_minor > 0),
  currency            text not null,
  fee_returned_minor  bigint not null check (fee_returned_minor between 0 and amount_minor),
  reason              text,
  traceparent         text not null,
  created_at          timestamptz not null,
  status              text not null check (status in ('pending', 'succeeded', 'failed', 'needs_review')),
  provider_ref        text,
  failure_code        text,
  succeeded_at        timestamptz,
  payout_no           text collate "C", -- set while it is paid as a payout, because the channel cannot refund
  token_minor         bigint, -- what goes back on the chain, if the order was paid there
  token               text,
  unique (order_no, refund_ref),
  foreign key (account_id, receipt_id) references receipts,
  check ((surplus_id is null) = (refund_ref is not null and order_no is not null))
);
create index on refunds (surplus_id) where surplus_id is not null;
create unique index refunds_return_a_surplus_once on refunds (surplus_id) where surplus_id is not null and status <> 'failed';
create index on refunds (created_at, refund_no);
create index on refunds (merchant_id, created_at, refund_no);
create index on refunds (status, created_at, refund_no) where status <> 'succeeded';

-- Which pending payments a refund took its money from, so that a failure can put it back.
create table refund_draws (
  refund_no     text collate "C" not null,
  order_no      text collate "C" not null,
  amount_minor  bigint not null check (amount_minor > 0),
  primary key (refund_no, order_no)
);

create table payout_destinations (
  merchant_id  text collate "C" not null references merchants,
  mode         text not null,
  destination  json not null,
  primary key (merchant_id, mode)
);

create table payout_files (
  id          text collate "C" primary key,
  mode        text not null,
  created_at  timestamptz not null
);

create table payouts (
  payout_no          text collate "C" primary key,
  purpose            text not null check (purpose in ('settlement', 'manual', 'refund')),
  reference          text collate "C" not null, -- the settlement, the operator's reference, or the refund
  merchant_id        text collate "C" references merchants,
  mode               text not null,
  amount_minor       bigint not null check (amount_minor > 0),
  currency           text not null,
  destination        json not null,
  account_id         text collate "C" references channel_accounts, -- null if it goes by bank file
  source_account     text not null,
  in_flight_account  text not null,
  funding_account    text not null,
  created_at         timestamptz not null,
  status             text not null check (status in ('pending', 'succeeded', 'failed', 'needs_review')),
  provider_ref       text,
  failure_code       text,
  succeeded_at       timestamptz,
  file_id            text collate "C" references payout_files,
  transaction_id     text, -- on a chain, as the operator who sent it says
  confirmation       json -- what it waits for
);
create index on payouts (created_at, payout_no);
create index on payouts (merchant_id, created_at, payout_no);
create index on payouts (reference);
create index on payouts (file_id, payout_no);
create index on payouts (status, created_at, payout_no) where status <> 'succeeded';

create table transfer_discrepancies (
  number          text collate "C" primary key, -- of a refund or payout
  channel_amount  text not null
);

create table settlements (
  id                       text collate "C" primary key,
  run_id                   text collate "C" not null,
  merchant_id              text collate "C" not null references merchants,
  mode                     text not null,
  currency                 text not null,
  paid_before              timestamptz not null,
  passed_until             timestamptz, -- whatever is still pending from before this is held back
  reserve_bps              integer not null,
  reserve_until            timestamptz not null,
  created_at               timestamptz not null,
  status                   text not null check (status in ('collecting', 'completed')),
  payments                 bigint not null default 0,
  gross_minor              bigint not null default 0,
  fee_minor                bigint not null default 0,
  net_minor                bigint not null default 0,
  reserve_held_minor       bigint not null default 0,
  reserve_returned_minor   bigint not null default 0, -- from earlier settlements
  reserve_returned_in      text collate "C" references settlements,
  available_minor          bigint, -- just before the payout
  payout_no                text collate "C" unique references payouts,
  held_reason              text,
  completed_at             timestamptz
);
create unique index one_settlement_at_a_time on settlements (merchant_id, mode, currency) where status = 'collecting';
create index on settlements (merchant_id, id);
create index on settlements (run_id);

-- The primary key is what settles a payment once.
create table settlement_items (
  order_no       text collate "C" primary key,
  settlement_id  text collate "C" not null,
  paid_at        timestamptz not null,
  amount_minor   bigint not null,
  fee_minor      bigint not null,
  net_minor      bigint not null
);
create index on settlement_items (settlement_id, order_no);

-- Fees on payments into a merchant's own channel accounts, which never pass through the platform.
create table bills (
  id            text collate "C" primary key,
  merchant_id   text collate "C" not null references merchants,
  mode          text not null,
  currency      text not null,
  month         text collate "C" not null references closed_months,
  amount_minor  bigint not null check (amount_minor > 0),
  issued_at     timestamptz not null,
  paid_at       timestamptz,
  unique (merchant_id, mode, currency, month)
);

create table approvals (
  id            text collate "C" primary key,
  action        json not null,
  merchant_id   text collate "C" references merchants,
  requested_by  text collate "C" not null references operators,
  requested_at  timestamptz not null,
  status        text not null check (status in ('pending', 'approved', 'rejected')),
  decided_by    text collate "C" references operators,
  decided_at    timestamptz,
  reason        text,
  result_id     text,
  check (status <> 'approved' or decided_by <> requested_by)
);

create table audit_log (
  id             text collate "C" primary key,
  at             timestamptz not null,
  operator_id    text collate "C" references operators, -- null for the command line
  operator_name  text not null,
  action         text not null,
  subject        text collate "C",
  request        json not null
);
create index on audit_log (operator_id, id);
create index on audit_log (subject, id);
create trigger audit_log_is_kept before update or delete or truncate on audit_log
  execute function refuse_change('The audit log is append-only');

insert into jobs (kind, subject, lane, due_at)
values ('fold_totals', 'ledger', 'ledger', now()), ('close_month', 'ledger', 'ledger', now());

-- A surplus is open again if its refund fails, so its status is read from that refund and not stored.
create view surplus_states as
select s.*, r.amount_minor, r.currency, r.paid_at, f.refund_no,
  case when s.assigned_merchant_id is not null then 'assigned'
    when f.status = 'succeeded' then 'refunded'
    when f.status is not null then 'refunding'
    else 'open' end as status
from surpluses s
join receipts r using (account_id, receipt_id)
left join refunds f on f.surplus_id = s.id and f.status <> 'failed';
