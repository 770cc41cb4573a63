import { expect, experiment, open, test } from "./fixtures";

const file = (name, buffer) => ({ name, mimeType: "text/csv", buffer });

test("a learner backtests their own two files, and is told what is wrong with a third", async ({ page, live }) => {
  await open(page, `${live}case-studies/pairs-trading/`);
  const { frame, result, button } = await experiment(page);
  const days = Array.from({ length: 60 }, (_, at) => [new Date(Date.UTC(2020, 0, 1 + at)), 50 + ((at * at) % 11), at]);
  const german = days
    .map(([date, price]) => `${date.toLocaleDateString("de", { timeZone: "UTC" })};${price},50`)
    .reverse();
  const plain = days.map(([date, , at]) => `${date.toISOString().slice(0, 10)},${at === 5 ? "null" : 20 + (at % 7)}`);
  const [a, b] = ["a", "b"].map((name) => frame.getByLabel(`Replace ${name}.csv`));

  await a.setInputFiles(file("Kurse.csv", Buffer.from(`\uFEFFDatum;Schluß\r\n${german.join("\r\n")}`, "utf16le")));
  await b.setInputFiles(file("other.csv", Buffer.from(`Date,Close\n${plain.join("\n")}\n`)));
  await expect(frame.getByText("Loaded other.csv as b.csv")).toBeVisible();
  await button("Run").click();
  await expect(result).toContainText("Your run");
  await expect(frame.getByRole("tabpanel")).toContainText("59 days from 2020-01-01, and 1 left out");

  await a.setInputFiles(file("book.xlsx", Buffer.from("PK\x03\x04\0\0")));
  await expect(frame.getByText("book.xlsx is not a text file. Save it as CSV.")).toBeVisible();
  await a.setInputFiles(file("huge.csv", Buffer.alloc(2 ** 20 + 1, "1")));
  await expect(frame.getByText("huge.csv is over the limit of 1 MiB of data.")).toBeVisible();
  await a.setInputFiles(file("vague.csv", Buffer.from("Date,Close\n01/02/2020,5\n")));
  await expect(frame.getByText("Loaded vague.csv")).toBeVisible();
  await button("Run").click();
  await expect(frame.getByRole("alert")).toContainText("whether the day or the month comes first");
});
