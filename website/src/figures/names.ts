export const FIGURE_NAMES = ["cache", "pipeline", "two-bit-predictor"] as const;
