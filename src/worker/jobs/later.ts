export { columns, readings, typedExample } from "./column-jobs";
export { proposal, suitedRuns } from "./data-jobs";
export { codeCheck, exported } from "./export-jobs";
export * from "./landscape-jobs";
export { pinComparisons } from "./pin-jobs";
export * from "./study-jobs";
