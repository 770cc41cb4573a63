// Guessing passwords and flooding without an account, and what those cost everybody else.
import { afterAll, beforeAll, expect, test } from "vitest";
import { PASSWORD } from "../visitor";
import { classroom } from "./classroom";

let room;
let ida;
beforeAll(async () => {
  // The tests play the proxy, which tells the server each request's address.
  room = await classroom({ proxies: ["127.0.0.1"] });
  ida = await room.teacher("Ida");
});
afterAll(() => room.close());

const from = (address) => ({ "X-Forwarded-For": address });
const signIn = (email, password, headers, at = room) =>
  at.visitor().send("POST", "session", { email, password }, headers);

/** Sends `count` requests at once, and returns the first refusal. Those that are waiting for a turn go on waiting. */
function flood(count, send) {
  const refusalOf = async (at) => {
    const answer = await send(at);
    if (answer.status !== 429) throw new Error(`Request ${at} got ${answer.status}.`);
    return answer;
  };
  return Promise.any(Array.from({ length: count }, (_, at) => refusalOf(at)));
}

/** Signs in as a browser does, and returns the cookie that outlasts the session. */
async function browserCookie(email, cookie = "") {
  const { headers } = await signIn(email, PASSWORD, { Origin: room.origin, Cookie: cookie });
  const set = headers.getSetCookie().find((each) => each.startsWith("hotpath-browser="));
  expect(set).toMatch(/HttpOnly.*SameSite=Strict/);
  return set.split(";")[0];
}

test("after ten wrong passwords the owner still gets in, even from the guesser's address and a new browser", async () => {
  const { email } = (await ida.student("Patient")).account;
  for (let count = 0; count < 10; count++) expect((await signIn(email, "wrong")).status).toBe(401);
  expect((await signIn(email, PASSWORD)).status).toBe(200);
});

test("a flood of guesses is refused, while the owner and their classmates go on", async () => {
  const owner = await ida.student("Owner");
  const classmate = await ida.student("Classmate");
  const { email } = owner.account;
  const classmatesBrowser = await browserCookie(classmate.account.email);
  const sharedBrowser = await browserCookie(classmate.account.email, await browserCookie(email));
  const campus = from("192.0.2.1");

  const refusal = await flood(30, () => signIn(email, "wrong", campus));
  expect(refusal.message).toMatch(/Too many passwords are being tried/);
  expect(Number(refusal.headers.get("Retry-After"))).toBeGreaterThan(0);
  // Having signed in to another account gains a guesser nothing.
  await flood(5, () => signIn(email, "wrong", { ...campus, Cookie: classmatesBrowser }));

  expect((await signIn(classmate.account.email, PASSWORD, campus)).status).toBe(200);
  expect((await signIn(email, PASSWORD, from("198.51.100.7"))).status).toBe(200);
  expect((await signIn(email, PASSWORD, { ...campus, Cookie: sharedBrowser })).status).toBe(200);
  const change = { current: PASSWORD, password: "another long one" };
  expect((await owner.send("POST", "me/password", change, campus)).status).toBe(200);
  // Whoever knew the old password is a stranger again.
  await flood(5, () => signIn(email, "wrong", { ...campus, Cookie: sharedBrowser }));
});

test("guesses from many addresses share one limit, which a known browser is outside of", async () => {
  const { email } = (await ida.student("Hunted")).account;
  const cookie = await browserCookie(email);
  await flood(45, (at) => signIn(email, "wrong", from(`203.0.113.${at}`)));
  expect((await signIn(email, PASSWORD, { Cookie: cookie })).status).toBe(200);
});

test("guessing in someone's open session or at their browser is slowed too, and spares their other ways in", async () => {
  const left = await ida.student("Left");
  const { email } = left.account;
  const cookie = await browserCookie(email);
  await flood(20, () => left.send("POST", "me/password", { current: "wrong", password: "another long one" }));
  await flood(20, () => signIn(email, "wrong", { Cookie: cookie }));
  expect((await signIn(email, PASSWORD)).status).toBe(200);
});

test("only a proxy is believed about a request's address, and an email with no account is paced alike", async () => {
  const direct = await classroom();
  await flood(20, (at) => signIn("nobody@example.edu", "wrong", from(`203.0.113.${at}`), direct));
  await direct.close();
});

test("requests with no account have a limit, past which their network can still sign in and work", async () => {
  const student = await ida.student("Working");
  const campus = from("192.0.2.2");
  const ask = async (who, headers) => (await who.send("GET", "me/challenges", undefined, headers)).status;
  const statuses = [];
  while (statuses.length < 3050) {
    statuses.push(...(await Promise.all(Array.from({ length: 50 }, () => ask(room.visitor(), campus)))));
  }
  expect(statuses.filter((status) => status === 401)).toHaveLength(3000);
  expect(statuses.at(-1)).toBe(429);
  expect(await ask(room.visitor(), from("192.0.2.3"))).toBe(401);
  expect(await ask(student, campus)).toBe(200);
  expect((await room.visitor().send("GET", "/sign-in/", undefined, campus)).status).toBe(200);
  expect((await signIn(student.account.email, PASSWORD, campus)).status).toBe(200);
  const newcomer = { entry: { code: ida.code }, name: "New", email: "new@example.edu", password: PASSWORD };
  expect((await room.visitor().send("POST", "accounts", newcomer, campus)).status).toBe(200);
});

test("a route that needs no account refuses a flood, and the others stay open", async () => {
  const inject = async (url, method = "GET") => {
    const { statusCode } = await room.app.inject({ url, method, headers: from("192.0.2.4") });
    return { status: statusCode };
  };
  await flood(2000, () => inject("/api/v1/links/inspect", "POST"));
  expect((await inject("/api/v1/session")).status).toBe(200);
  expect((await signIn("x".repeat(10_000), "")).status).toBe(413);
});
