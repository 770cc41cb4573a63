// The messages about accounts: signing in, registering, and following a link.
import * as z from "zod";
import { SHORTEST_PASSWORD } from "./limits";

/** Text that a person typed on one line, so with no control characters. */
export const singleLine = (longest: number): z.ZodString =>
  z
    .string()
    .trim()
    .normalize("NFC")
    .max(longest, `may have ${longest} characters`)
    .regex(/^\P{Cc}*$/u, "must be one line of text");

export const Name = singleLine(120).min(1, "must not be empty");
/** A name, an @, and a domain with a dot. It is loose on purpose, but has none of the characters that wrap an address. */
const EMAIL_PATTERN = /^[^\s@<>,;"]+@[^\s@<>,;".]+(\.[^\s@<>,;".]+)+$/;
export const Email = singleLine(254).regex(EMAIL_PATTERN, "must be an email address");
export const NewPassword = z
  .string()
  .min(SHORTEST_PASSWORD, `must have at least ${SHORTEST_PASSWORD} characters`)
  .max(200, "may have 200 characters");
export const Password = z.string().max(200);
export const Token = z.string().max(100);

export const Role = z.enum(["student", "instructor"]);
export type Role = z.infer<typeof Role>;

export const Account = z
  .object({
    id: z.int(),
    handle: z.string().describe("Random. The browser keeps this person's work under it."),
    email: z.string(),
    name: z.string(),
    role: Role,
  })
  .meta({ id: "Account" });
export type Account = z.infer<typeof Account>;

export const Membership = z.object({ id: z.int(), name: z.string(), role: Role });
export type Membership = z.infer<typeof Membership>;

export const Session = z
  .object({
    account: Account.nullable(),
    classes: z.array(Membership),
    csrfToken: z.string().nullable().describe("Send it as X-CSRF-Token with every request but a GET."),
    reading: z.enum(["open", "closed"]),
  })
  .meta({ id: "Session" });
export type Session = z.infer<typeof Session>;

/** What lets someone register, or join a class. */
export const CodeOrToken = z.union([
  z.object({ code: z.string().max(40).describe("A class code.") }),
  z.object({ token: Token.describe("From an invitation or an instructor's link.") }),
]);
export type CodeOrToken = z.infer<typeof CodeOrToken>;

export const Registration = z.object({ entry: CodeOrToken, name: Name, email: Email, password: NewPassword });
export type Registration = z.infer<typeof Registration>;

export const LinkInfo = z.object({
  purpose: z.enum(["instructor", "reset", "invitation"]),
  email: z.string(),
  name: z.string(),
  invitedTo: z.object({ name: z.string(), role: Role }).nullable(),
  someoneElses: z.boolean().describe("True for an invitation that is not addressed to whoever is signed in."),
});
export type LinkInfo = z.infer<typeof LinkInfo>;
