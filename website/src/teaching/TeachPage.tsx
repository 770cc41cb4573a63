import Link from "@docusaurus/Link";
import { useHistory, useLocation } from "@docusaurus/router";
import type { Membership } from "@runner/protocol/accounts";
import type { ClassDetails } from "@runner/protocol/teaching";
import type { ComponentType, ReactNode } from "react";
import { SignedIn } from "../account/SignedIn";
import { api } from "../api/client";
import { refreshSession, useSession } from "../api/session";
import { useApi } from "../api/useApi";
import type { Outline } from "../course/outline";
import { Field } from "../forms/fields";
import { Form } from "../forms/Form";
import { WhenLoaded } from "../forms/WhenLoaded";
import { Page } from "../ui/Page";
import { Assignments } from "./Assignments";
import { ClassProgress } from "./ClassProgress";
import { FeedbackView } from "./FeedbackView";
import { People } from "./People";
import { Questions } from "./Questions";
import { Settings } from "./Settings";
import { Submissions } from "./Submissions";
import type { Teaching } from "./teaching";
import styles from "./Teaching.module.css";

const VIEWS: Record<string, ComponentType<Teaching>> = {
  Progress: ClassProgress,
  Assignments,
  Questions,
  Submissions,
  Feedback: FeedbackView,
  People,
  Settings,
};

function ClassViews({ id, outline }: { id: number; outline: Outline }): ReactNode {
  const query = new URLSearchParams(useLocation().search);
  const path = `classes/${id}`;
  const fetched = useApi<ClassDetails>(path);
  const change: Teaching["change"] = async (method, part, body) => fetched.set(await api(method, path + part, body));
  const linkTo: Teaching["linkTo"] = (view, rest) =>
    `/teach/?${new URLSearchParams({ class: String(id), view, ...rest })}`;
  return (
    <WhenLoaded from={fetched}>
      {(details) => {
        const name = Object.keys(VIEWS).find((each) => each === query.get("view")) ?? "Progress";
        const View = VIEWS[name] as ComponentType<Teaching>;
        return (
          <>
            <nav className={styles.views} aria-label="This class">
              {Object.keys(VIEWS).map((each) => (
                <Link key={each} to={linkTo(each)} aria-current={each === name && "page"} onClick={fetched.reload}>
                  {each}
                </Link>
              ))}
            </nav>
            <View
              details={details}
              outline={outline}
              path={path}
              query={query}
              change={change}
              linkTo={linkTo}
              reload={fetched.reload}
            />
          </>
        );
      }}
    </WhenLoaded>
  );
}

function Classes({ classes }: { classes: Membership[] }): ReactNode {
  const history = useHistory();
  const make = async (fields: object): Promise<void> => {
    const { id } = await api<ClassDetails>("POST", "classes", fields);
    await refreshSession();
    history.push(`/teach/?class=${id}&view=People`);
  };
  return (
    <>
      {classes.length === 0 && (
        <p>Make a class. Then let students in with its code or a roster, and assign them work.</p>
      )}
      <ul className={styles.classes}>
        {classes.map(({ id, name }) => (
          <li key={id}>
            <Link to={`/teach/?class=${id}`}>{name}</Link>
          </li>
        ))}
      </ul>
      <Form inline submitLabel="Make the class" onSubmit={make}>
        <Field label="Name of a new class" name="name" maxLength={120} />
      </Form>
    </>
  );
}

export default function TeachPage({ outline }: { outline: Outline }): ReactNode {
  const id = Number(new URLSearchParams(useLocation().search).get("class"));
  const classes = useSession()?.classes.filter(({ role }) => role === "instructor") ?? [];
  const current = classes.find((each) => each.id === id);
  return (
    <Page wide title={current?.name ?? "Your classes"} eyebrow={current && <Link to="/teach/">← Your classes</Link>}>
      <SignedIn>
        {({ role }) => {
          if (role !== "instructor") return <p>This page is for instructors.</p>;
          return current ? <ClassViews key={id} id={id} outline={outline} /> : <Classes classes={classes} />;
        }}
      </SignedIn>
    </Page>
  );
}
