import type { ReactNode } from "react";
import { COURSE_PAGE } from "../experiment/course";

/** Where to get the course files when downloading them fails. */
export const CourseHelp = (): ReactNode => (
  <p>
    Get train.csv, test.csv and ans.csv from{" "}
    <a href={COURSE_PAGE} target="_blank" rel="noreferrer">
      the course’s repository
    </a>
    , and open them here together.
  </p>
);
