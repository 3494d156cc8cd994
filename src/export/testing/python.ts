import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { piecesOf, type StreamedFile } from "../streamed-file";

export const wholeText = (file: StreamedFile): string => [...piecesOf(file)].join("");

/** A Python that has NumPy, if there is one. */
export const PYTHON = [process.env.DOWNHILL_PYTHON, "python3", "/usr/bin/python3"].find(
  (command) => command && spawnSync(command, ["-c", "import numpy"]).status === 0,
);

const RUN_EACH = `
import runpy, sys
for path in sys.argv[1:]:
    runpy.run_path(path, run_name="__main__")
    print("=====")`;

/** What a program prints, given some text to read. */
export const printedBy = (program: string, input: string): string =>
  execFileSync(PYTHON ?? "", ["-c", program], { input }).toString();

/** What each export's train.py prints, run from another folder. One process runs them all, to import NumPy once. */
export function outputsOf(exports: StreamedFile[][]): string[] {
  const root = mkdtempSync(join(tmpdir(), "downhill-"));
  try {
    const scripts = exports.map((files, k) => {
      const folder = join(root, String(k));
      mkdirSync(folder);
      for (const file of files) writeFileSync(join(folder, file.name), wholeText(file));
      return join(folder, "train.py");
    });
    const env = { ...process.env, OPENBLAS_NUM_THREADS: "1" };
    const printed = execFileSync(PYTHON ?? "", ["-c", RUN_EACH, ...scripts], {
      cwd: root,
      env,
      stdio: "pipe",
    });
    return printed.toString().split("=====").slice(0, -1);
  } finally {
    rmSync(root, { recursive: true });
  }
}
