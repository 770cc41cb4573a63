import type { Chart } from "@runner/charts/model";
import { type RefObject, useEffect, useState } from "react";
import { keepTrying } from "../runner/retrying";
import { Store, useStore } from "../storage/store";
import { useNearViewport } from "../ui/useNearViewport";
import { useHasInteracted } from "../ui/useHasInteracted";

/** Plotly, once the reader has pointed at a chart. Until then the still ones will do. */
const loaded = new Store<typeof import("./plotly") | undefined>(undefined);

/** Has Plotly draw in the element, and keeps it drawn as the size and theme change. True once it is. */
export function usePlotly(host: RefObject<HTMLElement | null>, model: Chart): boolean {
  const near = useNearViewport(host);
  const reached = useHasInteracted(host);
  const library = useStore(loaded, undefined);
  const plotly = near ? library : undefined;
  const [drawn, setDrawn] = useState(false);

  useEffect(() => {
    if (!reached) return undefined;
    const unwanted = new AbortController();
    // Until it has loaded, the still chart stays.
    void keepTrying(unwanted.signal, async () => {
      const module = await import("./plotly").catch(() => undefined);
      if (module) loaded.set(module);
      return module !== undefined;
    });
    return () => unwanted.abort();
  }, [reached]);

  useEffect(() => {
    const element = host.current;
    if (!plotly || !element) return undefined;
    const draw = (): void => {
      if (element.clientWidth > 0) void plotly.draw(element, model).then(() => setDrawn(true));
    };
    const size = new ResizeObserver(draw);
    const theme = new MutationObserver(draw);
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
