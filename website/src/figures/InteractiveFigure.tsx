import type { ComponentType, ReactNode } from "react";
import { Cache } from "./Cache";
import type { FIGURE_NAMES } from "./names";
import { Pipeline } from "./Pipeline";
import { TwoBitPredictor } from "./TwoBitPredictor";

type Name = (typeof FIGURE_NAMES)[number];

const FIGURES: Record<Name, ComponentType> = { cache: Cache, pipeline: Pipeline, "two-bit-predictor": TwoBitPredictor };

export function InteractiveFigure({ name }: { name: Name }): ReactNode {
  const Figure = FIGURES[name];
  return <Figure />;
}
