// Lists a class's open invitations, and the requests of those who say that one is theirs.
import type { ReactNode } from "react";
import { API } from "../account/session";
import { Action, Choice, Field, Form } from "../forms/Form";
import { Grid } from "../forms/Grid";
import { CopyLink } from "./CopyLink";
import type { Teaching } from "./teaching";
import { usePaged } from "./usePaged";

export function Invitations({ details: { invitations }, path, change }: Teaching): ReactNode {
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
          <Grid label="Invitations" headings={["Invited", "As", "Link"]}>
            {shown.map(({ id, name, email, role, token }) => (
              <tr key={id}>
                <th scope="row">
                  {name || email} <small>{name && email}</small>
                </th>
                <td>{role}</td>
                <td>
                  <CopyLink label={`Link for ${email}`} fragment={`link=${token}`} />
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

export function Claims({ details: { invitations }, change }: Teaching): ReactNode {
  const claims = invitations.flatMap(({ claimant, ...invitation }) => (claimant ? [{ ...invitation, claimant }] : []));
  if (claims.length === 0) return null;
  return (
    <>
      <h2>Requests</h2>
      <p className="aside">
        These people have opened an invitation that was sent to another email, and say that it is theirs. Grant a
        request only if the account and the invitation are the same person’s.
      </p>
      <Grid label="Requests" headings={["Account", "Asks to be", ""]}>
        {claims.map(({ id, name, email, role, claimant }) => {
          const decide = (granted: boolean): Promise<void> =>
            change("POST", `/invitations/${id}/decision`, { account: claimant.id, granted });
          return (
            <tr key={id}>
              <th scope="row">
                {claimant.name} <small>{claimant.email}</small>
              </th>
              <td>
                {name || email} <small>{name && email}</small>
                {role === "instructor" && <strong> as a co-instructor</strong>}
              </td>
              <td>
                <Action className="quiet" label={`Grant the request of ${claimant.name}`} onClick={() => decide(true)}>
                  Grant
                </Action>
                <Action
                  className="quiet"
                  label={`Refuse the request of ${claimant.name}`}
                  onClick={() => decide(false)}
                >
                  Refuse
                </Action>
              </td>
            </tr>
          );
        })}
      </Grid>
    </>
  );
}
