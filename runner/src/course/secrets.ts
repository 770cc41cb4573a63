// Makes the course's random values: tokens, class codes, and the key that signs cookies.
import { createHash, randomBytes, randomInt } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Without the letters and digits that look alike. */
const CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
/** About 49 bits, so guessing needs no limit by address, which would shut a whole class out. */
const CODE_LENGTH = 10;

export const newToken = (): string => randomBytes(24).toString("base64url");

/** Only a token's hash is stored, so that a copy of the database signs nobody in. */
export const hashToken = (token: string): string => createHash("sha256").update(token).digest("hex");

/** A class code as it is stored, such as "ABCDE-23456". It may be typed in any case, with or without its dash. */
export function normaliseClassCode(typed: string): string {
  const characters = typed.toUpperCase().replace(/[^A-Z0-9]/g, "");
  const half = CODE_LENGTH / 2;
  return `${characters.slice(0, half)}-${characters.slice(half)}`;
}

export function newClassCode(): string {
  const characters = Array.from({ length: CODE_LENGTH }, () => CODE_LETTERS[randomInt(CODE_LETTERS.length)]);
  return normaliseClassCode(characters.join(""));
}

/** The key that signs cookies. Losing it only signs everyone out. */
export function cookieSecret(folder: string): string {
  const path = join(folder, "cookie-secret");
  if (!existsSync(path)) {
    writeFileSync(`${path}.new`, randomBytes(32).toString("hex"), { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
  }
  return readFileSync(path, "utf8");
}
