// The messages by which a student's work comes back after the server has been restored from a backup.
import * as z from "zod";
import { Item } from "./items";
import { Time } from "./learning";

export const Receipt = z
  .object({ name: z.string().max(400), body: z.string(), signature: z.string().max(100) })
  .meta({ id: "Receipt", description: "The server's signed copy of one answer, submission or opened solution." });
export type Receipt = z.infer<typeof Receipt>;

export const ReceiptRequest = z.object({
  held: z.array(z.string().max(400)).max(20_000).default([]).describe("The names of the receipts that you have."),
});

export const Receipts = z.object({
  receipts: z.array(Receipt).describe("Those that you lack."),
  more: z.boolean().describe("Whether to ask again."),
  missing: z.array(z.string()).describe("The names that the server has no work for. Hand those in to me/recovery."),
});
export type Receipts = z.infer<typeof Receipts>;

export const DatedItem = Item.safeExtend({ written: Time.describe("As me/sync gave it.") });
export type DatedItem = z.infer<typeof DatedItem>;

export const RecoveryRequest = z.object({
  receipts: z.array(Receipt).max(200).default([]),
  items: z.array(DatedItem).max(200).default([]).describe("Each replaces only a value that was written before it."),
  earlier: z.array(z.string().max(64)).max(1000).default([]).describe("Handles that may be of your earlier accounts."),
});
export type RecoveryRequest = z.infer<typeof RecoveryRequest>;

export const Recovered = z.object({
  refused: z.array(z.string()).describe("The names of receipts that are not yours, or that this course did not sign."),
  earlier: z.array(z.string()).describe("Those of the handles that had your email, and whose work is now yours."),
});
export type Recovered = z.infer<typeof Recovered>;
