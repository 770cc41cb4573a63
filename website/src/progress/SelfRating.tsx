import type { ReactNode } from "react";
import { Rating } from "../forms/Rating";
import { useStored } from "../storage/stored";

const QUESTIONS = {
  start: "Before the course: how well do you know low-latency programming?",
  end: "After the course: how well do you know it now?",
};

export const isRating = (value: unknown): value is number => Number.isInteger(value);

export function SelfRating({ moment }: { moment: keyof typeof QUESTIONS }): ReactNode {
  const [value, rate] = useStored(`rating:${moment}`, isRating);
  return <Rating question={QUESTIONS[moment]} ends={["Not at all", "Expertly"]} value={value} onChange={rate} />;
}
