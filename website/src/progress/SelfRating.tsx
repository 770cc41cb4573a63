// Asks the learner to rate their own knowledge, at the start of the course or at its end.
import type { ReactNode } from "react";
import { Rating } from "../forms/Rating";
import { useStored } from "../storage/stored";

const QUESTIONS = {
  start: "Before the course: how well do you know low-latency programming?",
  end: "After the course: how well do you know it now?",
};
type Moment = keyof typeof QUESTIONS;

const isRating = (value: unknown): value is number => Number.isInteger(value);

export function useSelfRating(moment: Moment): [number | undefined, (rating: number) => void] {
  return useStored(`rating:${moment}`, isRating);
}

export function SelfRating({ moment }: { moment: Moment }): ReactNode {
  const [rating, setRating] = useSelfRating(moment);
  return <Rating question={QUESTIONS[moment]} ends={["Not at all", "Expertly"]} value={rating} onChange={setRating} />;
}
