import { Failure } from "../../protocol/failure";
import { LIBRARIES, type LibraryId } from "../../protocol/libraries";
import { type Home, installCommand } from "../../toolchains/locations";
import { jarsOf } from "../../toolchains/maven";
import { DISRUPTOR } from "../../toolchains/pinned";

/** How a sandbox gets a build's optional libraries. The paths name their pins. */
export interface Jars {
  mounts: Record<string, string>;
  jars: string[];
}

export function locateJars(home: Home, ids: readonly LibraryId[]): Jars {
  if (!ids.includes("disruptor")) return { mounts: {}, jars: [] };
  if (!home.has(DISRUPTOR)) {
    throw new Failure("unavailable", `${LIBRARIES.disruptor.title} is not installed. Run: ${installCommand()}`);
  }
  const inside = `/opt/disruptor-${DISRUPTOR.fingerprint}`;
  return { mounts: { [inside]: home.prefix(DISRUPTOR) }, jars: jarsOf(DISRUPTOR).map((jar) => `${inside}/${jar}`) };
}
