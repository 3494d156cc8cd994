/** For a file input's `accept`. A file is read by what it holds, whatever its name. An `.xls` is told how to be saved. */
export const DATA_EXTENSIONS = [
  ".csv",
  ".tsv",
  ".tab",
  ".txt",
  ".dat",
  ".data",
  ".arff",
  ".xlsx",
  ".xlsm",
  ".xls",
  ".zip",
  ".gz",
];
