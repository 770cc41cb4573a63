import type { Builder, SystemBuild } from "./builder";
import { cmake } from "./cmake";
import { maven } from "./maven";

export const builderOf = ({ system }: SystemBuild): Builder => (system.java ? maven : cmake);
