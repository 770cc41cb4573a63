// The mounts and the class path with which a Java build gets its optional libraries.
import { LIBRARIES, type LibraryId } from "../../protocol/libraries";
import type { Home } from "../../toolchains/locations";
import { jarsOf } from "../../toolchains/maven";
import { LIBRARY_COMPONENTS } from "../../toolchains/pinned";

/** The paths have the pins' fingerprints in them, so they can be part of a cache's key. */
export interface Jars {
  mounts: Record<string, string>;
  jars: string[];
}

export function locateJars(home: Home, ids: readonly LibraryId[]): Jars {
  const located: Jars = { mounts: {}, jars: [] };
  for (const id of ids) {
    const component = LIBRARY_COMPONENTS[id];
    if (component?.source !== "maven") continue;
    const folder = `/opt/${id}-${component.fingerprint}`;
    located.mounts[folder] = home.requirePrefix(component, LIBRARIES[id].title);
    located.jars.push(...jarsOf(component).map((jar) => `${folder}/${jar}`));
  }
  return located;
}
