// Brings back one student's work after a restore, from what the restore kept and from what their browser has.
import type { Recovered, RecoveryRequest } from "../../protocol/recovery";
import type { Database } from "../database/database";
import { claimWork, workOwner } from "./displacedWork";
import { recoverItem, withinLimits } from "../work/items";
import { recordIn } from "./receipts";
import type { Syllabus } from "../syllabus";
import { recoverRecord } from "./workRecords";

export function recover(
  db: Database,
  questions: Syllabus["questions"],
  account: number,
  { receipts, items, earlier }: RecoveryRequest,
): Recovered {
  return db.transaction(() => {
    const owner = workOwner(db, account);
    const recovered: Recovered = { refused: [], earlier: claimWork(db, questions, owner, earlier) };
    for (const receipt of receipts) {
      const record = recordIn(db, owner, receipt);
      if (record) recoverRecord(db, questions, account, record);
      else recovered.refused.push(receipt.name);
    }
    withinLimits(db, account, () => {
      for (const { name, value, written } of items) {
        recoverItem(db, account, { name, value: JSON.stringify(value), written });
      }
    });
    return recovered;
  });
}
