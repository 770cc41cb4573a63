// Schemas for the types that SQLite lacks.
// A row's schema describes what any release has stored, so it must not carry the limits that apply to new input.
import * as z from "zod";

export const BooleanColumn = z.literal([0, 1]).transform((value) => value === 1);

/** Text that holds JSON of the given shape. */
export function jsonColumn<T>(schema: z.ZodType<T>): z.ZodType<T> {
  return z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(schema);
}
