#!/usr/bin/env node
import { launch } from "./launch.mjs";

await launch("runner/src/cli/main.ts");
