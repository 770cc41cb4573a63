// Format 3: each grading is a record of its own, and work that follows the model solution is practice.

export const GRADINGS = `-- Rows are only ever added. 'at' is null for a grading from format 1, which did not keep its time.
  CREATE TABLE gradings (
    submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at INTEGER,
    grade TEXT NOT NULL,
    speedup REAL,
    grading TEXT NOT NULL,
    PRIMARY KEY (submission, number)
  ) STRICT;
  INSERT INTO gradings SELECT id, 1, NULL, grade, speedup, grading FROM submissions
    WHERE grade IS NOT NULL AND grading IS NOT NULL;
  -- A submission's own grade and speed-up repeat those of its latest grading, and are null while it waits for one.
  ALTER TABLE submissions DROP COLUMN grading;

  -- What is stored already was submitted to count, so none of it is practice, and no student's points change.
  ALTER TABLE submissions ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE classes ADD COLUMN countAfterSolution INTEGER NOT NULL DEFAULT 0;
  DROP INDEX submissionsByAccount;
  CREATE INDEX submissionsByAccount ON submissions (account, challenge, grade, practice, at);`;
