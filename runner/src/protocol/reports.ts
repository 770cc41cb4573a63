import * as z from "zod";

export const Percentile = z.object({
  percentile: z.number(),
  ns: z.number(),
  low: z.number().describe("The lowest that any one run of the program gave."),
  high: z.number().describe("The highest."),
});
export type Percentile = z.infer<typeof Percentile>;

export const Latency = z
  .object({
    name: z.string(),
    count: z.number().describe("Values recorded, over all runs of the program."),
    meanNs: z.number(),
    maxNs: z.number(),
    percentiles: z.array(Percentile).describe("Up to 99.99, as far as ten values lie beyond."),
    bins: z.array(z.object({ fromNs: z.number(), toNs: z.number(), count: z.number() })),
  })
  .meta({ id: "Latency", description: "A distribution that a program recorded in an HdrHistogram." });
export type Latency = z.infer<typeof Latency>;

export const Plot = z
  .object({
    title: z.string(),
    x: z.string(),
    y: z.string(),
    bars: z
      .object({ budget: z.number().nullable() })
      .optional()
      .describe("Given if each series is one value, to be drawn as a bar."),
    series: z.array(
      z.object({
        name: z.string(),
        marks: z.boolean().optional().describe("Its points are events, which no line joins."),
        points: z.array(z.object({ x: z.number(), y: z.number(), low: z.number(), high: z.number() })),
      }),
    ),
  })
  .meta({ id: "Plot", description: "A program's own series: the median of its values at each x, and their range." });
export type Plot = z.infer<typeof Plot>;
