import { sum } from "d3-array";
import type { Objective } from "../objectives/objective";
import { apply, derivative, type Expression, type Operation } from "./expression";
import { parse } from "./parse";

/** Sets one of the values from two earlier ones. */
interface Step {
  operation: Operation;
  a: number;
  b: number;
  into: number;
}

/** About as many multiply-adds as a step takes the time of. */
const COSTS = { plain: 20, series: 100 };
const SERIES: Operation[] = ["sin", "cos", "exp", "log", "tanh"];

const costOf = ({ operation }: Step): number => (SERIES.includes(operation) ? COSTS.series : COSTS.plain);

/** A formula in x and y as an objective of two weights. It is a list of steps to follow, and never code. */
export class Formula implements Objective {
  readonly height: Expression;
  /** Along x, and along y. */
  readonly slopes: [Expression, Expression];
  readonly cost: number;
  /** x, y, then each number and each step's result. */
  private readonly values: Float64Array;
  private readonly heightSteps: Step[];
  /** These follow the height's, and use their results. */
  private readonly slopeSteps: Step[];
  private readonly results: number[];

  constructor(text: string) {
    this.height = parse(text);
    this.slopes = [derivative(this.height, "x"), derivative(this.height, "y")];
    const values = [0, 0];
    const places = new Map<Expression, number>([
      ["x", 0],
      ["y", 1],
    ]);
    const steps: Step[] = [];
    const placeOf = (part: Expression): number => {
      const known = places.get(part);
      if (known !== undefined) return known;
      const into = values.push(typeof part === "number" ? part : 0) - 1;
      places.set(part, into);
      if (typeof part === "object") {
        const [a, b = a] = part.of.map(placeOf);
        steps.push({ operation: part.operation, a, b, into });
      }
      return into;
    };
    const height = placeOf(this.height);
    this.heightSteps = steps.splice(0);
    this.results = [height, ...this.slopes.map(placeOf)];
    this.slopeSteps = steps;
    this.values = Float64Array.from(values);
    this.cost = 5 * COSTS.plain + sum([...this.heightSteps, ...steps], costOf);
  }

  at(x: number, y: number): number {
    this.values[0] = x;
    this.values[1] = y;
    this.follow(this.heightSteps);
    return this.values[this.results[0]];
  }

  evaluate(weights: ArrayLike<number>, gradient?: Float64Array): number {
    const height = this.at(weights[0], weights[1]);
    if (gradient) {
      this.follow(this.slopeSteps);
      gradient[0] = this.values[this.results[1]];
      gradient[1] = this.values[this.results[2]];
    }
    return height;
  }

  private follow(steps: Step[]): void {
    const { values } = this;
    for (let k = 0; k < steps.length; k++) {
      const { operation, a, b, into } = steps[k];
      values[into] = apply(operation, values[a], values[b]);
    }
  }
}

export const parseFormula = (text: string): Formula => new Formula(text);
