// The page of one challenge: its task and goals, the workbench and the hints.
import Link from "@docusaurus/Link";
import { LANGUAGES } from "@runner/protocol/languages";
import type { ReactNode } from "react";
import { AssignmentBanner } from "../course/AssignmentBanner";
import { useStore } from "../storage/store";
import { owner } from "../storage/stored";
import { Page } from "../ui/Page";
import { ChallengeWorkbench } from "./ChallengeWorkbench";
import { Hints } from "./Hints";
import type { ChallengePageData } from "./pageData";

export default function ChallengePage({ challenge }: { challenge: ChallengePageData }): ReactNode {
  const { link, lesson, brief, pass, stretch, cores, hints } = challenge;
  // The workbench starts afresh for each person, so that it never shows the last one's submissions.
  const handle = useStore(owner, "");
  return (
    <Page
      wide
      title={link.title}
      description={`Make this code ${pass}x as fast, after the lesson ${lesson.title}.`}
      eyebrow={`Challenge in ${LANGUAGES[link.language].title}`}
    >
      <AssignmentBanner kind="challenge" name={link.name} />
      <div dangerouslySetInnerHTML={{ __html: brief }} />
      <p>
        Give the same answers at <strong>{pass}x</strong> the speed to pass, and <strong>{stretch}x</strong> for the
        stretch goal, on {cores === 1 ? "one core" : `${cores} cores`}. Keep the names and signatures that it is called
        by. It follows the lesson{" "}
        <Link className="inline-link" to={lesson.path}>
          {lesson.title}
        </Link>
        .
      </p>
      <ChallengeWorkbench key={link.name + handle} challenge={challenge} />
      <Hints name={link.name} hints={hints} />
    </Page>
  );
}
