// Checks a statement's named parameters before they reach the driver, which checks nothing.
// libsql binds NULL for a name that is missing, misspelt or undefined, and a boolean aborts the whole process.

export type SqlValue = string | number | boolean | null;
/** A value for each `:name` in a statement. */
export type SqlParameters = Record<string, SqlValue>;
export type DriverParameters = Record<string, string | number | null>;

const QUOTED_OR_COMMENT = /'[^']*'|"[^"]*"|--.*|\/\*[\s\S]*?\*\//g;
/** Every form that SQLite takes: `:name`, `@name`, `$name`, `?` and `?1`. */
const PLACEHOLDER = /[:@$?]\w*/g;
const NAMED_PLACEHOLDER = /^:[a-z]/i;

export function parameterNamesIn(sql: string): Set<string> {
  const placeholders = sql.replace(QUOTED_OR_COMMENT, " ").match(PLACEHOLDER) ?? [];
  const names = new Set<string>();
  for (const placeholder of placeholders) {
    if (!NAMED_PLACEHOLDER.test(placeholder)) throw new Error(`Write the parameter ${placeholder} as :name in: ${sql}`);
    names.add(placeholder.slice(1));
  }
  return names;
}

function toDriverValue(value: SqlValue): string | number | null {
  if (typeof value === "boolean") return value ? 1 : 0;
  // The driver would cut the string short at a NUL.
  if (typeof value === "string") return value.replaceAll("\0", "\uFFFD");
  return value;
}

/** Throws unless `given` has a value for each of the statement's `names`, and for no other name. */
export function toDriverParameters(sql: string, names: Set<string>, given: SqlParameters): DriverParameters {
  const parameters: DriverParameters = {};
  for (const name of names) {
    const value = given[name];
    if (value === undefined) throw new Error(`The parameter :${name} has no value in: ${sql}`);
    parameters[name] = toDriverValue(value);
  }
  const unused = Object.keys(given).find((name) => !names.has(name));
  if (unused !== undefined) throw new Error(`There is no parameter :${unused} in: ${sql}`);
  return parameters;
}

/** A string literal, for `Database.exec`, which takes no parameters. */
export function sqlLiteral(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
