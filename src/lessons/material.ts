import { InputError } from "../data/input-error";
import { COURSE_FILES } from "../experiment/course";
import { type Project, sameFiles, stampsOf } from "../experiment/project";
import { sampleProject } from "../experiment/samples";
import { currentData, library } from "../store/page";
import { detached } from "../store/project/data";
import type { Opening } from "../store/project/owner";
import type { Lesson } from "./lesson";

/** Data for a lesson, with the settings that it comes with. */
export type Material = Pick<Opening, "project" | "files">;

const COURSE: Project = { ...sampleProject("london"), source: { kind: "files", files: COURSE_FILES } };

export const isCourse = ({ project }: Material): boolean => sameFiles(stampsOf(project.source), COURSE_FILES);

const isForecast = ({ project: { experiment } }: Material): boolean =>
  experiment.problem.forecast !== null &&
  typeof experiment.problem.positive !== "string" &&
  !experiment.problem.classes;

/** Course files that the learner has just downloaded or chosen. */
export async function courseFrom(offered: File[]): Promise<Material> {
  const stamps = await currentData().engine.fileJob("stamp", offered);
  const found = COURSE_FILES.map(
    ({ sha256 }) => offered[stamps.findIndex((stamp) => stamp.sha256 === sha256)],
  );
  const absent = COURSE_FILES.filter((_, k) => !found[k]).map(({ name }) => name);
  if (absent.length > 0)
    throw new InputError(
      `The lesson needs the course’s own ${absent.join(", ")}, unchanged. Choose all three files together.`,
    );
  return { project: COURSE, files: await detached(found) };
}

/** Takes the first of what is `atHand` that will do. Null if the learner has to supply the course files. */
export async function materialFor(data: Lesson["data"], atHand: Material[]): Promise<Material | null> {
  if (data === "forecast") return atHand.find(isForecast) ?? library.sample("london");
  if (data !== "course") return library.sample(data);
  const files = atHand.find(isCourse)?.files ?? (await library.filesFor(COURSE));
  return files && { project: COURSE, files };
}
