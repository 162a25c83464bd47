-- What a player's private calls cost on one day, or what one line cost. Rows are removed after a day.
CREATE TABLE account (name TEXT PRIMARY KEY, day TEXT NOT NULL, dollars REAL NOT NULL) STRICT, WITHOUT ROWID;
CREATE INDEX account_by_day ON account (day);

-- Identifies the campaign's state.db as it was last seen, so that a copy which takes its place is let finish.
ALTER TABLE campaign ADD COLUMN file_stamp TEXT;
