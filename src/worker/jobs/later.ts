export { codeCheck } from "./check-jobs";
export { columns, readings } from "./column-jobs";
export { proposal, questions, suitedRuns } from "./data-jobs";
export { exported } from "./export-jobs";
export * from "./landscape-jobs";
export { pinComparisons } from "./pin-jobs";
export { outlook, testPage, typedPredictions } from "./predict-jobs";
export * from "./study-jobs";
export { wiring } from "./wiring-jobs";
