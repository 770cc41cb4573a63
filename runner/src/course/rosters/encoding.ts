// Decodes a roster's file, and shows how its names read in each code page when the file does not say which it is in.
import { CodePage, type RosterReport } from "../../protocol/teaching";
import { decodeAs, detectEncoding } from "../../protocol/text";

/** These have the same script, and a few names are too little for the detector to tell them apart. */
const EASILY_CONFUSED: CodePage[] = ["windows-1252", "windows-1250", "windows-1254"];
const CELLS_IN_SAMPLE = 3;
const LONGEST_SAMPLE_CELL = 40;
const CELL_BOUNDARY = /[,;\t|"\n]/;
const NOT_ASCII = /\P{ASCII}/u;

export interface RosterText {
  text: string;
  /** Undefined for Unicode. */
  encoding: CodePage | undefined;
  spellings: RosterReport["spellings"];
  /** The first line that a wrong guess of the encoding would change. Undefined if the teacher named the encoding. */
  ambiguousLine: number | undefined;
}

/**
 * Splits the file, and returns the indexes of the parts that read differently in an easily confused code page.
 * Each code page has one letter for each byte and agrees with ASCII, so every reading splits in the same places.
 */
function ambiguousParts(bytes: Uint8Array, encoding: CodePage, separator: RegExp | string): number[] {
  const parts = decodeAs(bytes, encoding).split(separator);
  const alternatives = EASILY_CONFUSED.map((other) => decodeAs(bytes, other).split(separator));
  return [...parts.keys()].filter((index) => alternatives.some((other) => other[index] !== parts[index]));
}

/** A few cells as they read in each code page, for the teacher to choose from. The ambiguous ones come first. */
function spellingsOf(bytes: Uint8Array, encoding: CodePage): RosterReport["spellings"] {
  const cells = decodeAs(bytes, encoding).split(CELL_BOUNDARY);
  const accented = [...cells.keys()].filter((index) => NOT_ASCII.test(cells[index] ?? ""));
  const ambiguous = ambiguousParts(bytes, encoding, CELL_BOUNDARY);
  const sampled = [...new Set([...ambiguous, ...accented])].slice(0, CELLS_IN_SAMPLE);
  return CodePage.options.map((codePage) => {
    const reading = decodeAs(bytes, codePage).split(CELL_BOUNDARY);
    const sample = sampled.map((index) => reading[index]?.trim().slice(0, LONGEST_SAMPLE_CELL));
    return { encoding: codePage, sample: sample.join(", ") };
  });
}

function firstAmbiguousLine(bytes: Uint8Array, encoding: CodePage): number | undefined {
  const [index] = ambiguousParts(bytes, encoding, "\n");
  return index === undefined ? undefined : index + 1;
}

export function decodeRoster(bytes: Uint8Array, chosen: CodePage | undefined): RosterText {
  const detected = detectEncoding(bytes, CodePage.options);
  // The detector has its own name for one of the code pages.
  const guessed = CodePage.safeParse(detected === "macroman" ? "macintosh" : detected).data;
  if (!guessed) {
    return { text: decodeAs(bytes, detected ?? chosen), encoding: undefined, spellings: [], ambiguousLine: undefined };
  }
  const encoding = chosen ?? guessed;
  return {
    text: decodeAs(bytes, encoding),
    encoding,
    spellings: spellingsOf(bytes, encoding),
    ambiguousLine: chosen ? undefined : firstAmbiguousLine(bytes, encoding),
  };
}
