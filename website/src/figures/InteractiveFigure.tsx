import type { ComponentType, ReactNode } from "react";
import type { FIGURE_NAMES } from "./names";
import { TwoBitPredictor } from "./TwoBitPredictor";

type Name = (typeof FIGURE_NAMES)[number];

const FIGURES: Record<Name, ComponentType> = { "two-bit-predictor": TwoBitPredictor };

export function InteractiveFigure({ name }: { name: Name }): ReactNode {
  const Figure = FIGURES[name];
  return <Figure />;
}
