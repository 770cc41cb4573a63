// Chooses the build tool for a case study.
import type { Builder } from "./builder";
import type { System } from "./catalogue";
import { cmake } from "./cmake";
import { maven } from "./maven";

export const builderOf = (system: System): Builder => (system.java ? maven : cmake);
