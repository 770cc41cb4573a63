// Recognises a browser in which an account has signed in before, so that strangers' guesses do not hold it up.
// The cookie signs nobody in and names nobody. It is a list of browser tokens, each a random id and an HMAC that ties
// the id to one account's present password.
import { createHmac, timingSafeEqual } from "node:crypto";
import type { FastifyReply, FastifyRequest } from "fastify";
import { passwordHashOf } from "../../course/accounts/accounts";
import { newToken } from "../../course/secrets";
import type { CourseContext } from "./context";

const COOKIE = "hotpath-browser";
const SEPARATOR = "~";
const LIFETIME_SECONDS = 365 * 24 * 3600;
/** A computer in a lab has many users. */
const MOST_TOKENS = 20;
/** The id, a dot, and the HMAC. */
const TOKEN_PATTERN = /^[\w-]{32}\.[\w-]{43}$/;

function tokensIn(request: FastifyRequest): string[] {
  const cookie = request.cookies[COOKIE] ?? "";
  return cookie.split(SEPARATOR, MOST_TOKENS).filter((token) => TOKEN_PATTERN.test(token));
}

/** The hash is salted, so no two accounts share one, and a new password ends the tokens of whoever knew the old one. */
function signToken({ db, cookieSecret }: CourseContext, id: string, email: string): string {
  const hmac = createHmac("sha256", cookieSecret).update(`browser ${id} ${passwordHashOf(db, email)}`);
  return `${id}.${hmac.digest("base64url")}`;
}

/** The token that shows that the owner of the email has signed in with this browser, if it has one. */
export function browserTokenFor(course: CourseContext, request: FastifyRequest, email: string): string | undefined {
  return tokensIn(request).find((token) => {
    const [id = ""] = token.split(".");
    return timingSafeEqual(Buffer.from(token), Buffer.from(signToken(course, id, email)));
  });
}

export function rememberBrowser(
  course: CourseContext,
  request: FastifyRequest,
  reply: FastifyReply,
  email: string,
): void {
  // A browser sends an Origin with every POST. A script does not, and so has only the session's cookie to keep.
  if (request.headers.origin === undefined) return;
  const own = browserTokenFor(course, request, email) ?? signToken(course, newToken(), email);
  const others = tokensIn(request).filter((token) => token !== own);
  const tokens = [own, ...others].slice(0, MOST_TOKENS);
  reply.setCookie(COOKIE, tokens.join(SEPARATOR), {
    path: "/api/v1/",
    httpOnly: true,
    sameSite: "strict",
    secure: request.protocol === "https",
    maxAge: LIFETIME_SECONDS,
  });
}
