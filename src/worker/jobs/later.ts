export { columns, readings, typedExample } from "./column-jobs";
export { proposal, suitedRuns } from "./data-jobs";
export { codeCheck, exported } from "./export-jobs";
export { pinComparisons } from "./pin-jobs";
export { landscape, path, ridge, suggestion, sweep, workedStep } from "./study-jobs";
