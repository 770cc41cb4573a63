// Lists a class's open invitations, and the requests of those who say that one is theirs.
import type { ReactNode } from "react";
import { API } from "../api/session";
import { ActionButton } from "../forms/ActionButton";
import { DataTable } from "../forms/DataTable";
import { Field, SelectField } from "../forms/fields";
import { Form } from "../forms/Form";
import { CopyLink } from "./CopyLink";
import type { Teaching } from "./teaching";
import { usePaged } from "./usePaged";

export function Invitations({ details: { invitations }, path, change }: Teaching): ReactNode {
  const { shown, finder, pager } = usePaged(invitations);
  return (
    <>
      <Form
        inline
        submitLabel="Invite"
        successMessage="Their link is below."
        onSubmit={(fields) => change("POST", "/invitations", fields)}
      >
        <Field label="Email" name="email" inputMode="email" autoComplete="off" />
        <SelectField label="As" name="role">
          <option value="student">Student</option>
          <option value="instructor">Co-instructor</option>
        </SelectField>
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
          <DataTable label="Invitations" headings={["Invited", "As", "Link"]}>
            {shown.map(({ id, name, email, role, token }) => (
              <tr key={id}>
                <th scope="row">
                  {name || email} <small>{name && email}</small>
                </th>
                <td>{role}</td>
                <td>
                  <CopyLink label={`Link for ${email}`} fragment={`link=${token}`} />
                  <ActionButton
                    className="quiet"
                    label={`Withdraw ${email}`}
                    onClick={() => change("DELETE", `/invitations/${id}`)}
                  >
                    Withdraw
                  </ActionButton>
                </td>
              </tr>
            ))}
          </DataTable>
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
      <DataTable label="Requests" headings={["Account", "Asks to be", ""]}>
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
                <ActionButton
                  className="quiet"
                  label={`Grant the request of ${claimant.name}`}
                  onClick={() => decide(true)}
                >
                  Grant
                </ActionButton>
                <ActionButton
                  className="quiet"
                  label={`Refuse the request of ${claimant.name}`}
                  onClick={() => decide(false)}
                >
                  Refuse
                </ActionButton>
              </td>
            </tr>
          );
        })}
      </DataTable>
    </>
  );
}
