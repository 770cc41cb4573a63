// Lists the steps that bring a database up to date.
import { FIRST_TABLES } from "./firstTables";
import { GRADINGS } from "./gradings";
import { MEMBERSHIP } from "./membership";
import { SYNCED_WORK } from "./syncedWork";

/** Each takes the database from the version of its index to the next. Add to the end, and never edit a released one. */
export const MIGRATIONS: readonly string[] = [FIRST_TABLES, SYNCED_WORK, GRADINGS, MEMBERSHIP];
