// What the page and the server both know of a gradebook's download.
import * as z from "zod";

/** The maximum of a grade item that Moodle's importer makes. */
export const MOODLE_MOST_POINTS = 100;

export const GradebookRows = z
  .enum(["all", "on-roster", "off-roster"])
  .describe("Default: `on-roster` for Moodle, and otherwise `all`. With no roster, nobody is off it.");
export type GradebookRows = z.infer<typeof GradebookRows>;
