// Renders the figure that a lesson's `::figure` names.
import type { ComponentType, ReactNode } from "react";
import { BouncingLine } from "./BouncingLine";
import { Cache } from "./Cache";
import { Interleaving } from "./Interleaving";
import type { FIGURE_NAMES } from "./names";
import { Pipeline } from "./Pipeline";
import { RingBuffer } from "./RingBuffer";
import { SwissLookup } from "./SwissLookup";
import { TwoBitPredictor } from "./TwoBitPredictor";

type Name = (typeof FIGURE_NAMES)[number];

const FIGURES: Record<Name, ComponentType> = {
  "bouncing-line": BouncingLine,
  cache: Cache,
  interleaving: Interleaving,
  pipeline: Pipeline,
  "ring-buffer": RingBuffer,
  "swiss-lookup": SwissLookup,
  "two-bit-predictor": TwoBitPredictor,
};

export function InteractiveFigure({ name }: { name: Name }): ReactNode {
  const Figure = FIGURES[name];
  return <Figure />;
}
