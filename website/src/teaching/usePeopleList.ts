// Holds which page of a long list of people is on show, and the text that the list is searched for.
import { useState } from "react";
import type { Paging } from "./Pager";
import type { Search } from "./PersonSearch";

const PEOPLE_PER_PAGE = 50;

/** Without accents or capitals, so that "jiri" finds "Jiří". */
const searchable = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function usePeopleList<Person extends { name: string; email: string }>(
  people: Person[],
): { shown: Person[]; search: Search; paging: Paging } {
  const [text, setText] = useState("");
  const [chosenPage, setChosenPage] = useState(0);
  const searchFor = (typed: string): void => {
    setText(typed);
    setChosenPage(0);
  };

  const wanted = searchable(text.trim());
  const matches = people.filter(({ name, email }) => searchable(`${name} ${email}`).includes(wanted));
  // The list may have got shorter since the page was chosen.
  const lastPage = Math.max(0, Math.ceil(matches.length / PEOPLE_PER_PAGE) - 1);
  const page = Math.min(chosenPage, lastPage);
  return {
    shown: matches.slice(page * PEOPLE_PER_PAGE, (page + 1) * PEOPLE_PER_PAGE),
    search: { peopleCount: people.length, text, onChange: searchFor },
    paging: { page, hasNext: page < lastPage, onChange: setChosenPage },
  };
}
