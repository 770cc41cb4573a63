#!/usr/bin/env node
// The `hotpath` command.
import { launch } from "./launch.mjs";

await launch("runner/src/cli/main.ts");
