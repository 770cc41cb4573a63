// Installs pins while an image is built, from as little of the code as can be: `valkey`, or else toolchains by id.
import { componentsFor, install } from "../runner/src/toolchains/install";
import { Home } from "../runner/src/toolchains/locations";
import { TOOLCHAINS, VALKEY } from "../runner/src/toolchains/pinned";

const ids = process.argv.slice(2);
const unknown = ids.find((id) => ![VALKEY, ...TOOLCHAINS].some((each) => each.id === id));
if (unknown)
  throw new Error(`There is no toolchain "${unknown}". Choose from ${TOOLCHAINS.map(({ id }) => id).join(", ")}.`);
const toolchains = TOOLCHAINS.filter(({ id }) => ids.length === 0 || ids.includes(id));
await install(new Home(), ids.includes(VALKEY.id) ? [VALKEY] : componentsFor(toolchains), (title, step) => {
  console.log(title);
  return step();
});
