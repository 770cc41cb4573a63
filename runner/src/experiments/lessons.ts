import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Lesson, LessonLink, Part } from "../protocol/lessons";
import { decodeText } from "../protocol/text";
import { readYaml } from "./authoring";
import { shownPath } from "./load";

export interface Folders {
  content: string;
  examples: string;
}

const FrontMatter = z.object({
  title: z.string(),
  description: z.string().default(""),
  sidebar_position: z.number().default(Infinity),
});
const Category = z.object({ label: z.string() });

/** Docusaurus leaves a leading number out of an address. */
const unnumbered = (name: string): string => name.replace(/^\d+-/, "");

type Written = Lesson & { position: number; file: string; text: string };

function readLesson(folder: string, part: string, file: string): Written {
  const path = join(folder, file);
  const text = decodeText(readFileSync(path));
  const { value } = readYaml(FrontMatter, /^---\n([^]*?)\n---/.exec(text)?.[1] ?? "", shownPath(path), 2);
  const name = file.replace(/\.md$/, "");
  const ids = [...text.matchAll(/^```quiz\n([^]*?)^```/gm)].map(
    ([, quiz = ""]) => /^id: *["']?([\w-]+)/m.exec(quiz)?.[1],
  );
  return {
    name,
    text,
    file: shownPath(path),
    path: `/${unnumbered(part)}/${unnumbered(name)}/`,
    title: value.title,
    description: value.description,
    position: value.sidebar_position,
    questions: ids.map((id) => `${name}/${id}`),
    experiments: [...text.matchAll(/^::experiment\{.*?name="?([\w-]+)/gm)].map(([, experiment = ""]) => experiment),
  };
}

function readParts(content: string): { title: string; lessons: Written[] }[] {
  const parts = readdirSync(content, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return parts
    .map(({ name }) => name)
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((part) => {
      const folder = join(content, part);
      const files = readdirSync(folder);
      const category = join(folder, "_category_.json");
      const title = files.includes("_category_.json")
        ? readYaml(Category, decodeText(readFileSync(category)), shownPath(category)).value.label
        : unnumbered(part);
      const lessons = files.filter((file) => /^[^_].*\.md$/.test(file)).map((file) => readLesson(folder, part, file));
      return { title, lessons: lessons.sort((a, b) => a.position - b.position || 0) };
    });
}

/** The parts of the course and their lessons, in order. */
export function courseOf(content: string): Part[] {
  return readParts(content).map(({ title, lessons }) => ({
    title,
    lessons: lessons.map(({ description, questions, experiments, ...lesson }) => ({
      ...linkTo(lesson),
      description,
      questions,
      experiments,
    })),
  }));
}

export const lessonTexts = (content: string): Written[] => readParts(content).flatMap(({ lessons }) => lessons);

/** As much of a lesson as a page needs to link to it. */
export const linkTo = ({ name, path, title }: LessonLink): LessonLink => ({ name, path, title });
