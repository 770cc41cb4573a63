export type Field = "email" | "name" | "first" | "last" | "number" | "login" | "lmsId" | "section";

/** Headings as registries, Canvas and Moodle spell them, without case, accents, spaces or punctuation. */
const HEADINGS: Record<Exclude<Field, "lmsId">, RegExp> = {
  email:
    /^(student|primary|university|school|adresse|direccionde)?(e?mail(add?ress?e?)?|courriel|correo(electronico)?|decourriel)$/,
  name: /^((student|full|display)?name|student|nom(complet)?|nombre(completo)?|naam)$/,
  first: /^((first|given|fore)names?|first|vorname|prenom|voornaam)$/,
  last: /^((last|family|sur)name|last|nachname|nomdefamille|apellidos?|achternaam)$/,
  number: /^(sisuserid|idnumber|student(id|number|no)|matrikelnummer|numerodidentification|id)$/,
  login: /^(sisloginid|login(id)?|username|netid)$/,
  section: /^(sections?|groups?|gruppe|groupe|grupo)$/,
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

export type Columns = Partial<Record<Field, number>>;

const bare = (heading: string): string =>
  heading
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "");

/** Where each field is, if these cells are a roster's headings. */
export function columnsOf(cells: string[]): Columns | undefined {
  const headings = cells.map((cell) => (cell.includes("@") ? "" : bare(cell)));
  const columns: Columns = {};
  // Beside a better column, "ID" is the exporting system's own.
  const plainId = headings.indexOf("id");
  if (plainId >= 0 && headings.some((heading) => heading !== "id" && HEADINGS.number.test(heading))) {
    if (headings.includes("sisuserid")) columns.lmsId = plainId;
    headings[plainId] = "";
  }
  for (const [field, pattern] of Object.entries(HEADINGS) as [Field, RegExp][]) {
    const at = headings.findIndex((heading) => pattern.test(heading));
    if (at >= 0) columns[field] = at;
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
