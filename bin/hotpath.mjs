#!/usr/bin/env node
import { pathToFileURL } from "node:url";
import { compileRunner, installPackages } from "./prepare.mjs";

// Root's jobs run as another user, who must be able to read what root installs.
if (process.getuid?.() === 0) process.umask(0o022);

installPackages();
await import(pathToFileURL(await compileRunner()).href);
