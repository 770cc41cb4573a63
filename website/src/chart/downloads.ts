import { EXPORT_TYPES, exportView } from "@runner/charts/exports";
import type { ChartOptions } from "@runner/charts/options";
import type { BenchResult } from "@runner/protocol/results";

export const FORMATS = ["csv", "json", "svg", "png"] as const;
type Format = (typeof FORMATS)[number];

const PIXELS_PER_POINT = 2;
const KEPT_MS = 60_000;

function urlOf(file: Blob): string {
  const url = URL.createObjectURL(file);
  setTimeout(() => URL.revokeObjectURL(url), KEPT_MS);
  return url;
}

async function rasterised(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = urlOf(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PIXELS_PER_POINT, image.height * PIXELS_PER_POINT);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

async function fileOf(result: BenchResult, format: Format, view: string, options: ChartOptions): Promise<Blob> {
  if (format === "json") return new Blob([JSON.stringify(result, null, 2)], { type: "application/json" });
  if (format === "png") return rasterised(await fileOf(result, "svg", view, options));
  return new Blob([exportView(result, format, view, options)], { type: EXPORT_TYPES[format] });
}

export async function download(
  title: string,
  result: BenchResult,
  format: Format,
  view: string,
  options: ChartOptions,
): Promise<void> {
  const words = [...(title.toLowerCase().match(/[\p{L}\d]+/gu) ?? []), ...(format === "json" ? [] : [view])];
  const link = document.createElement("a");
  link.href = urlOf(await fileOf(result, format, view, options));
  link.download = `${words.join("-") || "result"}.${format}`;
  link.click();
}
