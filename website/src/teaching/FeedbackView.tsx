// Shows an instructor what the class thinks of its own knowledge, and of the lessons.
import type { FeedbackReport } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { useApi } from "../api/useApi";
import { WhenLoaded } from "../forms/WhenLoaded";
import type { ClassViewProps } from "./classView";
import { LessonFeedback } from "./LessonFeedback";
import { SelfRatingGain } from "./SelfRatingGain";

export function FeedbackView({ classPath }: ClassViewProps): ReactNode {
  const report = useApi<FeedbackReport>(`${classPath}/feedback`);
  return (
    <WhenLoaded from={report}>
      {({ selfRating, lessons }) => (
        <>
          <h2>What they think they know</h2>
          <SelfRatingGain rating={selfRating} />
          <h2>What they think of the lessons</h2>
          <LessonFeedback lessons={lessons} />
        </>
      )}
    </WhenLoaded>
  );
}
