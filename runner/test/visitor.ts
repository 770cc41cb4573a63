import { randomUUID } from "node:crypto";

export const PASSWORD = "correct horse battery";

/** Someone with a browser's cookie jar, who uses the API. */
export class Visitor {
  cookie = "";
  csrfToken = "";
  account;

  constructor(public origin) {}

  async send(method, path, body?, headers = {}) {
    const raw = body instanceof Uint8Array;
    const response = await fetch(new URL(path, `${this.origin.replace(/\/$/, "")}/api/v1/`), {
      method,
      redirect: "manual",
      body: raw ? body : JSON.stringify(body),
      headers: {
        ...(body !== undefined && { "Content-Type": raw ? "application/octet-stream" : "application/json" }),
        ...(this.cookie && { Cookie: this.cookie }),
        ...(this.csrfToken && { "X-CSRF-Token": this.csrfToken }),
        ...headers,
      },
    });
    this.cookie = response.headers.getSetCookie().at(-1)?.split(";")[0] ?? this.cookie;
    const text = Buffer.from(await response.arrayBuffer()).toString();
    const value = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
    if (value?.csrfToken) Object.assign(this, { csrfToken: value.csrfToken, account: value.account });
    return { status: response.status, value, message: value?.message, headers: response.headers };
  }

  async ok(...request) {
    const { status, value, message } = await this.send(...request);
    if (status >= 300) throw new Error(`${request[0]} ${request[1]}: ${status} ${message}`);
    return value;
  }

  async register(entry, name, email = `${name.toLowerCase().replace(/\W/g, "")}@example.edu`) {
    await this.ok("POST", "accounts", { entry, name, email, password: PASSWORD });
    return this;
  }

  signIn(email, password = PASSWORD) {
    return this.send("POST", "session", { email, password });
  }

  /** `given` is an option's id, or a number. */
  async answer(key, given, rest = {}) {
    const answer = typeof given === "number" ? { value: given } : { chosen: [given] };
    return (await this.ok("POST", "answers", { answers: [{ id: randomUUID(), key, answer, ...rest }] }))[0];
  }

  sync(values = {}, { browser = "one", since = 0 } = {}) {
    const items = Object.entries(values).map(([name, value]) => ({ name, value }));
    return this.ok("POST", "me/sync", { browser, since, items });
  }

  async graded(id) {
    for (;;) {
      const submission = await this.ok("GET", `submissions/${id}`);
      if (submission.grade) return submission;
      await new Promise((resolve) => setTimeout(resolve, 300));
    }
  }
}
