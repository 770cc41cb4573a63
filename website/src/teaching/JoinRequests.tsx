// Lists the people who ask to use an invitation that was sent to another email, for an instructor to grant or refuse.
import type { ReactNode } from "react";
import { ActionButton } from "../forms/ActionButton";
import { DataTable } from "../forms/DataTable";
import type { ClassViewProps } from "./classView";
import { InvitedPerson } from "./InvitedPerson";

export function JoinRequests({ details: { invitations }, changeClass }: ClassViewProps): ReactNode {
  const requests = invitations.flatMap((invitation) => {
    const requester = invitation.claimant;
    return requester ? [{ invitation, requester }] : [];
  });
  if (requests.length === 0) return null;
  return (
    <>
      <h2>Requests</h2>
      <p className="aside">
        These people have opened an invitation that was sent to another email, and say that it is theirs. Grant a
        request only if the account and the invitation are the same person’s.
      </p>
      <DataTable label="Requests" headings={["Account", "Asks to be", ""]}>
        {requests.map(({ invitation, requester }) => {
          const decide = (granted: boolean): Promise<void> =>
            changeClass("POST", `/invitations/${invitation.id}/decision`, { account: requester.id, granted });
          return (
            <tr key={invitation.id}>
              <th scope="row">
                {requester.name} <small>{requester.email}</small>
              </th>
              <td>
                <InvitedPerson invitation={invitation} />
                {invitation.role === "instructor" && <strong> as a co-instructor</strong>}
              </td>
              <td>
                <ActionButton
                  className="quiet"
                  label={`Grant the request of ${requester.name}`}
                  onClick={() => decide(true)}
                >
                  Grant
                </ActionButton>
                <ActionButton
                  className="quiet"
                  label={`Refuse the request of ${requester.name}`}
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
