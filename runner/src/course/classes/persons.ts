// Compares and combines what two lists say of a person.
import { nameKey } from "../../protocol/names";
import type { Person } from "../../protocol/teaching";
import { emailKey } from "../accounts/accounts";

export const sameName = (a: Person, b: Person): boolean => nameKey(a.name) === nameKey(b.name);

/** Whether both have an id of one kind, and those ids differ. */
export function idsConflict(a: Person, b: Person): boolean {
  return (["number", "lmsId"] as const).some((id) => a[id] !== "" && b[id] !== "" && a[id] !== b[id]);
}

/** A list with fewer columns than the last one must not cost a gradebook its ids. */
export function merged(person: Person, before: Person | undefined): Person {
  // Canvas would look up its own id as a student number, and could find another student.
  const numberWasCanvasId = before?.lmsId === "" && before.number === person.lmsId;
  const formerNumber = numberWasCanvasId ? "" : before?.number;
  return {
    name: person.name || (before?.name ?? ""),
    email: person.email,
    number: person.number || (formerNumber ?? ""),
    login: person.login || (before?.login ?? ""),
    lmsId: person.lmsId || (before?.lmsId ?? ""),
    section: person.section || (before?.section ?? ""),
  };
}

/** What is listed of someone who takes `place`. They keep their former ids, unless those were another person's. */
export function movedTo(place: Person, before: Person | undefined): Person {
  if (!before) return merged(place, undefined);
  const samePerson = emailKey(place.email) === emailKey(before.email) || place.name === "" || sameName(place, before);
  return merged(place, samePerson ? before : undefined);
}
