/** Finds the constants and jump tables that some code or data refers to. */
import type { ListingLine } from "../../protocol/results";
import { datumOf } from "./aliases";
import { constantLines } from "../data/constantLines";
import type { Unit } from "./parser";

const SYMBOL = /[.\w\u0080-\uffff][.\w$\u0080-\uffff]*/g;
/** Virtual tables and type information, which lead on to much else. */
const TYPE_DATA = /^_ZT[VTCI]/;

/** How much an instruction reads, if it takes a single number from memory. */
function bytesReadBy(text: string): number {
  const [mnemonic = ""] = text.split(" ", 1);
  if (/^v?(movq|movddup|pbroadcastq|[a-z\d]+sd)$/.test(mnemonic) && !/^v?(p[^b]|cvt)/.test(mnemonic)) return 8;
  return /^v?(movd|pbroadcastd|(?!cvt)[a-z\d]+ss)$/.test(mnemonic) ? 4 : Infinity;
}

/** By label, in the order of first use: the lines that refer to it. A table of pointers brings what it points to. */
export function constantsUsedBy(texts: readonly string[], unit: Unit): Map<string, string[]> {
  const users = new Map<string, string[]>();
  const pending = [...texts];
  for (const text of pending) {
    if (text.includes('"')) continue;
    for (const label of text.match(SYMBOL) ?? []) {
      const datum = users.has(label) ? undefined : datumOf(unit, label);
      if (datum && !datum.writable && !TYPE_DATA.test(label)) {
        users.set(label, []);
        for (const directive of datum.directives) pending.push(directive);
      }
      users.get(label)?.push(text);
    }
  }
  return users;
}

export function linesOfConstants(constants: ReadonlyMap<string, string[]>, unit: Unit): ListingLine[] {
  return [...constants].flatMap(([label, users]) => {
    const bytesRead = users.reduce((most, text) => Math.max(most, bytesReadBy(text)), 0);
    return constantLines(label, datumOf(unit, label, bytesRead)?.directives ?? [], users);
  });
}
