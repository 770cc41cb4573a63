import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../scratch";
import { serve } from "../serving";
import { Visitor } from "../visitor";

test("add-instructor and reset-password link to the port that the server is on, unless told another address", async () => {
  const data = scratch();
  const server = await serve(data, "--course");
  onTestFinished(() => server.stop());
  await new Visitor(server.origin).register({ token: server.token }, "Ida");
  const linkFrom = (...args) =>
    JSON.parse(execFileSync(process.execPath, ["bin/hotpath.mjs", ...args, "--data", data, "--json"])).link;
  expect(linkFrom("add-instructor")).toContain(`${server.origin}sign-in/#link=`);
  expect(linkFrom("reset-password", "ida@example.edu")).toContain(`${server.origin}sign-in/#link=`);
  expect(linkFrom("add-instructor", "--url", "https://course.example")).toContain(
    "https://course.example/sign-in/#link=",
  );
});
