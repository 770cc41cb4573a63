// Invites one person to a class, and lists the invitations that have not been used yet.
import type { ReactNode } from "react";
import { API } from "../api/session";
import { ActionButton } from "../forms/ActionButton";
import { DataTable } from "../forms/DataTable";
import { Field, SelectField } from "../forms/fields";
import { Form } from "../forms/Form";
import type { ClassViewProps } from "./classView";
import { CopyLink } from "./CopyLink";
import { InvitedPerson } from "./InvitedPerson";
import { Pager } from "./Pager";
import { PersonSearch } from "./PersonSearch";
import { usePeopleList } from "./usePeopleList";

export function Invitations({ details: { invitations }, classPath, changeClass }: ClassViewProps): ReactNode {
  const { shown, search, paging } = usePeopleList(invitations);
  return (
    <>
      <Form
        inline
        submitLabel="Invite"
        successMessage="Their link is below."
        onSubmit={(values) => changeClass("POST", "/invitations", values)}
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
            <a className="inline-link" href={`${API}${classPath}/invitations.csv`}>
              download the students’ links
            </a>{" "}
            for a mail merge.
          </p>
          <div className="line">
            <PersonSearch {...search} />
          </div>
          <DataTable label="Invitations" headings={["Invited", "As", "Link"]}>
            {shown.map((invitation) => {
              const { id, email, role, token } = invitation;
              return (
                <tr key={id}>
                  <th scope="row">
                    <InvitedPerson invitation={invitation} />
                  </th>
                  <td>{role}</td>
                  <td>
                    <CopyLink label={`Link for ${email}`} fragment={`link=${token}`} />
                    <ActionButton
                      className="quiet"
                      label={`Withdraw ${email}`}
                      onClick={() => changeClass("DELETE", `/invitations/${id}`)}
                    >
                      Withdraw
                    </ActionButton>
                  </td>
                </tr>
              );
            })}
          </DataTable>
          <Pager {...paging} />
        </>
      )}
    </>
  );
}
