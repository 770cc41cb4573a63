// A measured number in a sentence, with a tooltip that says where it comes from.
import type { ReactNode } from "react";

export interface ProseFigureProps {
  text: string;
  /** Where the number comes from. */
  source: string;
  /** Whether the code or the method has changed since it was recorded. */
  outdated?: boolean;
  /** Whether it is somebody else's measurement. */
  published?: boolean;
}

export function ProseFigure({ text, source, outdated, published }: ProseFigureProps): ReactNode {
  return (
    <span className="prose-figure" data-published={published} title={source}>
      {text}
      {published && <sup> published</sup>}
      {outdated && <sup> stale</sup>}
    </span>
  );
}
