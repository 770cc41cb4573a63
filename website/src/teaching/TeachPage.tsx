// The instructor's page. It shows the class that its address names, and otherwise the list of their classes.
import Link from "@docusaurus/Link";
import { useLocation } from "@docusaurus/router";
import type { ReactNode } from "react";
import { SignedIn } from "../account/SignedIn";
import { useSession } from "../api/session";
import type { Outline } from "../course/outline";
import { Page } from "../ui/Page";
import { ClassList } from "./ClassList";
import { ClassViews } from "./ClassViews";

export default function TeachPage({ outline }: { outline: Outline }): ReactNode {
  const query = new URLSearchParams(useLocation().search);
  const classId = Number(query.get("class"));
  const classes = useSession()?.classes.filter(({ role }) => role === "instructor") ?? [];
  const current = classes.find(({ id }) => id === classId);
  return (
    <Page wide title={current?.name ?? "Your classes"} eyebrow={current && <Link to="/teach/">← Your classes</Link>}>
      <SignedIn>
        {({ role }) => {
          if (role !== "instructor") return <p>This page is for instructors.</p>;
          if (!current) return <ClassList classes={classes} />;
          return <ClassViews key={classId} classId={classId} outline={outline} />;
        }}
      </SignedIn>
    </Page>
  );
}
