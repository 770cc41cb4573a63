// What a signed-in person sees on opening an invitation that was sent to another email.
import type { Account, LinkInfo } from "@runner/protocol/accounts";
import { type ReactNode, useState } from "react";
import { api } from "../api/client";
import { ActionButton } from "../forms/ActionButton";
import styles from "./SignIn.module.css";

interface Props {
  account: Account;
  info: LinkInfo;
  token: string;
  onRegister: () => void;
}

export function SomeoneElsesInvitation({ account, info, token, onRegister }: Props): ReactNode {
  const [requested, setRequested] = useState(false);
  const requestToJoin = async (): Promise<void> => {
    await api("POST", "me/claims", { token });
    setRequested(true);
  };
  const invited = info.name ? `${info.name} (${info.email})` : info.email;
  if (requested) {
    return (
      <p role="status">
        Your instructor will see your request under People. Once they grant it, this account takes the place of{" "}
        {info.email} in the class, with all of its work.
      </p>
    );
  }
  return (
    <div className={styles.choices}>
      <p>
        This invitation is for <strong>{invited}</strong>, but this browser is signed in as{" "}
        <strong>{`${account.name} (${account.email})`}</strong>.
      </p>
      <p>If the invitation is yours and the account is not, make an account of your own.</p>
      <button type="button" className="control primary" onClick={onRegister}>
        Make my own account
      </button>
      <p>If both are yours, your instructor can give this account the invitation’s place.</p>
      <ActionButton onClick={requestToJoin}>Ask my instructor</ActionButton>
    </div>
  );
}
