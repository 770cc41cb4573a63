import type { ReactNode } from "react";

interface Props {
  text: string;
  source: string;
  outdated?: boolean;
  published?: boolean;
}

/** A number in a sentence, which says where it comes from. */
export function ProseFigure({ text, source, outdated, published }: Props): ReactNode {
  return (
    <span className="prose-figure" data-published={published} title={source}>
      {text}
      {published && <sup> published</sup>}
      {outdated && <sup> stale</sup>}
    </span>
  );
}
