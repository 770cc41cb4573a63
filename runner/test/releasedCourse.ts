// A course's database as version 0.1.0 wrote it, with the lessons and the challenge of integration/classroom.ts.
//
// Every password is visitor.ts's, and every email is NAME@example.edu unless it is given here.
//   Ida  teaches the class. Both lessons and the challenge are assigned, and "caches" and the challenge are past due.
//   Ada  joined by her link. She was right at every first try, failed and passed the challenge, and then opened its
//        solution. She has drafts from two browsers, in a shape of their own, and hints, feedback and ratings.
//   Ben  is on the roster, and joined by the code. He answered "caches/one" wrongly and then rightly. After the due date
//        he opened the solution and submitted it, which earned full points.
//   Cy   joined by link as cy@home.example, and again by the code, so the gradebook has two rows.
//   Dee  joined by the link of a roster's row that has a mistyped email, dee@exmaple.edu. She answered late.
//   Fay  is not on the roster. She stored an item that is nested 500 deep, and one of an unknown kind.
//   Rex  joined by the code, answered, and was removed.
//   Eve and Tom have not used their invitations. Tom's is for a co-instructor.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch } from "./scratch";

/** What `hotpath backup` made of it. */
export const RELEASED_BACKUP = fileURLToPath(new URL("released/course.sqlite", import.meta.url));

/** What that version answered Ida about the `class`, its `progress` and its `submissions`. */
export const RELEASED_ANSWERS = JSON.parse(readFileSync(new URL("released/course.json", import.meta.url), "utf8"));

/** A new data folder that holds the database, not yet migrated. */
export function releasedData(): string {
  const data = scratch();
  copyFileSync(RELEASED_BACKUP, join(data, "hotpath.db"));
  return data;
}
