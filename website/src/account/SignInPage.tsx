// The page on which people sign in, make an account or use a link.
import Head from "@docusaurus/Head";
import useIsBrowser from "@docusaurus/useIsBrowser";
import type { ReactNode } from "react";
import styles from "./SignIn.module.css";
import { SignInPanel } from "./SignInPanel";

/** It stands alone, without the site's navigation, as it is the one page of a closed course that anyone may load. */
export default function SignInPage(): ReactNode {
  const isBrowser = useIsBrowser();
  return (
    <main className={styles.page}>
      <Head>
        <title>Sign in | Hotpath</title>
      </Head>
      <div className={styles.card}>
        <p className={styles.brand}>
          <img src="/logo.svg" alt="" width={26} height={26} /> Hotpath
        </p>
        {isBrowser && <SignInPanel />}
        <noscript>Signing in needs JavaScript.</noscript>
      </div>
    </main>
  );
}
