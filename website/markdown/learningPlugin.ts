import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LoadContext, Plugin } from "@docusaurus/types";
import { type Challenge, loadChallenges } from "../../runner/src/experiments/challenges";
import { courseOf, type Folders, lessonTexts, linkTo } from "../../runner/src/experiments/lessons";
import { blockHtml, inlineHtml, questionsIn, wordingOf } from "../../runner/src/experiments/questions";
import { LANGUAGES } from "../../runner/src/protocol/languages";
import type { LessonLink } from "../../runner/src/protocol/lessons";
import type { Question } from "../../runner/src/protocol/quizzes";
import { withoutAnswer } from "../../runner/src/quizzes/withoutAnswer";
import type { ChallengePageData } from "../src/challenge/pageData";
import type { ChallengeLink, Outline } from "../src/course/outline";
import type { QuestionsByLesson } from "../src/quiz/questionState";
import type { PageQuestion } from "../src/quiz/questionState";
import { toolchainsOf } from "./embeds";
import { highlight } from "./highlight";

export interface SiteOptions extends Folders {
  /** Whether it is for `serve --course`, whose pages hold no answer and no model solution. */
  course?: boolean;
}

export const askedIn = ({ course }: SiteOptions, question: Question): PageQuestion =>
  course ? { question: withoutAnswer(question), wording: wordingOf(question) } : { question };

export function challengeLink({ name, title, summary, language, lesson }: Challenge): ChallengeLink {
  return { name, title, language, lesson, summary: inlineHtml(summary), path: `/challenges/${name}/` };
}

function pageOf(challenge: Challenge, lesson: LessonLink, { course }: SiteOptions): ChallengePageData {
  const { language, toolchain, flags, original: content, pass, stretch, cores } = challenge;
  const file = { name: LANGUAGES[language].snippetFile, content, html: highlight(content, language, []) };
  return {
    link: challengeLink(challenge),
    lesson,
    pass,
    stretch,
    cores,
    brief: blockHtml(challenge.brief),
    hints: challenge.hints.map(inlineHtml),
    solution: course ? undefined : { source: challenge.solution, explanation: blockHtml(challenge.explanation) },
    edition: {
      language,
      toolchain,
      flags,
      toolchains: toolchainsOf(language).filter(({ id }) => id === toolchain),
      files: [{ ...file, shown: true, editable: true }],
      diff: [],
      claims: [],
      notes: [],
      recordings: {},
    },
  };
}

/** The files that the sign-in page loads, which a course with closed reading must still serve. */
function signInFiles(outDir: string): string[] {
  const html = readFileSync(join(outDir, "sign-in", "index.html"), "utf8");
  const manifest = JSON.parse(readFileSync(join(outDir, "..", ".docusaurus", "client-manifest.json"), "utf8")) as {
    origins: Record<string, (string | number)[]>;
    assets: Record<string, { js?: { publicPath: string }[] }>;
  };
  const routes = JSON.parse(readFileSync(join(outDir, "..", ".docusaurus", "routesChunkNames.json"), "utf8")) as object;
  const chunks = (value: unknown): string[] =>
    typeof value === "string" ? [value] : Object.values(value as object).flatMap(chunks);
  const lazy = Object.entries(routes)
    .filter(([route]) => route.startsWith("/sign-in"))
    .flatMap(([, names]) => chunks(names))
    .flatMap((name) => manifest.origins[name] ?? [])
    .flatMap((id) => manifest.assets[id]?.js ?? []);
  const linked = html.match(/\/assets\/[\w./~-]+/g) ?? [];
  const styles = linked.filter((path) => path.endsWith(".css")).map((path) => readFileSync(join(outDir, path), "utf8"));
  const fonts = styles.join("").match(/\/assets\/[\w./~-]+/g) ?? [];
  return [...new Set(["/logo.svg", "/favicon.ico", ...linked, ...fonts, ...lazy.map(({ publicPath }) => publicPath)])];
}

/** Adds the pages around the lessons: challenges and progress, and for a course those of accounts and teaching. */
export function learningPlugin({ baseUrl }: LoadContext, given: unknown): Plugin {
  const options = given as SiteOptions;
  return {
    name: "learning",
    getPathsToWatch: () => [join(options.examples, "challenges", "**")],
    async contentLoaded({ actions }) {
      const add = async (path: string, component: string, data: Record<string, object> = {}): Promise<void> => {
        const modules: Record<string, string> = {};
        for (const [name, value] of Object.entries(data)) {
          modules[name] = await actions.createData(`${path.replace("/", "-")}-${name}.json`, JSON.stringify(value));
        }
        actions.addRoute({ path: baseUrl + path, component: `@site/src/${component}.tsx`, modules, exact: true });
      };
      const lessons = lessonTexts(options.content);
      const placed = loadChallenges(options.examples).map((challenge) => {
        const lesson = lessons.find(({ name }) => name === challenge.lesson);
        if (lesson) return { challenge, lesson };
        throw new Error(`${challenge.name}/challenge.yaml:1: there is no lesson "${challenge.lesson}".`);
      });
      placed.sort((a, b) => lessons.indexOf(a.lesson) - lessons.indexOf(b.lesson));
      const outline: Outline = {
        parts: courseOf(options.content).map(({ title, lessons }) => ({ title, lessons: lessons.map(linkTo) })),
        challenges: placed.map(({ challenge }) => challengeLink(challenge)),
      };
      const questions: QuestionsByLesson = Object.fromEntries(
        lessons.map(({ name, text, file }) => [
          name,
          questionsIn(text, file)
            .filter(({ type }) => type !== "prediction")
            .map((question) => askedIn(options, question)),
        ]),
      );

      await add("challenges", "challenge/ChallengeList", { outline });
      for (const { challenge, lesson } of placed) {
        await add(`challenges/${challenge.name}`, "challenge/ChallengePage", {
          challenge: pageOf(challenge, linkTo(lesson), options),
        });
      }
      await add("progress", "progress/ProgressPage", { outline, questions });
      await add("status", "runner/StatusPage");
      if (!options.course) return;
      await add("sign-in", "account/SignInPage");
      await add("account", "account/AccountPage");
      await add("teach", "teaching/TeachPage", { outline });
    },
    postBuild({ outDir }) {
      if (options.course) writeFileSync(join(outDir, ".sign-in.json"), JSON.stringify(signInFiles(outDir)));
    },
  };
}
