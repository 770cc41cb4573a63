import type { FailingInput } from "../protocol/grades";

/** A transcript is a line of tab-separated fields, each `name = item, item, ...`. See harness/challenge. */
const ITEMS_SHOWN = 40;
const LONGEST_FIELD = 1200;

function fieldsOf(transcript: string): { name: string; items: string[] }[] {
  return transcript
    .split("\t")
    .filter(Boolean)
    .map((field) => {
      const [name = "", ...rest] = field.split(" = ");
      return { name, items: rest.join(" = ").split(", ") };
    });
}

/** A field a line. A long list is cut down to the part around its `focus`. */
function abridged(transcript: string, focus: number[] = []): string {
  return fieldsOf(transcript)
    .map(({ name, items }, at) => {
      const centre = focus[at] ?? 0;
      const from = centre < ITEMS_SHOWN ? 0 : centre - 3;
      const shown = items.slice(from, from + ITEMS_SHOWN).join(", ");
      const more = items.length > from + ITEMS_SHOWN || shown.length > LONGEST_FIELD;
      const title = from > 0 ? `${name}, from item ${from}` : name;
      return `${title.slice(0, 100)} = ${shown.slice(0, LONGEST_FIELD) || "(nothing)"}${more ? " …" : ""}`;
    })
    .slice(0, ITEMS_SHOWN)
    .join("\n");
}

/** Short enough to read, with the first difference on show. */
export function failingInput(size: number, given: string, expected: string, got: string | null): FailingInput {
  const theirs = fieldsOf(got ?? expected);
  const focus = fieldsOf(expected).map(({ items }, at) => {
    const other = theirs[at]?.items ?? [];
    const differs = items.findIndex((item, index) => item !== other[index]);
    return differs >= 0 ? differs : other.length > items.length ? items.length : 0;
  });
  return { size, given: abridged(given), expected: abridged(expected, focus), got: got && abridged(got, focus) };
}
