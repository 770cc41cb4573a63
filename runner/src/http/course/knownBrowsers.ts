// Recognises a browser in which an account has signed in before, so that strangers' guesses do not hold it up.
// The cookie signs nobody in and names nobody. It is a list of marks, each a random id and a proof that ties the id to
// one account's present password.
import { createHmac, timingSafeEqual } from "node:crypto";
import type { FastifyReply, FastifyRequest } from "fastify";
import { passwordHashOf } from "../../course/accounts/accounts";
import { newToken } from "../../course/secrets";
import type { CourseContext } from "./context";

const COOKIE = "hotpath-browser";
const LIFE_SECONDS = 365 * 24 * 3600;
/** A computer in a lab has many users. */
const MOST_MARKS = 20;
const MARK = /^[\w-]{32}\.[\w-]{43}$/;

function marksIn(request: FastifyRequest): string[] {
  return (request.cookies[COOKIE] ?? "").split("~", MOST_MARKS).filter((mark) => MARK.test(mark));
}

/** The hash is salted, so no two accounts share one, and a new password ends the marks of whoever knew the old one. */
function markFor({ db, cookieSecret }: CourseContext, id: string, email: string): string {
  const proof = createHmac("sha256", cookieSecret).update(`browser ${id} ${passwordHashOf(db, email)}`);
  return `${id}.${proof.digest("base64url")}`;
}

/** The mark that shows that the owner of the email has signed in with this browser, if it has one. */
export function knownBrowser(course: CourseContext, request: FastifyRequest, email: string): string | undefined {
  return marksIn(request).find((mark) => {
    const [id = ""] = mark.split(".");
    return timingSafeEqual(Buffer.from(mark), Buffer.from(markFor(course, id, email)));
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
  const own = knownBrowser(course, request, email) ?? markFor(course, newToken(), email);
  const marks = [own, ...marksIn(request).filter((mark) => mark !== own)].slice(0, MOST_MARKS);
  reply.setCookie(COOKIE, marks.join("~"), {
    path: "/api/v1/",
    httpOnly: true,
    sameSite: "strict",
    secure: request.protocol === "https",
    maxAge: LIFE_SECONDS,
  });
}
