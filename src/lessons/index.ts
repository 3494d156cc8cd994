import { adagrad } from "./course/adagrad";
import { adam } from "./course/adam";
import { batches } from "./course/batches";
import { curves } from "./course/curves";
import { forecast } from "./course/forecast";
import { l1 } from "./course/l1";
import { line } from "./course/line";
import { momentum } from "./course/momentum";
import { network } from "./course/network";
import { notebook } from "./course/notebook";
import { overfitting } from "./course/overfitting";
import { rates } from "./course/rates";
import { report } from "./course/report";
import { saddles } from "./course/saddles";
import { scaling } from "./course/scaling";
import { whichOne } from "./course/which-one";
import { yesOrNo } from "./course/yes-or-no";
import type { Lesson } from "./lesson";

/** In teaching order: descent, its optimizers, fitting too well, other questions and models, then the homework. */
export const LESSONS: Lesson[] = [
  line,
  rates,
  scaling,
  batches,
  momentum,
  adagrad,
  adam,
  saddles,
  curves,
  overfitting,
  l1,
  forecast,
  yesOrNo,
  whichOne,
  network,
  notebook,
  report,
];
