// The layout of a page that is not a lesson: the site's bars around a title and its content.
import Layout from "@theme/Layout";
import clsx from "clsx";
import type { ReactNode } from "react";
import styles from "./Page.module.css";

interface Props {
  title: string;
  description?: string;
  /** What goes above the title. */
  eyebrow?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

export function Page({ title, description, eyebrow, wide, children }: Props): ReactNode {
  return (
    <Layout title={title} description={description}>
      <main className={clsx(styles.page, wide && styles.wide)}>
        {eyebrow && <span className="eyebrow">{eyebrow}</span>}
        <h1>{title}</h1>
        {children}
      </main>
    </Layout>
  );
}
