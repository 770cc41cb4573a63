import { type ReactNode, useState } from "react";
import { api } from "../account/api";
import { API, refreshSession } from "../account/session";
import { Action, Choice, Field, Form } from "../forms/Form";
import { Grid } from "../forms/Grid";
import { CopyLink } from "./CopyLink";
import { RosterImport } from "./RosterImport";
import styles from "./Teaching.module.css";
import type { Teaching } from "./teaching";
import { usePaged } from "./usePaged";

function ClassCode({ details: { code, joinable }, change }: Teaching): ReactNode {
  return (
    <>
      <div className="line">
        <output className={styles.code} aria-label="Class code" data-closed={!joinable}>
          {code}
        </output>
        <Action
          confirm="Replace the code? The old one stops working. Nobody is removed."
          onClick={() => change("POST", "/code")}
        >
          Replace it
        </Action>
        <Action onClick={() => change("PATCH", "", { joinable: !joinable })}>
          {joinable ? "Close it" : "Open it"}
        </Action>
        {joinable && <CopyLink label="Link with the class code" fragment={`code=${code}`} />}
      </div>
      <p className="aside">
        {joinable ? "Anyone who has the code can join." : "The code is closed. Only an invitation lets someone in."}
      </p>
    </>
  );
}

function Invitations({ details: { invitations }, path, change }: Teaching): ReactNode {
  const { shown, finder, pager } = usePaged(invitations);
  return (
    <>
      <Form
        inline
        action="Invite"
        done="Their link is below."
        onSubmit={(fields) => change("POST", "/invitations", fields)}
      >
        <Field label="Email" name="email" inputMode="email" autoComplete="off" />
        <Choice label="As" name="role">
          <option value="student">Student</option>
          <option value="instructor">Co-instructor</option>
        </Choice>
      </Form>
      {invitations.length > 0 && (
        <>
          <p className="aside">
            Hotpath sends no email. Give each person their link, or{" "}
            <a className="inline-link" href={`${API}${path}/invitations.csv`}>
              download the students’ links
            </a>{" "}
            for a mail merge.
          </p>
          <div className="line">{finder}</div>
          <Grid label="Invitations" headings={["Invited", "As", "Link", ""]}>
            {shown.map(({ id, name, email, role, token }) => (
              <tr key={id}>
                <th scope="row">
                  {name || email} <small>{name && email}</small>
                </th>
                <td>{role}</td>
                <td>
                  <CopyLink label={`Link for ${email}`} fragment={`link=${token}`} />
                </td>
                <td>
                  <Action
                    className="quiet"
                    label={`Withdraw ${email}`}
                    onClick={() => change("DELETE", `/invitations/${id}`)}
                  >
                    Withdraw
                  </Action>
                </td>
              </tr>
            ))}
          </Grid>
          {pager}
        </>
      )}
    </>
  );
}

function Members({ details: { members }, path, change }: Teaching): ReactNode {
  const { shown, finder, pager } = usePaged(members);
  const [reset, setReset] = useState<{ id: number; token: string }>();
  const offer = async (id: number): Promise<void> =>
    setReset({ id, ...(await api<{ token: string }>("POST", `${path}/members/${id}/reset`)) });
  return (
    <>
      <div className="line">{finder}</div>
      <Grid label="Members" headings={["Name", "Role", ""]}>
        {shown.map(({ id, name, email, role }) => (
          <tr key={id}>
            <th scope="row">
              {name} <small>{email}</small>
            </th>
            <td>{role}</td>
            <td>
              <Action
                className="quiet"
                label={`Remove ${name}`}
                confirm={`Remove ${name} from the class? They keep their account and their work.`}
                onClick={() => change("DELETE", `/members/${id}`).then(refreshSession)}
              >
                Remove
              </Action>
              {role === "student" && (
                <Action className="quiet" label={`Reset password of ${name}`} onClick={() => offer(id)}>
                  Reset password
                </Action>
              )}
              {reset?.id === id && (
                <div>
                  <CopyLink label="Reset link" fragment={`link=${reset.token}`} />
                  <small>Give them this link. It works once, within two days.</small>
                </div>
              )}
            </td>
          </tr>
        ))}
      </Grid>
      {pager}
    </>
  );
}

export function People(teaching: Teaching): ReactNode {
  return (
    <>
      <h2>Class code</h2>
      <ClassCode {...teaching} />
      <h2>Roster</h2>
      <RosterImport {...teaching} />
      <h2>Invitations</h2>
      <Invitations {...teaching} />
      <h2>Members</h2>
      <Members {...teaching} />
    </>
  );
}
