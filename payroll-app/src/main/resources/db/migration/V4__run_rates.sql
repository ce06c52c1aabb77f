-- The fingerprint of the rates that the whole revision was calculated with. Null if there is no one such set.
alter table payroll.pay_run add column rates uuid;
