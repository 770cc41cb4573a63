import { Failure } from "../protocol/failure";
import type { BenchResult } from "../protocol/results";
import { describeOrigin } from "../protocol/wording";
import type { ChartOptions } from "./options";
import { imageOf } from "./svg";
import { csvOf } from "./tables";
import { viewsOf } from "./views";

export const EXPORT_TYPES = { csv: "text/csv; charset=utf-8", svg: "image/svg+xml" };

/** A view of the result as a file. Without an id, the first that the result has. */
export function exportView(
  result: BenchResult,
  format: keyof typeof EXPORT_TYPES,
  id?: string,
  options: ChartOptions = {},
): string {
  const views = viewsOf(result);
  const wanted = id === "tail" ? "percentiles" : id;
  const view = views.find((each) => each.id === (wanted ?? each.id));
  const chart = view?.chart(options);
  if (view && chart) return format === "csv" ? csvOf(view.table()) : imageOf(chart, describeOrigin(result));
  const message =
    views.length > 0
      ? `This result has no view "${id}". It has: ${views.map((each) => each.id).join(", ")}.`
      : "This result has no measurements to export.";
  throw new Failure("rejected", message);
}
