// The Previous and Next buttons below a list that has more than one page.
import type { ReactNode } from "react";

export interface Paging {
  /** Counted from 0. */
  page: number;
  hasNext: boolean;
  onChange: (page: number) => void;
}

export function Pager({ page, hasNext, onChange }: Paging): ReactNode {
  if (page === 0 && !hasNext) return null;
  return (
    <div className="line" data-repeatable>
      <button type="button" className="control" disabled={page === 0} onClick={() => onChange(page - 1)}>
        Previous
      </button>
      <span className="aside">Page {page + 1}</span>
      <button type="button" className="control" disabled={!hasNext} onClick={() => onChange(page + 1)}>
        Next
      </button>
    </div>
  );
}
