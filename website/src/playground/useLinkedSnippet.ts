// Opens the snippet of a share link, which is in the fragment of the page's address.
import { useHistory, useLocation } from "@docusaurus/router";
import { useEffect, useEffectEvent } from "react";
import { IS_COURSE, useSession } from "../api/session";
import { readFragment } from "../sharing/linkSchema";
import type { Snippet } from "../snippet/snippet";

/** A share link's fragment starts with its version. */
const LINK_FRAGMENT = /^#v\d/;

export function useLinkedSnippet(onOpen: (snippet: Snippet) => void, onError: (error: unknown) => void): void {
  const { hash, pathname } = useLocation();
  const history = useHistory();
  const open = useEffectEvent((snippet: Snippet) => {
    onOpen(snippet);
    // Otherwise the address would go on describing the link's code, whatever is typed afterwards.
    history.replace(pathname);
  });
  const fail = useEffectEvent(onError);

  // In a course, a link has to wait until it is known whose playground it is opening in.
  const ownerIsKnown = useSession() !== undefined || !IS_COURSE;
  useEffect(() => {
    if (!ownerIsKnown || !LINK_FRAGMENT.test(hash)) return;
    readFragment(hash).then(
      (snippet) => open(snippet),
      (error: unknown) => fail(error),
    );
  }, [hash, ownerIsKnown]);
}
