// A program that reads an .xlsx file from standard input, and prints its sheets as JSON. workbook.ts runs it.
import { buffer } from "node:stream/consumers";
import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";

const mostBytes = Number(process.argv[2]);

/**
 * The size that the archive declares. The workbook's reader also uses fflate, which unpacks no more than is declared.
 * @type {(bytes: Uint8Array) => number}
 */
function unpackedSize(bytes) {
  let total = 0;
  unzipSync(bytes, {
    filter: ({ size, originalSize }) => {
      total += Math.max(size, originalSize);
      return false;
    },
  });
  return total;
}

/** @type {(value: unknown) => string} */
function textOf(value) {
  // A spreadsheet keeps 15 digits of a number, so a longer id has been rounded, and is written to show that.
  if (typeof value === "number" && Math.abs(value) >= 1e15) return value.toExponential(14);
  if (value instanceof Date) return value.toJSON()?.slice(0, 10) ?? "";
  return String(value ?? "");
}

/** @type {(bytes: Uint8Array) => Promise<import("./workbook").WorkbookReading>} */
async function read(bytes) {
  if (unpackedSize(bytes) > mostBytes) return { fault: "too-large" };
  const sheets = (await readWorkbook(bytes)).map(({ sheet, data }) => ({
    name: sheet,
    rows: data.flatMap((row, index) => {
      const lastUsed = row.findLastIndex((cell) => cell !== null);
      const cells = row.slice(0, lastUsed + 1).map(textOf);
      return cells.length > 0 ? [{ line: index + 1, cells }] : [];
    }),
  }));
  return { sheets };
}

const input = await buffer(process.stdin);
const reading = await read(input).catch(() => ({ fault: "unreadable" }));
process.stdout.write(JSON.stringify(reading));
