-- At most one row. Counting the evidence itself would take longer every month.
create table payroll.event_count (
  one      boolean primary key default true check (one),
  received bigint not null
);
insert into payroll.event_count (received) select count(event_id) from payroll.input_evidence;
