// A Docusaurus plug-in that adds the pages around the lessons: challenges, progress, status, accounts and teaching.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LoadContext, Plugin } from "@docusaurus/types";
import { type Challenge, loadChallenges } from "../../runner/src/experiments/challenges";
import { courseOf, lessonTexts, linkTo } from "../../runner/src/experiments/lessons";
import { questionsIn } from "../../runner/src/experiments/questions";
import type { Outline } from "../src/course/outline";
import type { QuestionsByLesson } from "../src/quiz/questionState";
import { challengeLink, challengePageData } from "./challenges";
import { signInFiles } from "./signInFiles";
import { pageQuestionOf, type SiteOptions } from "./siteOptions";

type Lesson = ReturnType<typeof lessonTexts>[number];

/** Each challenge with the lesson that it follows, in the order of the lessons. */
function challengesInOrder(examples: string, lessons: Lesson[]): { challenge: Challenge; lesson: Lesson }[] {
  const challenges = loadChallenges(examples).map((challenge) => {
    const lesson = lessons.find(({ name }) => name === challenge.lesson);
    if (!lesson) throw new Error(`${challenge.name}/challenge.yaml:1: there is no lesson "${challenge.lesson}".`);
    return { challenge, lesson };
  });
  return challenges.sort((a, b) => lessons.indexOf(a.lesson) - lessons.indexOf(b.lesson));
}

function outlineOf(content: string, challenges: Challenge[]): Outline {
  const parts = courseOf(content).map(({ title, lessons }) => ({ title, lessons: lessons.map(linkTo) }));
  return { parts, challenges: challenges.map(challengeLink) };
}

function questionsOf(lessons: Lesson[], options: SiteOptions): QuestionsByLesson {
  const byLesson: QuestionsByLesson = {};
  for (const { name, text, file } of lessons) {
    const questions = questionsIn(text, file).filter(({ type }) => type !== "prediction");
    byLesson[name] = questions.map((question) => pageQuestionOf(question, options));
  }
  return byLesson;
}

export function pagesPlugin({ baseUrl }: LoadContext, untypedOptions: unknown): Plugin {
  const options = untypedOptions as SiteOptions;
  return {
    name: "pages",
    getPathsToWatch: () => [join(options.examples, "challenges", "**")],
    async contentLoaded({ actions }) {
      // Docusaurus passes each prop to the page's component from a JSON file of its own.
      const addPage = async (path: string, component: string, props: Record<string, object> = {}): Promise<void> => {
        const modules: Record<string, string> = {};
        for (const [name, value] of Object.entries(props)) {
          modules[name] = await actions.createData(`${path.replace("/", "-")}-${name}.json`, JSON.stringify(value));
        }
        actions.addRoute({ path: baseUrl + path, component: `@site/src/${component}.tsx`, modules, exact: true });
      };

      const lessons = lessonTexts(options.content);
      const ordered = challengesInOrder(options.examples, lessons);
      const challenges = ordered.map(({ challenge }) => challenge);
      const outline = outlineOf(options.content, challenges);
      const questions = questionsOf(lessons, options);

      await addPage("challenges", "challenge/ChallengeList", { outline });
      for (const { challenge, lesson } of ordered) {
        const data = challengePageData(challenge, linkTo(lesson), options);
        await addPage(`challenges/${challenge.name}`, "challenge/ChallengePage", { challenge: data });
      }
      await addPage("progress", "progress/ProgressPage", { outline, questions });
      await addPage("status", "runner/StatusPage");
      if (options.course) {
        await addPage("sign-in", "account/SignInPage");
        await addPage("account", "account/AccountPage");
        await addPage("teach", "teaching/TeachPage", { outline });
      }
    },
    postBuild({ outDir }) {
      if (options.course) writeFileSync(join(outDir, ".sign-in.json"), JSON.stringify(signInFiles(outDir)));
    },
  };
}
