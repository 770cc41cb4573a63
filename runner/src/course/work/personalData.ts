import type { Account } from "../../protocol/accounts";
import { taughtOnlyBy } from "../classes/classes";
import type { Database } from "../database/database";
import { jsonWithItems } from "./items";
import { Refusal } from "../refusal";

const PARTS = {
  classes: "SELECT name, role, listed FROM members JOIN classes ON id = class WHERE account = ?",
  removedFrom: "SELECT name, role, listed FROM removals JOIN classes ON id = class WHERE account = ?",
  placesAskedFor: `SELECT name, emailKey AS email
                   FROM claims JOIN invitations i ON i.id = invitation JOIN classes c ON c.id = class WHERE account = ?`,
  answers: `SELECT a.key, try, answer, mark, at, body ->> 'question' AS question
            FROM answers a JOIN questions USING (version) WHERE account = ? ORDER BY revision`,
  submissions: `SELECT id, challenge, at, grade, afterSolution, practice, source,
                  (SELECT grading FROM gradings WHERE submission = id AND s.grade IS NOT NULL
                   ORDER BY number DESC LIMIT 1) AS grading
                FROM submissions s WHERE account = ? ORDER BY at`,
  gradings: `SELECT submission, g.at, grading FROM submissions s JOIN gradings g ON submission = id
             WHERE account = ? ORDER BY s.at, submission, number`,
  solutionsOpened: "SELECT challenge, at FROM solutionsOpened WHERE account = ?",
};
const JSON_COLUMNS = ["listed", "answer", "grading"];

function readable([column, value]: [string, unknown]): [string, unknown] {
  if (column === "at" && value !== null) return [column, new Date(value as number).toISOString()];
  return [column, JSON_COLUMNS.includes(column) && typeof value === "string" ? JSON.parse(value) : value];
}

/** Everything that is stored about someone, as JSON, but for their password's hash and their sessions. */
export function exportData(db: Database, { id, name, email, role }: Account): string {
  const parts = Object.entries(PARTS).map(([part, sql]) => [
    part,
    db.all<object>(sql, id).map((row) => Object.fromEntries(Object.entries(row).map(readable))),
  ]);
  const rest = { format: 1, account: { name, email, role }, ...(Object.fromEntries(parts) as object) };
  return jsonWithItems(db, id, rest, { since: 0, removals: false });
}

export function deleteAccount(db: Database, { id }: Account): void {
  const [orphan] = taughtOnlyBy(db, id);
  if (orphan)
    throw new Refusal(409, `You are the only instructor of ${orphan.name}. Add another, or delete the class.`);
  db.run("DELETE FROM accounts WHERE id = ?", id);
  // The log would hold the old pages until they happened to be overwritten.
  db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
}
