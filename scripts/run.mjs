// Runs one of the TypeScript scripts beside it, on a checkout where nothing need be installed yet.
import { launch } from "../bin/launch.mjs";

await launch(`scripts/${process.argv[2]}.ts`).catch((error) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
