// Recognises the headings of a roster's columns.

export type Field = "email" | "name" | "first" | "last" | "number" | "login" | "lmsId" | "section";

/** Headings as registries, Canvas and Moodle spell them, without case, accents, spaces or punctuation. */
const HEADINGS: Record<Field, RegExp> = {
  email:
    /^(student|primary|university|school|adresse|direccionde)?(e?mail(add?ress?e?)?|courriel|correo(electronico)?|decourriel)$/,
  name: /^((student|full|display)?name|student|nom(complet)?|nombre(completo)?|naam)$/,
  first: /^((first|given|fore)names?|first|vorname|prenom|voornaam)$/,
  last: /^((last|family|sur)name|last|nachname|nomdefamille|apellidos?|achternaam)$/,
  number: /^(sisuserid|(student)?sisid|idnumber|student(id|number|no)|matrikelnummer|numerodidentification|id)$/,
  lmsId: /^canvas(user)?id$/,
  login: /^(sisloginid|login(id)?|username|netid)$/,
  section: /^(sections?|sectionname|groups?|gruppe|groupe|grupo)$/,
};

export const FIELD_TITLES: Record<Field, string> = {
  email: "Email",
  name: "Name",
  first: "First name",
  last: "Last name",
  number: "Student number",
  login: "Login",
  lmsId: "Canvas ID",
  section: "Section",
};

/** The index of the column that holds each field. */
export type Columns = Partial<Record<Field, number>>;

/** "Prénom " becomes "prenom". A cell that holds an email is never a heading. */
function normaliseHeading(cell: string): string {
  if (cell.includes("@")) return "";
  const accentsSplitOff = cell.normalize("NFKD").toLowerCase();
  return accentsSplitOff.replace(/[^a-z0-9]/g, "");
}

/**
 * Gives the ids in Canvas's exports the headings that they would have anywhere else. Canvas calls its own id "ID" or
 * "Student ID". The student number is its SIS id, which it leaves out for a teacher who may not see that.
 */
function renameCanvasIds(headings: string[], fromCanvas: boolean): string[] {
  const has = (heading: string): boolean => headings.includes(heading);
  const renames = new Map<string, string>();
  if (fromCanvas || has("sisloginid") || has("sisuserid")) renames.set("id", "canvasid");
  if (has("studentsisid")) renames.set("studentid", "canvasid");
  if (has("canvasuserid")) renames.set("userid", "sisuserid");
  return headings.map((heading) => renames.get(heading) ?? heading);
}

/** Where each field is, if these cells are a roster's headings. `fromCanvas` says that other rows have shown that. */
export function columnsOf(cells: string[], fromCanvas: boolean): Columns | undefined {
  const headings = renameCanvasIds(cells.map(normaliseHeading), fromCanvas);
  const columns: Columns = {};
  // Beside a better column, "ID" is the exporting system's own.
  const plainId = headings.indexOf("id");
  const hasBetterId = headings.some((heading) => heading !== "id" && HEADINGS.number.test(heading));
  if (plainId >= 0 && hasBetterId) headings[plainId] = "";
  for (const [field, pattern] of Object.entries(HEADINGS) as [Field, RegExp][]) {
    const index = headings.findIndex((heading) => pattern.test(heading));
    if (index >= 0) columns[field] = index;
  }
  // Beside a first name, "Name" or "Nom" is the last one.
  if (columns.first !== undefined && columns.last === undefined && columns.name !== undefined) {
    columns.last = columns.name;
    delete columns.name;
  }
  // Canvas exports no email, but its logins often are one.
  columns.email ??= columns.login;
  return columns.email === undefined ? undefined : columns;
}
