// Decides whether a student may see a challenge's model solution, and records that they have.
import type { Challenge } from "../../experiments/challenges";
import { blockHtml } from "../../experiments/questions";
import type { ModelSolution } from "../../protocol/learning";
import type { Database } from "../database/database";
import { Refusal } from "../refusal";

function isAssignedAndNotPastDue(db: Database, account: number, challenge: string): boolean {
  return db.exists(
    `SELECT 1 FROM assignments JOIN members USING (class)
     WHERE account = :account AND role = 'student' AND kind = 'challenge' AND name = :challenge
       AND (due IS NULL OR due >= :now)`,
    { account, challenge, now: Date.now() },
  );
}

function hasPassed(db: Database, account: number, challenge: string): boolean {
  return db.exists(
    "SELECT 1 FROM submissions WHERE account = :account AND challenge = :challenge AND grade IN ('pass', 'stretch')",
    { account, challenge },
  );
}

export function hasOpenedSolution(db: Database, account: number, challenge: string): boolean {
  const sql = "SELECT 1 FROM solutionsOpened WHERE account = :account AND challenge = :challenge";
  return db.exists(sql, { account, challenge });
}

export function openSolution(db: Database, account: number, { name, solution, explanation }: Challenge): ModelSolution {
  if (isAssignedAndNotPastDue(db, account, name) && !hasPassed(db, account, name)) {
    throw new Refusal(
      403,
      "This challenge is assigned to you. Its solution opens when you pass, or after the due date.",
    );
  }
  const sql = "INSERT OR IGNORE INTO solutionsOpened (account, challenge, at) VALUES (:account, :challenge, :now)";
  db.run(sql, { account, challenge: name, now: Date.now() });
  return { source: solution, explanation: blockHtml(explanation) };
}
