// Formats times for the reader, in their own time zone.

const MS_PER_MINUTE = 60_000;

/** In the reader's locale. The year is left out if it is this one. */
export function formatDate(time: number): string {
  const date = new Date(time);
  const isThisYear = date.getFullYear() === new Date().getFullYear();
  return date.toLocaleString(undefined, {
    year: isThisYear ? undefined : "numeric",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** The value that a datetime-local field has for that time. */
export function localDateTime(time: number): string {
  // `toISOString` writes UTC, so the time is first moved by the reader's offset from it.
  const offsetMs = new Date(time).getTimezoneOffset() * MS_PER_MINUTE;
  return new Date(time - offsetMs).toISOString().slice(0, "YYYY-MM-DDTHH:mm".length);
}
