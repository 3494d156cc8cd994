import { adagrad } from "./course/adagrad";
import { batches } from "./course/batches";
import { curves } from "./course/curves";
import { forecast } from "./course/forecast";
import { line } from "./course/line";
import { network } from "./course/network";
import { notebook } from "./course/notebook";
import { overfitting } from "./course/overfitting";
import { rates } from "./course/rates";
import { report } from "./course/report";
import { scaling } from "./course/scaling";
import { whichOne } from "./course/which-one";
import { yesOrNo } from "./course/yes-or-no";
import type { Lesson } from "./lesson";

export const LESSONS: Lesson[] = [
  line,
  rates,
  batches,
  scaling,
  adagrad,
  overfitting,
  forecast,
  curves,
  yesOrNo,
  whichOne,
  network,
  notebook,
  report,
];
