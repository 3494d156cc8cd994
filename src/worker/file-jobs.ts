import type { Clock, Column, Dataset } from "../data/dataset";
import type { ReadSettings } from "../data/read-settings";
import type { Report } from "../data/report";
import { extent } from "../data/statistics";
import type { FileStamp, Project } from "../experiment/project";
import { readDataset } from "../experiment/read-dataset";
import { usualQuestion } from "../problem/labels";
import type { Question } from "../problem/problem";

/** What the page knows of a dataset. The values stay in the worker. */
export interface Summary {
  rowCount: number;
  /** `question` is what the column would ask as a target. Only numbers have a `range`. */
  columns: (Pick<Column, "name" | "role" | "levels" | "brief"> & {
    question: Question;
    range: [number, number] | null;
  })[];
  clock: Omit<Clock, "instants"> | null;
  /** The first and last instant or, without a clock, row. */
  span: [number, number];
  test: { count: number; steps: number; hasAnswers: boolean } | null;
  validation: { count: number; files: string[] } | null;
  testTable: { count: number; files: string[]; absent: string[]; idColumn: string | null } | null;
  report: Report;
}

export interface FileJobContext {
  adopt(dataset: Dataset): void;
  progress(share: number): void;
}

function summarise({ table, validation, testTable, test, report }: Dataset): Summary {
  const { rowCount, columns, clock } = table;
  return {
    rowCount,
    columns: columns.map((column) => {
      const { name, role, levels, brief } = column;
      const range = ["category", "text", "empty"].includes(role) ? null : extent(column.values);
      return { name, role, levels, brief, range, question: usualQuestion(column) };
    }),
    clock: clock && { step: clock.step, zone: clock.zone, hasYear: clock.hasYear },
    span: clock ? extent(clock.instants) : [1, rowCount],
    test: test && { count: test.ids.length, steps: test.steps, hasAnswers: test.answers !== null },
    validation: validation ? { count: validation.rowCount, files: validation.files } : null,
    testTable: testTable
      ? {
          count: testTable.rowCount,
          files: testTable.files,
          absent: testTable.absent,
          idColumn: testTable.ids?.column ?? null,
        }
      : null,
    report,
  };
}

/** Work on files. Unlike a job it waits for the disk, and only ending the worker cancels it. */
export const FILE_JOBS = {
  async read(
    { files, read }: { files: File[]; read: ReadSettings },
    context: FileJobContext,
  ): Promise<Summary> {
    const dataset = await readDataset(files, read, undefined, context.progress);
    context.adopt(dataset);
    return summarise(dataset);
  },

  async stamp(files: File[]): Promise<FileStamp[]> {
    return Promise.all(files.map((await import("../experiment/stamp")).stampOf));
  },

  async pack({ project, files }: { project: Project; files: File[] }): Promise<Blob> {
    return (await import("../experiment/archive")).packArchive(project, files);
  },

  async unpack(archive: File): Promise<{ project: Project; files: File[] }> {
    return (await import("../experiment/archive")).unpackArchive(archive);
  },
};
