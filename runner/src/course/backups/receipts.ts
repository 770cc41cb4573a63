// Signs copies of a student's graded work for their browser to keep, and believes them if the server loses that work.
import { createHmac, timingSafeEqual } from "node:crypto";
import type { Receipt, Receipts } from "../../protocol/recovery";
import type { Database } from "../database/database";
import type { WorkOwner } from "./displacedWork";
import { gradedRecords, type WorkRecord } from "./workRecords";

/** Far more than a term's work. The submissions that follow, of someone who makes thousands, get none. */
const MOST_RECEIPTS = 10_000;
const PAGE_CHARACTERS = 500_000;

interface Body {
  format: 1;
  handle: string;
  emailKey: string;
  record: WorkRecord;
}

const sign = (key: string, text: string): string => createHmac("sha256", key).update(text).digest("base64url");

/**
 * The key comes from the cookies' secret, so it outlives the database. It is also put in the database, so that in a
 * backup it outlives the data folder.
 */
export function receiptKey(db: Database, cookieSecret: string): string {
  const key = sign(cookieSecret, "receipts");
  if (!db.get("SELECT 1 FROM receiptKeys WHERE secret = ?", key)) {
    db.patiently(() => db.run("INSERT OR IGNORE INTO receiptKeys VALUES (?)", key));
  }
  return key;
}

/** What a browser that has the `held` receipts lacks, and what the server does. */
export function receiptsFor(db: Database, key: string, { id, handle, emailKey }: WorkOwner, held: string[]): Receipts {
  const records = gradedRecords(db, id);
  const storedNames = new Set(records.map(({ name }) => name));
  const heldNames = new Set(held);
  const wanted = records.slice(0, MOST_RECEIPTS).filter(({ name }) => !heldNames.has(name));
  const receipts: Receipt[] = [];
  let characters = 0;
  for (const { name, read } of wanted) {
    if (characters > PAGE_CHARACTERS) break;
    const body = JSON.stringify({ format: 1, handle, emailKey, record: read() } satisfies Body);
    receipts.push({ name, body, signature: sign(key, body) });
    characters += body.length;
  }
  return { receipts, more: receipts.length < wanted.length, missing: held.filter((name) => !storedNames.has(name)) };
}

/** The receipt's record, if this course signed it for this account, or for an earlier one with its email. */
export function recordIn(db: Database, owner: WorkOwner, { body, signature }: Receipt): WorkRecord | undefined {
  const given = Buffer.from(signature);
  const signed = db.all<{ secret: string }>("SELECT secret FROM receiptKeys").some(({ secret }) => {
    const expected = Buffer.from(sign(secret, body));
    return expected.length === given.length && timingSafeEqual(expected, given);
  });
  if (!signed) return undefined;
  const { format, handle, emailKey, record } = JSON.parse(body) as Body;
  return format === 1 && (handle === owner.handle || emailKey === owner.emailKey) ? record : undefined;
}
