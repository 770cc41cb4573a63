// Wraps every page, and starts what runs for as long as the site is open.
import Head from "@docusaurus/Head";
import textFont from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
import codeFont from "@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2";
import { type ReactNode, useEffect, useLayoutEffect } from "react";
import { AccountNotice } from "../account/AccountNotice";
import { IS_COURSE } from "../api/session";
import { ignoreRepeatedPresses } from "../forms/doubleClicks";
import { startSyncing } from "../sync/sync";

/** Docusaurus would fetch every page whose link is in view, a megabyte of lessons. It still does when one is pointed at. */
function stopPrefetching(): void {
  window.docusaurus = { ...window.docusaurus, prefetch: () => false };
}

export default function Root({ children }: { children: ReactNode }): ReactNode {
  useLayoutEffect(stopPrefetching, []);
  useEffect(() => ignoreRepeatedPresses(), []);
  useEffect(() => {
    if (IS_COURSE) startSyncing();
  }, []);
  return (
    <>
      {/* A font that comes after the first paint breaks the lines anew, which moves all that is below them. */}
      <Head>
        {[textFont, codeFont].map((font) => (
          <link key={font} rel="preload" href={font} as="font" type="font/woff2" crossOrigin="anonymous" />
        ))}
      </Head>
      {children}
      {IS_COURSE && <AccountNotice />}
    </>
  );
}
