-- Employee ids use the "C" collation: every bulk step walks them in order, and bytes compare fastest.

create table payroll.terms (
  employee_id    text collate "C" not null,
  effective_from date not null,
  version        bigint not null,
  name           text not null,
  department     text not null,
  annual_salary  numeric(12, 2) not null,
  weekly_hours   numeric not null,
  tax_code       text not null,
  month1_basis   boolean not null,
  ni_category    text not null,
  start_date     date,
  leave_date     date,
  email          text,
  sort_code      text,
  account_number text,
  primary key (employee_id, effective_from)
);
create index on payroll.terms (ltrim(employee_id, '0')) where employee_id like '0%';

create table payroll.opening_balance (
  employee_id text collate "C" primary key,
  as_of       date not null,
  pay_to_date numeric(14, 2) not null,
  tax_to_date numeric(14, 2) not null
);

-- No foreign key to terms: an input may arrive before its employee.
create table payroll.pay_input (
  employee_id text collate "C" not null,
  kind        text not null,
  input_id    text not null,
  version     bigint not null,
  status      text not null,
  from_date   date not null,
  to_date     date not null,
  quantity    numeric not null,
  multiplier  numeric not null,
  paid        boolean not null,
  primary key (employee_id, kind, input_id)
);

-- A row for each transaction that changed pay. Ticks are in commit order.
create table payroll.input_change (
  tick         bigint primary key,
  affects_from date not null
);

create table payroll.input_evidence (
  id           bigint generated always as identity primary key,
  received_at  timestamptz not null default now(),
  tick         bigint not null,
  event_id     uuid,
  entered_by   text,
  kind         text not null,
  employee_id  text collate "C" not null,
  input_id     text not null,
  version      bigint not null,
  outcome      text not null,
  detail       text not null,
  affects_from date
);
create index on payroll.input_evidence (employee_id);
create index on payroll.input_evidence (event_id) where event_id is not null;
create index on payroll.input_evidence (id) where outcome = 'REJECTED';

create table payroll.pay_run (
  month            date primary key,
  state            text not null,
  revision         integer not null,
  approval_step    integer not null,
  input_tick       bigint not null,
  calculated_by    text not null,
  last_employee_id text not null,
  done             integer not null,
  total            integer not null,
  failure          text,
  traceparent      text,
  payslips         integer not null,
  problems         integer not null,
  gross            numeric(20, 2) not null,
  tax              numeric(20, 2) not null,
  employee_nic     numeric(20, 2) not null,
  employer_nic     numeric(20, 2) not null,
  expenses         numeric(20, 2) not null,
  recovered        numeric(20, 2) not null,
  net              numeric(20, 2) not null
);

-- The latest revision only. Whether a payslip is issued follows from its run.
create table payroll.payslip (
  month          date not null,
  employee_id    text collate "C" not null,
  name           text not null,
  department     text not null,
  email          text,
  sort_code      text,
  account_number text,
  tax_code       text not null,
  month1_basis   boolean not null,
  ni_category    text not null,
  lines          json not null,
  gross          numeric(20, 2) not null,
  tax            numeric(20, 2) not null,
  employee_nic   numeric(20, 2) not null,
  employer_nic   numeric(20, 2) not null,
  expenses       numeric(20, 2) not null,
  recovered      numeric(20, 2) not null,
  net            numeric(20, 2) not null check (net >= 0),
  pay_to_date    numeric(20, 2) not null,
  tax_to_date    numeric(20, 2) not null,
  owed           numeric(20, 2) not null,
  primary key (month, employee_id)
);

create function payroll.keep_approved_payslips() returns trigger language plpgsql as $$
begin
  if exists (select from payroll.pay_run
             where state in ('FROZEN', 'ISSUING', 'ISSUED', 'CLOSED') and month in (select month from touched)) then
    raise exception 'Frozen and issued payslips never change';
  end if;
  return null;
end $$;

create trigger no_update after update on payroll.payslip referencing old table as touched
  for each statement execute function payroll.keep_approved_payslips();
create trigger no_delete after delete on payroll.payslip referencing old table as touched
  for each statement execute function payroll.keep_approved_payslips();

-- A row per department and chunk.
create table payroll.department_subtotal (
  month           date not null,
  department      text not null,
  payslips        integer not null,
  without_account integer not null,
  gross           numeric(20, 2) not null,
  tax             numeric(20, 2) not null,
  employee_nic    numeric(20, 2) not null,
  employer_nic    numeric(20, 2) not null,
  expenses        numeric(20, 2) not null,
  recovered       numeric(20, 2) not null,
  net             numeric(20, 2) not null
);
create index on payroll.department_subtotal (month);

create table payroll.pay_change (
  month        date not null,
  employee_id  text collate "C" not null,
  name         text not null,
  department   text not null,
  previous_net numeric(20, 2),
  net          numeric(20, 2),
  change       numeric(20, 2) not null,
  bank_changed boolean not null,
  primary key (month, employee_id)
);

create table payroll.problem (
  month       date not null,
  employee_id text collate "C" not null,
  name        text not null,
  reason      text not null,
  primary key (month, employee_id)
);

create table payroll.audit (
  id       bigint generated always as identity primary key,
  done_at  timestamptz not null default now(),
  done_by  text not null,
  month    date,
  action   text not null
);
