// Compares and combines roster entries, each of which is what one list says of a person.
import { nameKey } from "../../protocol/names";
import type { Person } from "../../protocol/teaching";
import { sameEmail } from "../accounts/accounts";

export const EMPTY_PERSON: Person = { name: "", email: "", number: "", login: "", lmsId: "", section: "" };

export const compareNames = new Intl.Collator("en", { numeric: true }).compare;

export const sameName = (a: Person, b: Person): boolean => nameKey(a.name) === nameKey(b.name);

/** The text to store. It leaves out any further fields that the object has, such as a member's role. */
export function personJson({ name, email, number, login, lmsId, section }: Person): string {
  return JSON.stringify({ name, email, number, login, lmsId, section });
}

const bothGivenAndDiffer = (a: string, b: string): boolean => a !== "" && b !== "" && a !== b;

export function idsConflict(a: Person, b: Person): boolean {
  return bothGivenAndDiffer(a.number, b.number) || bothGivenAndDiffer(a.lmsId, b.lmsId);
}

/** Fills an entry's empty fields from the previous one, so that a list with fewer columns costs a gradebook no ids. */
export function fillGaps(entry: Person, previous: Person = EMPTY_PERSON): Person {
  // Canvas would look up its own id as a student number, and could find another student.
  const numberWasCanvasId = previous.lmsId === "" && previous.number === entry.lmsId;
  const previousNumber = numberWasCanvasId ? "" : previous.number;
  return {
    name: entry.name || previous.name,
    email: entry.email,
    number: entry.number || previousNumber,
    login: entry.login || previous.login,
    lmsId: entry.lmsId || previous.lmsId,
    section: entry.section || previous.section,
  };
}

/** The entry of a member who takes over another. They keep their previous ids, unless those were another person's. */
export function takeOverEntry(entry: Person, previous: Person | undefined): Person {
  if (!previous) return entry;
  const samePerson = sameEmail(entry.email, previous.email) || entry.name === "" || sameName(entry, previous);
  return samePerson ? fillGaps(entry, previous) : entry;
}
