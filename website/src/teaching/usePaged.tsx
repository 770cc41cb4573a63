import { type ReactNode, useState } from "react";
import { Field } from "../forms/fields";

const PAGE = 50;

const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function Pager({
  page,
  more,
  onTurn,
}: {
  page: number;
  more: boolean;
  onTurn: (page: number) => void;
}): ReactNode {
  if (page === 0 && !more) return null;
  return (
    <div className="line" data-repeatable>
      <button type="button" className="control" disabled={page === 0} onClick={() => onTurn(page - 1)}>
        Previous
      </button>
      <span className="aside">Page {page + 1}</span>
      <button type="button" className="control" disabled={!more} onClick={() => onTurn(page + 1)}>
        Next
      </button>
    </div>
  );
}

/** A page of a long list of people, with the controls that search it and turn it. */
export function usePaged<Person extends { name: string; email: string }>(
  people: Person[],
): { shown: Person[]; finder: ReactNode; pager: ReactNode } {
  const [{ sought, page: wanted }, set] = useState({ sought: "", page: 0 });
  const matches = people.filter(({ name, email }) => plain(`${name} ${email}`).includes(plain(sought.trim())));
  const page = Math.max(0, Math.min(wanted, Math.ceil(matches.length / PAGE) - 1));
  return {
    shown: matches.slice(page * PAGE, (page + 1) * PAGE),
    finder: people.length > 10 && (
      <Field
        label="Find someone"
        type="search"
        required={false}
        value={sought}
        onChange={({ target }) => set({ sought: target.value, page: 0 })}
      />
    ),
    pager: (
      <Pager page={page} more={matches.length > (page + 1) * PAGE} onTurn={(next) => set({ sought, page: next })} />
    ),
  };
}
