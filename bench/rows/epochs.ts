import { RATE } from "../data/runs";
import { SHAPES } from "../data/shapes";
import type { Timing, Workload } from "../data/workload";
import { type Benchmark, type Rig, withLab } from "../harness/rig";
import { type PythonMethod, timePython } from "../peers/python";
import { inTurn, median } from "../statistics";
import { faster, unmeasured, within } from "../table";

/** How far two final losses may differ, as a share of ours. */
const TOLERANCE = { float64: 1e-8, float32: 1e-3, otherShuffle: 0.02 };

const FULL: Workload = {
  shape: "course",
  optimizer: "gd",
  batch: "full",
  shuffle: false,
  rate: RATE,
  epochs: 500,
  withSetUp: false,
};
const SMALL: Workload = { ...FULL, shape: "small" };
const LARGE: Workload = { ...FULL, shape: "large", epochs: 20 };
const ADAGRAD: Workload = { ...FULL, optimizer: "adagrad", rate: 1, epochs: 10_000, withSetUp: true };
const STOCHASTIC: Workload = { ...FULL, batch: 1, rate: 1e-5, epochs: 50 };

const NETWORK: Workload = { ...FULL, shape: "network", units: 16, batch: 32, rate: 2e-5, epochs: 10 };
const TOY_NETWORK: Workload = { ...NETWORK, shape: "toy", units: 8, batch: 8, rate: 1e-3, epochs: 40 };
const SOFTMAX: Workload = { ...FULL, shape: "tenClasses", batch: 32, rate: 0.01, epochs: 10 };

function checkLoss(ours: number, peer: Timing, tolerance: number): void {
  if (!(Math.abs(peer.loss - ours) <= tolerance * ours))
    throw new Error(`The losses differ: ${ours} here and ${peer.loss} in ${peer.by}.`);
}

const timeOurs = (rig: Rig, workload: Workload): Promise<Timing> =>
  withLab(rig, workload.shape, (page) => page.evaluate((work) => window.lab.ours(work), workload));

const middle = (timings: (Timing | undefined)[]): Timing | undefined =>
  timings.filter((timing) => timing !== undefined).sort((a, b) => a.ms - b.ms)[timings.length >> 1];

const PEERS: Record<PythonMethod | "tensorflow", string> = {
  tensorflow: "TensorFlow.js",
  rows: "NumPy",
  gram: "NumPy’s Gram matrix",
  sgd: "scikit-learn",
};

function race(what: string, workload: Workload, peer: keyof typeof PEERS, lead?: number): Benchmark {
  const { shape, shuffle, epochs, withSetUp } = workload;
  return {
    name: `${what}, ${SHAPES[shape].label}, beside ${PEERS[peer]}`,
    async run(rig) {
      const timeTheirs = (): Promise<Timing | undefined> =>
        peer === "tensorflow"
          ? withLab(rig, shape, (page) => page.evaluate((work) => window.lab.tensorflow(work), workload))
          : timePython(peer, rig.csv(shape), workload);
      const [ours, theirs] = (await inTurn(() => timeOurs(rig, workload), timeTheirs)).map(middle);
      if (!ours || !theirs) return [unmeasured("skipped", "No Python has it.")];
      checkLoss(
        ours.loss,
        theirs,
        TOLERANCE[shuffle ? "otherShuffle" : peer === "tensorflow" ? "float32" : "float64"],
      );
      const count = withSetUp ? 1 : epochs;
      return [faster(ours.ms / count, { by: theirs.by, value: theirs.ms / count }, lead)];
    },
  };
}

/** "Unchanged" allows for the noise between two timings. */
const UNCHANGED = 1.25;

const tenfold: Benchmark = {
  name: "Ten times the rows, full-batch epoch",
  async run(rig) {
    const epochOf = (shape: Workload["shape"]) => async (): Promise<number> =>
      (await timeOurs(rig, { ...FULL, shape })).ms / FULL.epochs;
    const [large, tenth] = (await inTurn(epochOf("large"), epochOf("tenth"))).map(median);
    return [within("", large, { by: SHAPES.tenth.label, value: tenth }, "ms", UNCHANGED)];
  },
};

const networkTenfold: Benchmark = {
  name: "Ten times the rows, network epoch",
  async run(rig) {
    const epochOf = (shape: Workload["shape"]) => async (): Promise<number> =>
      (await timeOurs(rig, { ...NETWORK, shape, epochs: 2 })).ms / 2;
    const [large, tenth] = (await inTurn(epochOf("large"), epochOf("tenth"))).map(median);
    return [within("", large, { by: SHAPES.tenth.label, value: tenth }, "ms", 12)];
  },
};

const logistic: Benchmark = {
  name: `Logistic optimum, ${SHAPES.yesOrNo.label}, beside scikit-learn`,
  async run(rig) {
    const ours = await withLab(rig, "yesOrNo", (page) => page.evaluate(() => window.lab.optimum("yesOrNo")));
    const goal = ours.loss * (1 + TOLERANCE.float64);
    const theirs = await timePython("logistic", rig.csv("yesOrNo"), { shape: "yesOrNo", goal });
    if (!theirs) return [unmeasured("skipped", "No Python has it.")];
    checkLoss(ours.loss, theirs, TOLERANCE.float64);
    return [faster(ours.ms, { by: theirs.by, value: theirs.ms }, 2)];
  },
};

export const EPOCHS: Benchmark[] = [
  race("Full-batch epoch", FULL, "tensorflow", 20),
  race("Full-batch epoch", FULL, "rows", 12),
  race("Full-batch epoch", FULL, "gram"),
  race("Full-batch Adagrad epoch", { ...FULL, optimizer: "adagrad", rate: 1 }, "tensorflow", 30),
  race("Full-batch epoch", SMALL, "tensorflow"),
  race("Full-batch epoch", SMALL, "rows"),
  race("Full-batch epoch", LARGE, "tensorflow"),
  race("Full-batch epoch", LARGE, "rows"),
  race("10,000 Adagrad epochs with set-up", ADAGRAD, "tensorflow", 10),
  race("Mini-batch (32) epoch", { ...FULL, batch: 32, rate: 1e-3, epochs: 20 }, "tensorflow", 6),
  race("Stochastic epoch", { ...STOCHASTIC, epochs: 3 }, "tensorflow", 50),
  race("Stochastic epoch", STOCHASTIC, "sgd", 2),
  race("Stochastic epoch, shuffled", { ...STOCHASTIC, shuffle: true }, "sgd", 1),
  race("Network epoch (16 units, batches of 32)", NETWORK, "tensorflow", 3),
  race("Network epoch (8 units, batches of 8)", TOY_NETWORK, "tensorflow", 30),
  race("Network epoch (16 units, batches of 512)", { ...NETWORK, batch: 512 }, "tensorflow", 0.8),
  race("Network epoch (64 units, full batch)", { ...NETWORK, units: 64, batch: "full" }, "tensorflow"),
  race("Softmax epoch (10 classes, batches of 32)", SOFTMAX, "tensorflow", 2),
  race("Softmax epoch (10 classes, batches of 32)", { ...SOFTMAX, shape: "digits" }, "tensorflow", 2),
  tenfold,
  networkTenfold,
  logistic,
];
