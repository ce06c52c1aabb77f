CREATE TABLE tax.payslip (
  month        date NOT NULL,
  employee_id  text COLLATE "C" NOT NULL CHECK (employee_id <> ''),
  name         text NOT NULL,
  gross        numeric NOT NULL,
  tax          numeric NOT NULL,
  employee_nic numeric NOT NULL,
  employer_nic numeric NOT NULL,
  PRIMARY KEY (month, employee_id)
);

-- Kept in step with tax.payslip, so that no report has to add up a month.
CREATE TABLE tax.month_total (
  month        date PRIMARY KEY,
  payslips     integer NOT NULL DEFAULT 0,
  gross        numeric NOT NULL DEFAULT 0.00,
  tax          numeric NOT NULL DEFAULT 0.00,
  employee_nic numeric NOT NULL DEFAULT 0.00,
  employer_nic numeric NOT NULL DEFAULT 0.00,
  -- From PayrollClosed.
  closed_payslips integer,
  closed_owed     numeric,
  complete boolean NOT NULL GENERATED ALWAYS AS (
    coalesce(payslips = closed_payslips AND tax + employee_nic + employer_nic = closed_owed, false)) STORED
);
