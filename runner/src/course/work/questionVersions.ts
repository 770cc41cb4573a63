// Stores every version of every question that has been served, so that an answer stays with what was asked.
import * as z from "zod";
import type { Question } from "../../protocol/quizzes";
import { jsonColumn } from "../database/columns";
import type { Database } from "../database/database";
import type { QuestionVersion, Syllabus } from "../syllabus";

/** The shape of a `Question` without the rules for authors, which a later release may tighten. */
export const QuestionColumn: z.ZodType<Question> = jsonColumn(
  z.discriminatedUnion("type", [
    z.object({
      id: z.string(),
      question: z.string(),
      type: z.enum(["single", "prediction", "multiple"]),
      options: z.array(z.object({ id: z.string(), text: z.string(), correct: z.boolean(), why: z.string() })),
    }),
    z.object({
      id: z.string(),
      question: z.string(),
      type: z.literal("number"),
      answer: z.number(),
      tolerance: z.number(),
      unit: z.string(),
      why: z.string(),
    }),
  ]),
);

const VersionRow = z.object({ key: z.string(), version: z.string(), wording: z.string(), question: QuestionColumn });

/** Also makes it the latest of its key. */
export function storeQuestionVersion(db: Database, { version, key, wording, question }: QuestionVersion): void {
  db.run(
    `INSERT INTO questions (version, key, wording, body, served) VALUES (:version, :key, :wording, :body, :now)
     ON CONFLICT DO UPDATE SET served = excluded.served`,
    { version, key, wording, body: JSON.stringify(question), now: Date.now() },
  );
}

/** With no question edited it writes nothing, so a server can start while the database is locked or its disk is full. */
export function storeQuestionVersions(db: Database, { questions }: Syllabus): void {
  const edited = [...questions.values()].filter(({ key, version }) => latestStoredVersion(db, key) !== version);
  if (edited.length === 0) return;
  db.withLongLockWait(() => {
    db.transaction(() => {
      for (const version of edited) storeQuestionVersion(db, version);
    });
  });
}

export function isVersionStored(db: Database, version: string): boolean {
  return db.exists("SELECT 1 FROM questions WHERE version = :version", { version });
}

export function latestStoredVersion(db: Database, key: string): string | undefined {
  const sql = "SELECT version FROM questions WHERE key = :key ORDER BY served DESC LIMIT 1";
  return db.optionalValue(z.string(), sql, { key });
}

export function latestVersionWithWording(db: Database, key: string, wording: string): QuestionVersion | undefined {
  return db.optionalRow(
    VersionRow,
    `SELECT key, version, wording, body AS question FROM questions
     WHERE key = :key AND wording = :wording ORDER BY served DESC LIMIT 1`,
    { key, wording },
  );
}

export function questionByVersion(db: Database, version: string): Question {
  return db.value(QuestionColumn, "SELECT body FROM questions WHERE version = :version", { version });
}
