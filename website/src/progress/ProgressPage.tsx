// The page that shows a learner what is assigned to them, how far they have got, and what to revisit.
import type { ReactNode } from "react";
import { SignInLink } from "../account/SignInLink";
import { IS_COURSE, useSession } from "../api/session";
import { useBestResults } from "../challenge/useBestResults";
import type { Outline } from "../course/outline";
import type { QuestionsByLesson } from "../quiz/questionState";
import { Page } from "../ui/Page";
import { OwnAssignments } from "./OwnAssignments";
import { ProgressByPart } from "./ProgressByPart";
import { SelfRatings } from "./SelfRatings";
import { useQuestionStates } from "./useQuestionStates";
import { WorthRevisiting } from "./WorthRevisiting";

interface Props {
  outline: Outline;
  questions: QuestionsByLesson;
}

export default function ProgressPage({ outline, questions }: Props): ReactNode {
  const session = useSession();
  const bestResults = useBestResults();
  const states = useQuestionStates(questions);
  return (
    <Page title="Your progress">
      {IS_COURSE && session && !session.account && (
        <p className="banner">
          This is kept in this browser. <SignInLink /> and it goes with you.
        </p>
      )}
      <OwnAssignments outline={outline} />
      <ProgressByPart outline={outline} questions={questions} states={states} bestResults={bestResults} />
      <WorthRevisiting outline={outline} questions={questions} states={states} bestResults={bestResults} />
      <SelfRatings />
    </Page>
  );
}
