\connect shop's
CREATE EXTENSION IF NOT EXISTS "uuid-ossp";

-- People who can sign in.
CREATE UNLOGGED TABLE IF NOT EXISTS public."User ""A""" (
  home text DEFAULT 'C:\', -- a ; here
  note text DEFAULT E'it\'s; CREATE TABLE no1 ()'
);
/* old /* nested */ CREATE TABLE no2 (); */

create or replace function total(cart int /* id */)
returns int as $body$
begin
  create temp table no3 (); return $$;$$;
end;
$body$ language plpgsql;
COMMENT ON FUNCTION total(int) IS 'A cart''s price.';
CREATE FUNCTION total() RETURNS int BEGIN ATOMIC
  SELECT CASE WHEN true THEN 1 END;
END;
GRANT CREATE ON SCHEMA public TO admin;
COPY notes (text) FROM stdin;
it's CREATE TABLE no4
\. 
CREATE UNIQUE INDEX CONCURRENTLY ON carts (id) WHERE id IS NOT NULL;
CREATE MATERIALIZED VIEW ${schema}.recent AS
  SELECT tags[1] FROM carts;
CREATE TYPE mood AS ENUM ('sad', 'glad');
CREATE EVENT TRIGGER audit ON ddl_command_end EXECUTE FUNCTION log();
CREATE RULE twice AS ON INSERT TO carts DO (NOTIFY a;
  NOTIFY b);
CREATE VIEW halves AS SELECT 1
  /
  2;
CREATE CAST (mood AS text) WITH FUNCTION show(mood);
CREATE OPERATOR CLASS mood_ops FOR TYPE mood USING btree AS OPERATOR 1 <;
CREATE USER MAPPING FOR admin SERVER remote;
