// Format 1: the tables that a new database starts with.

export const FIRST_TABLES = `CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    handle TEXT NOT NULL UNIQUE,
    email TEXT NOT NULL,
    emailKey TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('student', 'instructor')),
    password TEXT,
    created INTEGER NOT NULL
  ) STRICT;
  -- The one learner of a server without accounts. With no password, nobody can sign in as them.
  INSERT INTO accounts VALUES (0, 'local', '', '', 'You', 'student', NULL, 0);

  CREATE TABLE sessions (
    idHash TEXT PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    data TEXT NOT NULL,
    expires INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE links (
    tokenHash TEXT PRIMARY KEY,
    purpose TEXT NOT NULL CHECK (purpose IN ('instructor', 'reset')),
    account INTEGER REFERENCES accounts ON DELETE CASCADE,
    expires INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    joinable INTEGER NOT NULL DEFAULT 1,
    countLate INTEGER NOT NULL DEFAULT 1
  ) STRICT;

  -- 'listed' is what the roster says of them, as JSON.
  CREATE TABLE members (
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    role TEXT NOT NULL CHECK (role IN ('student', 'instructor')),
    listed TEXT,
    PRIMARY KEY (class, account)
  ) STRICT;
  CREATE INDEX membersByAccount ON members (account);

  CREATE TABLE invitations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    emailKey TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('student', 'instructor')),
    listed TEXT NOT NULL,
    token TEXT NOT NULL UNIQUE,
    UNIQUE (class, emailKey, role)
  ) STRICT;

  -- 'questions' holds the keys that a lesson had when it was assigned, as JSON.
  CREATE TABLE assignments (
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('lesson', 'challenge')),
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    due INTEGER,
    points REAL NOT NULL,
    questions TEXT NOT NULL,
    PRIMARY KEY (class, kind, name)
  ) STRICT;

  -- Every version of every question that has been served.
  CREATE TABLE questions (
    version TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    wording TEXT NOT NULL,
    body TEXT NOT NULL,
    served INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX questionsByKey ON questions (key, wording);

  CREATE TABLE answers (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    key TEXT NOT NULL,
    try INTEGER NOT NULL,
    id TEXT NOT NULL,
    version TEXT NOT NULL REFERENCES questions,
    answer TEXT NOT NULL,
    mark TEXT NOT NULL,
    at INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (account, key, try)
  ) STRICT, WITHOUT ROWID;

  -- What the browser keeps: drafts, hints taken, feedback and self-ratings. Values are JSON.
  CREATE TABLE items (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name TEXT NOT NULL,
    browser TEXT NOT NULL,
    revision INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (account, name)
  ) STRICT;

  -- Those without a grade are the grading queue.
  CREATE TABLE submissions (
    id TEXT PRIMARY KEY,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    challenge TEXT NOT NULL,
    at INTEGER NOT NULL,
    afterSolution INTEGER NOT NULL,
    grade TEXT,
    speedup REAL,
    grading TEXT,
    source TEXT NOT NULL
  ) STRICT;
  CREATE INDEX submissionsByAccount ON submissions (account, challenge, at, grade);
  CREATE INDEX ungraded ON submissions (at) WHERE grade IS NULL;

  CREATE TABLE restores (at INTEGER NOT NULL) STRICT;

  CREATE TABLE solutionsOpened (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    challenge TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (account, challenge)
  ) STRICT;`;
