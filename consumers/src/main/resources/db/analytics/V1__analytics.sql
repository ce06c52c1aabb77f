CREATE TABLE analytics.cost (
  month        date NOT NULL,
  -- -1 for issued payslips.
  revision     integer NOT NULL,
  department   text NOT NULL CHECK (department <> ''),
  headcount    integer NOT NULL,
  gross        numeric NOT NULL,
  employer_nic numeric NOT NULL,
  PRIMARY KEY (month, revision, department)
);

-- How many payslips payroll says that a revision has.
CREATE TABLE analytics.revision (
  month    date NOT NULL,
  revision integer NOT NULL,
  payslips integer NOT NULL,
  PRIMARY KEY (month, revision)
);

-- Of the sets of payslips that have arrived whole: the issued one, or else the latest revision.
CREATE VIEW analytics.month_total AS
SELECT DISTINCT ON (month) month, revision, headcount, gross, employer_nic,
       CASE revision WHEN -1 THEN 'ISSUED' ELSE 'PROVISIONAL' END AS basis
FROM analytics.revision announced
CROSS JOIN LATERAL (
  SELECT coalesce(sum(headcount), 0)::integer AS headcount, coalesce(sum(gross), 0.00) AS gross,
         coalesce(sum(employer_nic), 0.00) AS employer_nic
  FROM analytics.cost c WHERE c.month = announced.month AND c.revision = announced.revision) arrived
WHERE headcount >= payslips
ORDER BY month, revision = -1 DESC, revision DESC;
