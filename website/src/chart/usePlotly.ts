// Loads Plotly when the reader first points at a chart, and keeps a chart drawn as its size and the theme change.
import type { Chart } from "@runner/charts/model";
import { type RefObject, useEffect, useState } from "react";
import { keepTrying } from "../runner/retrying";
import { Store, useStore } from "../storage/store";
import { useHasInteracted } from "../ui/useHasInteracted";
import { useNearViewport } from "../ui/useNearViewport";

/** Once one chart has loaded it, every chart near the viewport uses it. */
const plotlyModule = new Store<typeof import("./plotly") | undefined>(undefined);

async function tryToLoadPlotly(): Promise<boolean> {
  const module = await import("./plotly").catch(() => undefined);
  if (module) plotlyModule.set(module);
  return module !== undefined;
}

/** Has Plotly draw the chart in the host element. Returns true once it has. */
export function usePlotly(host: RefObject<HTMLElement | null>, chart: Chart): boolean {
  const isNearViewport = useNearViewport(host);
  const hasInteracted = useHasInteracted(host);
  const loadedModule = useStore(plotlyModule, undefined);
  const plotly = isNearViewport ? loadedModule : undefined;
  const [hasDrawn, setHasDrawn] = useState(false);

  useEffect(() => {
    if (!hasInteracted) return undefined;
    const cleanup = new AbortController();
    void keepTrying(cleanup.signal, tryToLoadPlotly);
    return () => cleanup.abort();
  }, [hasInteracted]);

  useEffect(() => {
    const element = host.current;
    if (!plotly || !element) return undefined;
    const draw = (): void => {
      if (element.clientWidth > 0) void plotly.draw(element, chart).then(() => setHasDrawn(true));
    };
    // A ResizeObserver also fires when it starts, which draws the chart for the first time.
    const sizeObserver = new ResizeObserver(draw);
    const themeObserver = new MutationObserver(draw);
    sizeObserver.observe(element);
    themeObserver.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    return () => {
      sizeObserver.disconnect();
      themeObserver.disconnect();
    };
  }, [plotly, host, chart]);

  useEffect(() => {
    const element = host.current;
    if (!plotly || !element) return undefined;
    return () => plotly.erase(element);
  }, [plotly, host]);

  return hasDrawn;
}
