// Everything in wording/, under one name.
export * from "./wording/benchmarks";
export * from "./wording/comparisons";
export * from "./wording/grades";
export * from "./wording/machines";
export * from "./wording/numbers";
export * from "./wording/progress";
