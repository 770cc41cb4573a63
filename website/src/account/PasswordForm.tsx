// The form that signs in with an email and a password.
import type { Session } from "@runner/protocol/accounts";
import { type ReactNode, useEffect, useState } from "react";
import { api } from "../api/client";
import { Field } from "../forms/fields";
import { Form, type FormValues } from "../forms/Form";

const SLOW_AFTER_MS = 2000;

/** Its text appears only after a while. A check takes that long when the server makes it wait for its turn. */
function SlowNotice(): ReactNode {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <p className="aside" aria-live="polite">
      {slow && "Still checking. After many wrong passwords, each try takes up to half a minute."}
    </p>
  );
}

export function PasswordForm({ onSignedIn }: { onSignedIn: (opened: Session) => Promise<void> }): ReactNode {
  const [checking, setChecking] = useState(false);
  const signIn = async (values: FormValues): Promise<void> => {
    setChecking(true);
    const opened = await api<Session>("POST", "session", values).finally(() => setChecking(false));
    await onSignedIn(opened);
  };
  return (
    <Form submitLabel="Sign in" onSubmit={signIn}>
      <Field label="Email" name="email" inputMode="email" autoComplete="username" />
      <Field label="Password" name="password" type="password" autoComplete="current-password" />
      {checking && <SlowNotice />}
    </Form>
  );
}
