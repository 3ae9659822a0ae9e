-- A payer's consent to be charged again. It begins with the order on which they give it.
create table mandates (
  id            text collate "C" primary key,
  app_id        text collate "C" not null references apps,
  merchant_id   text collate "C" not null,
  mode          text not null,
  order_no      text collate "C" not null unique,
  payer_ref     text collate "C",
  description   text not null, -- what the payer agrees to
  currency      text not null,
  max_minor     bigint, -- of one charge
  status        text not null check (status in ('pending', 'active', 'failed', 'revoked')),
  account_id    text collate "C" references channel_accounts,
  token         text collate "C", -- the channel's name for the saved method, never the card's own data
  label         text,
  revoked_by    text check (revoked_by in ('app', 'operator', 'payer', 'channel')),
  created_at    timestamptz not null,
  activated_at  timestamptz,
  ended_at      timestamptz,
  check (status <> 'active' or (account_id is not null and token is not null))
);
create index on mandates (app_id, id);
create index on mandates (payer_ref, app_id);
create index on mandates (status, id) where status <> 'active';
create index on mandates (merchant_id, id);
create index on mandates (account_id, token);

-- The channel's word that a saved method is gone, which can come before we have learned its token.
create table withdrawn_methods (account_id text collate "C" not null, token text collate "C" not null, primary key (account_id, token));

create index on orders (mandate_id, order_no) where mandate_id is not null;

-- The furthest that any notice has taken a dispute, and how much of that is in the ledger.
create table disputes (
  id                text collate "C" primary key,
  account_id        text collate "C" not null references channel_accounts,
  channel_ref       text collate "C" not null,
  receipt_id        text collate "C" not null,
  status            text not null check (status in ('open', 'lost', 'won')),
  amount_minor      bigint not null check (amount_minor > 0),
  currency          text not null,
  fee_minor         bigint not null check (fee_minor >= 0),
  fee_currency      text not null,
  reason            text,
  opened_at         timestamptz not null,
  respond_by        timestamptz,
  created_at        timestamptz not null,
  order_no          text collate "C",
  merchant_id       text collate "C",
  booked_status     text, -- null until its receipt is known
  taken_from        text collate "C", -- ledger accounts
  taken_minor       bigint not null default 0,
  fee_from          text collate "C",
  fee_taken_minor   bigint not null default 0,
  unique (account_id, channel_ref)
);
create index on disputes (account_id, receipt_id);
create index on disputes (order_no);
create index on disputes (merchant_id, created_at, id);
create index on disputes (created_at, id);
create index on disputes (created_at, id) where status = 'open';
create index on disputes (created_at, id) where booked_status is distinct from status;
