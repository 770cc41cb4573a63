// Signs copies of a student's graded work for their browser to keep, and checks them if the server loses that work.
import { createHmac, timingSafeEqual } from "node:crypto";
import * as z from "zod";
import type { Receipt, Receipts } from "../../protocol/recovery";
import type { Database } from "../database/database";
import type { WorkOwner } from "./displacedWork";
import { gradedRecords, WorkRecord } from "./workRecords";

/** Far more than a term's work. Someone who makes thousands of submissions gets no receipts for the later ones. */
const MOST_RECEIPTS = 10_000;
const PAGE_CHARACTERS = 500_000;

const ReceiptBody = z.object({ format: z.literal(1), handle: z.string(), emailKey: z.string(), record: WorkRecord });
type ReceiptBody = z.infer<typeof ReceiptBody>;

const sign = (key: string, text: string): string => createHmac("sha256", key).update(text).digest("base64url");

/**
 * The key comes from the cookies' secret, so it outlives the database. It is also put in the database, so that in a
 * backup it outlives the data folder.
 */
export function receiptKey(db: Database, cookieSecret: string): string {
  const key = sign(cookieSecret, "receipts");
  if (!db.exists("SELECT 1 FROM receiptKeys WHERE secret = :key", { key })) {
    db.withLongLockWait(() => db.run("INSERT OR IGNORE INTO receiptKeys (secret) VALUES (:key)", { key }));
  }
  return key;
}

/** The next page of receipts for a browser that has the `held` ones, and which of those the server has no work for. */
export function receiptsFor(db: Database, key: string, { id, handle, emailKey }: WorkOwner, held: string[]): Receipts {
  const records = gradedRecords(db, id);
  const storedNames = new Set(records.map(({ name }) => name));
  const heldNames = new Set(held);
  const wanted = records.slice(0, MOST_RECEIPTS).filter(({ name }) => !heldNames.has(name));
  const receipts: Receipt[] = [];
  let characters = 0;
  for (const { name, read } of wanted) {
    if (characters > PAGE_CHARACTERS) break;
    const body = JSON.stringify({ format: 1, handle, emailKey, record: read() } satisfies ReceiptBody);
    receipts.push({ name, body, signature: sign(key, body) });
    characters += body.length;
  }
  return { receipts, more: receipts.length < wanted.length, missing: held.filter((name) => !storedNames.has(name)) };
}

function isSignedByThisCourse(db: Database, { body, signature }: Receipt): boolean {
  const given = Buffer.from(signature);
  return db.values(z.string(), "SELECT secret FROM receiptKeys").some((key) => {
    const expected = Buffer.from(sign(key, body));
    return expected.length === given.length && timingSafeEqual(expected, given);
  });
}

/** The receipt's record, if this course signed it for this account, or for an earlier one with its email. */
export function verifiedRecord(db: Database, owner: WorkOwner, receipt: Receipt): WorkRecord | undefined {
  if (!isSignedByThisCourse(db, receipt)) return undefined;
  const body = ReceiptBody.safeParse(JSON.parse(receipt.body)).data;
  if (!body) return undefined;
  const isTheirs = body.handle === owner.handle || body.emailKey === owner.emailKey;
  return isTheirs ? body.record : undefined;
}
