import type { ReactNode } from "react";
import { useSelectedLabel } from "../../connected/RunPicker";
import { requestOf } from "../../experiment/schema";
import { formatCount, formatNumber, listed, sentences } from "../../math/format";
import { countProducts } from "../../problem/building/products";
import { MAX_FEATURES } from "../../problem/problem";
import { editObjective, editProblem, useProject } from "../../store/page";
import { useJob } from "../../store/results/results";
import { useSetup } from "../../store/results/training";
import type { PenaltyName } from "../../training/objectives/objective";
import type { ErrorPoint } from "../../training/studies/error-curves";
import type { Overview } from "../../worker/jobs/problem-jobs";
import { ErrorCurve } from "./ErrorCurve";
import { WeightPath } from "./WeightPath";
import { withoutPenalty } from "./without-penalty";

interface Props {
  overview: Overview;
}

/** A setting that error can be drawn against. */
interface Curve {
  name: string;
  /** The name by which a lesson points at it. */
  guide: string;
  suits(overview: Overview): boolean;
  Chart(props: Props): ReactNode;
}

const exactly = ({ target }: Overview): string =>
  target.labels ? "The best linear model" : "The exact least-squares solution";

function caveatsOn(points: ErrorPoint[], whyNone: string): string {
  const rough = points.filter(({ conditioning }) => conditioning === "ill-conditioned");
  return sentences([
    points.some(({ scores }) => !scores) && `No point where ${whyNone}.`,
    rough.length > 0 &&
      `Ill-conditioned, so only approximate, at ${listed(rough.map(({ at }) => formatCount(at)))}.`,
  ]);
}

const SEPARABLE = "the classes can be separated";

const GUIDES = { l1: "lasso", l2: "ridge" };

function AgainstPenalty({ overview, name }: Props & { name: PenaltyName }): ReactNode {
  const setup = useSetup();
  const { value, ...state } = useJob("errorByPenalty", { setup: withoutPenalty(setup, name), name });
  const { points = [], best = null } = value ?? {};
  const label = name.toUpperCase();
  return (
    <ErrorCurve
      {...state}
      overview={overview}
      setting={label}
      guide={GUIDES[name]}
      x={{ title: `${label} penalty`, log: true }}
      points={points}
      best={best}
      inUse={setup.objective[name] || null}
      note={sentences([
        "The exact solution at each penalty.",
        best !== null && `Tune gives ${formatNumber(best)}, where the cross-validation error is lowest.`,
      ])}
      onChoose={(at) => editObjective({ [name]: at })}
    />
  );
}

const AgainstL1 = (props: Props): ReactNode => (
  <>
    <AgainstPenalty {...props} name="l1" />
    <WeightPath />
  </>
);

const AgainstL2 = (props: Props): ReactNode => <AgainstPenalty {...props} name="l2" />;

/** The curve is the same whichever of its points is in use, so a click does not compute it again. */
function AgainstDegree({ overview }: Props): ReactNode {
  const setup = useSetup();
  const { value = [], ...state } = useJob("errorByDegree", {
    ...setup,
    problem: { ...setup.problem, degree: 1 },
  });
  return (
    <ErrorCurve
      {...state}
      overview={overview}
      setting="degree"
      guide="by-degree"
      x={{ title: "Degree", whole: true }}
      points={value}
      inUse={setup.problem.degree}
      note={sentences([`${exactly(overview)} at each degree.`, caveatsOn(value, SEPARABLE)])}
      onChoose={(degree) => editProblem({ degree })}
    />
  );
}

/** A model with no exact solution is trained anew at each size, once any drag is over. */
function AgainstSize({ overview }: Props): ReactNode {
  const setup = useSetup();
  const { counts, has } = overview;
  const label = useSelectedLabel();
  const isDragging = useProject(({ drag }) => drag !== null);
  const run = useProject(({ experiment }) =>
    has.curvature ? undefined : experiment.runs.find(({ id }) => id === label?.id),
  );
  const params = {
    setup: { ...setup, problem: { ...setup.problem, trainingSize: null } },
    request: run ? requestOf(run) : null,
  };
  const { value = [], ...state } = useJob("errorBySize", isDragging ? null : params);
  const isWhole = (size: number): boolean => state.progress === null && size === value.at(-1)?.at;
  return (
    <ErrorCurve
      {...state}
      overview={overview}
      setting="training examples"
      guide="by-size"
      x={{ title: "Training examples", log: true }}
      points={value}
      inUse={counts.train}
      note={sentences([
        `The learning curve. ${run ? `${label?.name}, trained anew` : exactly(overview)} at each size.`,
        counts.validation !== undefined && "The validation examples stay the same.",
        caveatsOn(value, run ? "it diverged" : SEPARABLE),
      ])}
      onChoose={(size) => editProblem({ trainingSize: isWhole(size) ? null : size })}
    />
  );
}

/** Whether there are numbers to multiply, and room for their products. */
function canCurve({ inputs }: Overview): boolean {
  const plain = inputs.filter(({ term }) => term.kind !== "product");
  const products = countProducts(plain.filter(({ term }) => term.kind === "value").length, 2);
  return products > 0 && plain.length + products <= MAX_FEATURES;
}

export const CURVES: Curve[] = [
  { name: "L1", guide: GUIDES.l1, suits: ({ has }) => has.curvature, Chart: AgainstL1 },
  { name: "L2", guide: GUIDES.l2, suits: ({ has }) => has.curvature, Chart: AgainstL2 },
  {
    name: "Degree",
    guide: "by-degree",
    suits: (overview) => overview.has.curvature && canCurve(overview),
    Chart: AgainstDegree,
  },
  { name: "Training examples", guide: "by-size", suits: () => true, Chart: AgainstSize },
];
