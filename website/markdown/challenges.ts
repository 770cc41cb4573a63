// Turns a challenge into the data that its page, and the links to its page, are given.
import type { Challenge } from "../../runner/src/experiments/challenges";
import { blockHtml, inlineHtml } from "../../runner/src/experiments/questions";
import type { LessonLink } from "../../runner/src/protocol/lessons";
import type { ChallengePageData } from "../src/challenge/pageData";
import type { ChallengeLink } from "../src/course/outline";
import { singleFileEdition } from "./experiments";
import type { SiteOptions } from "./siteOptions";

export function challengeLink({ name, title, summary, language, lesson }: Challenge): ChallengeLink {
  return { name, title, language, lesson, summary: inlineHtml(summary), path: `/challenges/${name}/` };
}

export function challengePageData(
  challenge: Challenge,
  lesson: LessonLink,
  { course }: SiteOptions,
): ChallengePageData {
  const { language, toolchain, flags, original, pass, stretch, cores } = challenge;
  const edition = singleFileEdition(language, original, toolchain, flags);
  return {
    link: challengeLink(challenge),
    lesson,
    pass,
    stretch,
    cores,
    brief: blockHtml(challenge.brief),
    hints: challenge.hints.map(inlineHtml),
    solution: course ? undefined : { source: challenge.solution, explanation: blockHtml(challenge.explanation) },
    // A challenge is graded with one toolchain, so its page offers no other.
    edition: { ...edition, toolchains: edition.toolchains.filter(({ id }) => id === toolchain) },
  };
}
