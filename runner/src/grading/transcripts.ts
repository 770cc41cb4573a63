// Cuts an input and its two answers down to what a learner can read, with the first difference on show.
//
// A transcript is a line of tab-separated fields, each `name = item, item, ...`. See harness/challenge.
import type { FailingInput } from "../protocol/grades";

interface Field {
  name: string;
  items: string[];
}

const MAX_FIELDS = 40;
const MAX_ITEMS = 40;
const ITEMS_BEFORE_DIFFERENCE = 3;
const MAX_TITLE_LENGTH = 100;
const MAX_VALUE_LENGTH = 1200;

function parseField(text: string): Field {
  const [name = "", ...valueParts] = text.split(" = ");
  return { name, items: valueParts.join(" = ").split(", ") };
}

function parseTranscript(transcript: string): Field[] {
  const texts = transcript.split("\t").filter((text) => text !== "");
  return texts.map(parseField);
}

/** A long list is cut down to the part around the item at `focus`. */
function formatField({ name, items }: Field, focus: number): string {
  const from = focus < MAX_ITEMS ? 0 : focus - ITEMS_BEFORE_DIFFERENCE;
  const title = from > 0 ? `${name}, from item ${from}` : name;
  const value = items.slice(from, from + MAX_ITEMS).join(", ");
  const shown = value === "" ? "(nothing)" : value.slice(0, MAX_VALUE_LENGTH);
  const isCutShort = items.length > from + MAX_ITEMS || value.length > MAX_VALUE_LENGTH;
  return `${title.slice(0, MAX_TITLE_LENGTH)} = ${shown}${isCutShort ? " …" : ""}`;
}

/** One line for each field. */
function formatTranscript(transcript: string, focusByField: number[] = []): string {
  const fields = parseTranscript(transcript).slice(0, MAX_FIELDS);
  return fields.map((field, index) => formatField(field, focusByField[index] ?? 0)).join("\n");
}

/** The index of the first item that differs, or 0 if none does. */
function firstDifference(expected: string[], got: string[]): number {
  const index = expected.findIndex((item, position) => item !== got[position]);
  if (index >= 0) return index;
  return got.length > expected.length ? expected.length : 0;
}

/** `got` is null if the attempt gave no answer. */
export function failingInput(size: number, given: string, expected: string, got: string | null): FailingInput {
  const gotFields = parseTranscript(got ?? expected);
  const focusByField = parseTranscript(expected).map(({ items }, index) =>
    firstDifference(items, gotFields[index]?.items ?? []),
  );
  return {
    size,
    given: formatTranscript(given),
    expected: formatTranscript(expected, focusByField),
    got: got === null ? null : formatTranscript(got, focusByField),
  };
}
