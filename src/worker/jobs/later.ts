export { columns, readings, typedExample } from "./column-jobs";
export { codeCheck, exported } from "./export-jobs";
export { pinComparisons } from "./pin-jobs";
export { landscape, path, ridge, suggestion, sweep, workedStep } from "./study-jobs";
