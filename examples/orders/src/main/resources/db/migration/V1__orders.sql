CREATE TABLE orders (
  id        uuid PRIMARY KEY,
  total     numeric NOT NULL,
  cancelled boolean NOT NULL DEFAULT false,
  version   bigint NOT NULL
);

-- No unique key on order_id is needed: the inbox applies each event once.
CREATE TABLE invoice (order_id uuid NOT NULL, tenant text, amount numeric NOT NULL);

CREATE TABLE sales (total numeric NOT NULL);
INSERT INTO sales VALUES (0);
