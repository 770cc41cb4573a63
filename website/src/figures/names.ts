export const FIGURE_NAMES = ["two-bit-predictor"] as const;
