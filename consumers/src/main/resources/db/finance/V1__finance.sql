CREATE TABLE finance.department_total (
  month        date NOT NULL,
  department   text NOT NULL CHECK (department <> ''),
  payslips     integer NOT NULL,
  gross        numeric NOT NULL,
  tax          numeric NOT NULL,
  employee_nic numeric NOT NULL,
  employer_nic numeric NOT NULL,
  expenses     numeric NOT NULL,
  recovered    numeric NOT NULL,
  net          numeric NOT NULL,
  PRIMARY KEY (month, department)
);

-- What PayrollClosed says that the month adds up to.
CREATE TABLE finance.control_total (LIKE finance.department_total);
ALTER TABLE finance.control_total DROP department, ADD PRIMARY KEY (month);

-- The status is derived when read, so the order in which events came cannot matter.
CREATE VIEW finance.month_total AS
SELECT booked.*, control.payslips AS closed_payslips,
       CASE WHEN control.month IS NULL THEN 'OPEN'
            WHEN booked.payslips < control.payslips THEN 'AWAITING_PAYSLIPS'
            WHEN ROW(booked.*) = ROW(control.*) THEN 'COMPLETE'
            ELSE 'MISMATCH' END AS status
FROM (
  SELECT month, sum(payslips)::integer AS payslips, sum(gross) AS gross, sum(tax) AS tax,
         sum(employee_nic) AS employee_nic, sum(employer_nic) AS employer_nic,
         sum(expenses) AS expenses, sum(recovered) AS recovered, sum(net) AS net
  FROM (SELECT * FROM finance.department_total
        UNION ALL
        SELECT month, '', 0, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00 FROM finance.control_total) parts
  GROUP BY month) booked
LEFT JOIN finance.control_total control USING (month);
