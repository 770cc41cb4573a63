// Brings back one student's work after a restore, from the displaced work and from what their browser has.
import type { Recovered, RecoveryRequest } from "../../protocol/recovery";
import type { Database } from "../database/database";
import type { Syllabus } from "../syllabus";
import { recoverItem, withinQuota } from "../work/items";
import { recoverDisplacedWork, workOwner } from "./displacedWork";
import { verifiedRecord } from "./receipts";
import { recoverRecord } from "./recoverRecord";

export function recoverWork(
  db: Database,
  questions: Syllabus["questions"],
  account: number,
  request: RecoveryRequest,
): Recovered {
  return db.transaction(() => {
    const owner = workOwner(db, account);
    const earlier = recoverDisplacedWork(db, questions, owner, request.earlier);

    const refused: string[] = [];
    for (const receipt of request.receipts) {
      const record = verifiedRecord(db, owner, receipt);
      if (record) recoverRecord(db, questions, account, record);
      else refused.push(receipt.name);
    }

    withinQuota(db, account, () => {
      for (const { name, value, written } of request.items) {
        recoverItem(db, account, { name, value: JSON.stringify(value), written });
      }
    });
    return { refused, earlier };
  });
}
