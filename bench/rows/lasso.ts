import { SHAPES, type ShapeName } from "../data/shapes";
import { type Benchmark, withLab } from "../harness/rig";
import { timePython } from "../peers/python";
import { faster, unmeasured } from "../table";

const L1 = 0.01;
/** How far above our loss theirs may end, as a share of it. */
const TOLERANCE = 1e-8;

const lasso = (shape: ShapeName, withGram: boolean): Benchmark => ({
  name: `L1 optimum from the ${withGram ? "Gram matrix" : "rows"}, ${SHAPES[shape].label}, beside scikit-learn`,
  async run(rig) {
    const work = { shape, l1: L1, withGram };
    const ours = await withLab(rig, shape, (page) => page.evaluate((each) => window.lab.lasso(each), work));
    const theirs = await timePython("lasso", rig.csv(shape), { ...work, goal: ours.loss * (1 + TOLERANCE) });
    if (!theirs) return [unmeasured("skipped", "No Python has it.")];
    if (!(Math.abs(theirs.loss - ours.loss) <= TOLERANCE * ours.loss))
      throw new Error(`The losses differ: ${ours.loss} here and ${theirs.loss} in ${theirs.by}.`);
    return [faster(ours.ms, { by: theirs.by, value: theirs.ms }, 2)];
  },
});

export const LASSO = [false, true].flatMap((withGram) => [
  lasso("course", withGram),
  lasso("large", withGram),
]);
