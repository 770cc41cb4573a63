// Decodes a roster's file, and shows how its names read in each code page when the file does not say which it is in.
import { CodePage, type RosterReport } from "../../protocol/teaching";
import { decodeAs, detectEncoding } from "../../protocol/text";

/** These have the same script, and a few names are too little for the detector to tell them apart. */
const EASILY_CONFUSED: CodePage[] = ["windows-1252", "windows-1250", "windows-1254"];
const CELLS_IN_SAMPLE = 3;
const LONGEST_SAMPLE_CELL = 40;

export interface RosterText {
  text: string;
  /** Undefined for Unicode. */
  encoding: CodePage | undefined;
  spellings: RosterReport["spellings"];
  /** A line that a wrong guess of the encoding would change. */
  doubtfulLine: number | undefined;
}

/** Each code page has one letter for each byte and agrees with ASCII, so every reading splits in the same places. */
const cellsOf = (text: string): string[] => text.split(/[,;\t|"\n]/);

function spellingsOf(bytes: Uint8Array, encoding: CodePage, rivals: string[]): RosterReport["spellings"] {
  const cells = cellsOf(decodeAs(bytes, encoding));
  const rivalCells = rivals.map(cellsOf);
  const accented = [...cells.keys()].filter((at) => /\P{ASCII}/u.test(cells[at] ?? ""));
  const telling = accented.filter((at) => rivalCells.some((other) => other[at] !== cells[at]));
  const shown = [...new Set([...telling, ...accented])].slice(0, CELLS_IN_SAMPLE);
  return CodePage.options.map((each) => {
    const reading = cellsOf(decodeAs(bytes, each));
    return { encoding: each, sample: shown.map((at) => reading[at]?.trim().slice(0, LONGEST_SAMPLE_CELL)).join(", ") };
  });
}

export function rosterText(bytes: Uint8Array, chosen: CodePage | undefined): RosterText {
  const detected = detectEncoding(bytes, CodePage.options);
  const guessed = CodePage.safeParse(detected === "macroman" ? "macintosh" : detected).data;
  if (!guessed) {
    const text = decodeAs(bytes, detected ?? chosen);
    return { text, encoding: undefined, spellings: [], doubtfulLine: undefined };
  }
  const encoding = chosen ?? guessed;
  const text = decodeAs(bytes, encoding);
  const rivals = EASILY_CONFUSED.map((each) => decodeAs(bytes, each));
  const rivalLines = rivals.map((rival) => rival.split("\n"));
  const differing = text.split("\n").findIndex((line, at) => rivalLines.some((lines) => lines[at] !== line));
  const doubtfulLine = chosen === undefined && differing >= 0 ? differing + 1 : undefined;
  return { text, encoding, spellings: spellingsOf(bytes, encoding, rivals), doubtfulLine };
}
