export const FIGURE_NAMES = [
  "bouncing-line",
  "cache",
  "interleaving",
  "pipeline",
  "ring-buffer",
  "swiss-lookup",
  "two-bit-predictor",
] as const;
