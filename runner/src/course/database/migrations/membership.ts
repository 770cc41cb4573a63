// Format 4: who has been removed from a class, and who says that an invitation is theirs.

export const MEMBERSHIP = `
  -- 'role' and 'listed' are as they were in 'members', so that a removal can be undone.
  CREATE TABLE removals (
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    role TEXT NOT NULL CHECK (role IN ('student', 'instructor')),
    listed TEXT,
    PRIMARY KEY (class, account)
  ) STRICT;

  -- An account with another email has asked to be given the invitation's place.
  CREATE TABLE claims (
    invitation INTEGER PRIMARY KEY REFERENCES invitations ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE
  ) STRICT;`;
