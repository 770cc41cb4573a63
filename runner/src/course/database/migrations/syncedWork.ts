// Format 2: what lets a student's work come back, as it was, after a restore.

export const SYNCED_WORK = `-- When the server first stored this value. Null means at its revision.
  ALTER TABLE items ADD COLUMN written INTEGER;

  -- Every key that has signed receipts for this course.
  CREATE TABLE receiptKeys (secret TEXT PRIMARY KEY) STRICT;

  -- Work that a restore took out, until its student comes back. Their account may have been taken out too.
  CREATE TABLE displacedWork (
    handle TEXT NOT NULL,
    emailKey TEXT NOT NULL,
    name TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (handle, name)
  ) STRICT;
  CREATE INDEX displacedByEmail ON displacedWork (emailKey);
  CREATE TRIGGER forgetDisplacedWork AFTER DELETE ON accounts BEGIN
    DELETE FROM displacedWork WHERE handle = old.handle OR emailKey = old.emailKey;
  END;`;
