-- The inputs that their employee's terms have ever put in doubt, so that finding orphans need not read them all.
-- Terms are replaced but never removed, and the input clock keeps the two triggers' transactions apart.
create table payroll.doubtful_input (
  employee_id text collate "C" not null,
  kind        text not null,
  input_id    text not null,
  primary key (employee_id, kind, input_id)
);

create index on payroll.pay_input (to_date);

-- A trigger keeps its first plan, which must be a look-up for each row even if the tables were empty then.
create function payroll.doubt_new_inputs() returns trigger language plpgsql set enable_seqscan = off as $$
begin
  insert into payroll.doubtful_input
  select employee_id, kind, input_id from added input
  where (select bool_or(effective_from <= to_date) is not true
           or kind = 'OVERTIME' and bool_or(from_date < start_date or from_date > leave_date)
         from payroll.terms where employee_id = input.employee_id)
  on conflict do nothing;
  return null;
end $$;

create function payroll.doubt_overtime() returns trigger language plpgsql set enable_seqscan = off as $$
begin
  insert into payroll.doubtful_input
  select overtime.* from added terms, lateral (
    select employee_id, kind, input_id from payroll.pay_input
    where employee_id = terms.employee_id and kind = 'OVERTIME' and (from_date < start_date or from_date > leave_date)
    offset 0) overtime
  where start_date is not null or leave_date is not null
  on conflict do nothing;
  return null;
end $$;

create trigger doubt after insert on payroll.pay_input referencing new table as added
  for each statement execute function payroll.doubt_new_inputs();
create trigger doubt after insert on payroll.terms referencing new table as added
  for each statement execute function payroll.doubt_overtime();

-- More than need be, which only costs a look at each.
insert into payroll.doubtful_input select employee_id, kind, input_id from payroll.pay_input on conflict do nothing;
