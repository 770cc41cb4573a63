import type { Chart } from "@runner/charts/model";
import { type RefObject, useEffect, useState } from "react";
import { useNearViewport } from "../useNearViewport";

/** Loads Plotly when the element comes into view, and keeps it drawn as the size and theme change. True once it is. */
export function usePlotly(host: RefObject<HTMLElement | null>, model: Chart): boolean {
  const near = useNearViewport(host);
  const [plotly, setPlotly] = useState<typeof import("./plotly")>();
  const [drawn, setDrawn] = useState(false);

  useEffect(() => {
    // If it cannot be loaded, the still chart stays.
    if (near) import("./plotly").then(setPlotly, () => undefined);
  }, [near]);

  useEffect(() => {
    const element = host.current;
    if (!plotly || !element) return undefined;
    const draw = (): void => {
      if (element.clientWidth > 0) void plotly.draw(element, model).then(() => setDrawn(true));
    };
    const [size, theme] = [new ResizeObserver(draw), new MutationObserver(draw)];
    size.observe(element);
    theme.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    return () => {
      size.disconnect();
      theme.disconnect();
    };
  }, [plotly, host, model]);

  useEffect(() => {
    const element = host.current;
    return () => void (element && plotly?.erase(element));
  }, [plotly, host]);

  return drawn;
}
