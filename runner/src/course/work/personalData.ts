// Exports everything that is stored about a person, and deletes it.
import * as z from "zod";
import { type Account, Role } from "../../protocol/accounts";
import { Grade } from "../../protocol/grades";
import { Mark } from "../../protocol/learning";
import { classesTaughtOnlyBy } from "../classes/members";
import { jsonColumn } from "../database/columns";
import type { Database } from "../database/database";
import { Refusal } from "../refusal";
import { jsonWithItems } from "./items";

const IsoTime = z.int().transform((ms) => new Date(ms).toISOString());
/** An export shows all that a column holds, whichever release wrote it. */
const WholeJson = jsonColumn(z.record(z.string(), z.unknown()));
const MembershipRow = z.object({ name: z.string(), role: Role, listed: WholeJson.nullable() });

/** The export's sections, by their names in the file. */
const SECTIONS: Record<string, { row: z.ZodType; sql: string }> = {
  classes: {
    row: MembershipRow,
    sql: "SELECT name, role, listed FROM members JOIN classes ON id = class WHERE account = :account",
  },
  removedFrom: {
    row: MembershipRow,
    sql: "SELECT name, role, listed FROM removals JOIN classes ON id = class WHERE account = :account",
  },
  placesAskedFor: {
    row: z.object({ name: z.string(), email: z.string() }),
    sql: `SELECT name, emailKey AS email FROM claims JOIN invitations i ON i.id = invitation JOIN classes c ON c.id = class
          WHERE account = :account`,
  },
  answers: {
    row: z.object({ key: z.string(), try: z.int(), answer: WholeJson, mark: Mark, at: IsoTime, question: z.string() }),
    sql: `SELECT a.key, try, answer, mark, at, body ->> 'question' AS question
          FROM answers a JOIN questions USING (version) WHERE account = :account ORDER BY revision`,
  },
  submissions: {
    row: z.object({
      id: z.string(),
      challenge: z.string(),
      at: IsoTime,
      grade: Grade.nullable(),
      afterSolution: z.int(),
      practice: z.int(),
      source: z.string(),
      grading: WholeJson.nullable(),
    }),
    sql: `SELECT id, challenge, at, grade, afterSolution, practice, source,
            (SELECT grading FROM gradings WHERE submission = id AND s.grade IS NOT NULL
             ORDER BY number DESC LIMIT 1) AS grading
          FROM submissions s WHERE account = :account ORDER BY at`,
  },
  gradings: {
    row: z.object({ submission: z.string(), at: IsoTime.nullable(), grading: WholeJson }),
    sql: `SELECT submission, g.at, grading FROM submissions s JOIN gradings g ON submission = id
          WHERE account = :account ORDER BY s.at, submission, number`,
  },
  solutionsOpened: {
    row: z.object({ challenge: z.string(), at: IsoTime }),
    sql: "SELECT challenge, at FROM solutionsOpened WHERE account = :account",
  },
};

/** Everything that is stored about someone, as JSON, except their password's hash and their sessions. */
export function exportData(db: Database, { id, name, email, role }: Account): string {
  const data: Record<string, unknown> = { format: 1, account: { name, email, role } };
  for (const [section, { row, sql }] of Object.entries(SECTIONS)) {
    data[section] = db.rows(row, sql, { account: id });
  }
  return jsonWithItems(db, id, data, { since: 0, includeRemoved: false });
}

export function deleteAccount(db: Database, { id }: Account): void {
  const [taughtAlone] = classesTaughtOnlyBy(db, id);
  if (taughtAlone) {
    throw new Refusal(409, `You are the only instructor of ${taughtAlone.name}. Add another, or delete the class.`);
  }
  db.run("DELETE FROM accounts WHERE id = :id", { id });
  // The write-ahead log would hold the old pages until they happened to be overwritten.
  db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
}
