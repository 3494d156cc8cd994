import Papa from "papaparse";

/** Splits a file into cells, a megabyte at a time, and keeps nothing. Returns the number of lines. */
export const barePass = (file: File): Promise<number> =>
  new Promise((resolve, error) => {
    let lines = 0;
    Papa.parse(file, {
      chunkSize: 2 ** 20,
      chunk: ({ data }) => {
        lines += data.length;
      },
      complete: () => resolve(lines),
      error,
    });
  });
