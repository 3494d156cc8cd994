import exp from "@stdlib/math-base-special-exp";
import { log1p, tanh } from "../../math/exponential";
import { cosOfTurns, power, sinOfTurns } from "../../math/portable";

// A formula as a tree, and its derivatives as further trees. All arithmetic gives the same digits in every engine.

export type Variable = "x" | "y";
export type Operator = "+" | "-" | "*" | "/" | "^";
/** "neg" and "sign" have no name in a user's formula. */
export type FunctionName = "sin" | "cos" | "exp" | "log" | "sqrt" | "abs" | "tanh" | "neg" | "sign";
export type Operation = Operator | FunctionName;
export type Expression = number | Variable | { operation: Operation; of: Expression[] };

const log = (value: number): number =>
  value >= 1 ? log1p(value - 1) : value >= 0 ? -log1p((1 - value) / Math.abs(value)) : NaN;

function raise(base: number, exponent: number): number {
  if (!Number.isInteger(exponent)) return exp(exponent * log(base));
  return exponent < 0 ? 1 / power(base, -exponent) : power(base, exponent);
}

/** A function ignores `b`. */
export function apply(operation: Operation, a: number, b: number): number {
  switch (operation) {
    case "*":
      return a * b;
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "^":
      return b === 2 ? a * a : raise(a, b);
    case "/":
      return a / b;
    case "neg":
      return -a;
    case "exp":
      return exp(a);
    case "sin":
      return sinOfTurns(a / (2 * Math.PI));
    case "cos":
      return cosOfTurns(a / (2 * Math.PI));
    case "log":
      return log(a);
    case "sqrt":
      return Math.sqrt(a);
    case "abs":
      return Math.abs(a);
    case "tanh":
      return tanh(a);
    case "sign":
      return Math.sign(a);
  }
}

/** An operation on numbers alone is done at once. */
export function make(operation: Operation, ...of: Expression[]): Expression {
  return of.every((each) => typeof each === "number") ? apply(operation, of[0], of[1]) : { operation, of };
}

// Most of a derivative's terms are 0 or 1, and these leave them out.
const plus = (a: Expression, b: Expression): Expression => (a === 0 ? b : b === 0 ? a : make("+", a, b));
const minus = (a: Expression, b: Expression): Expression =>
  b === 0 ? a : a === 0 ? make("neg", b) : make("-", a, b);
const times = (a: Expression, b: Expression): Expression =>
  a === 0 || b === 0 ? 0 : a === 1 ? b : b === 1 ? a : make("*", a, b);
const over = (a: Expression, b: Expression): Expression => (a === 0 ? 0 : make("/", a, b));
const toThe = (a: Expression, b: Expression): Expression => (b === 1 ? a : make("^", a, b));

/** By the chain rule. At the corner of `abs` the slope is 0, as in PyTorch. */
export function derivative(whole: Expression, by: Variable): Expression {
  if (typeof whole !== "object") return whole === by ? 1 : 0;
  const [a, b] = whole.of;
  const [da, db] = whole.of.map((part) => derivative(part, by));
  switch (whole.operation) {
    case "+":
      return plus(da, db);
    case "-":
      return minus(da, db);
    case "*":
      return plus(times(da, b), times(a, db));
    case "/":
      return over(minus(da, times(whole, db)), b);
    case "^":
      return plus(times(times(b, toThe(a, minus(b, 1))), da), times(times(whole, make("log", a)), db));
    case "neg":
      return minus(0, da);
    case "exp":
      return times(whole, da);
    case "sin":
      return times(make("cos", a), da);
    case "cos":
      return minus(0, times(make("sin", a), da));
    case "log":
      return over(da, a);
    case "sqrt":
      return over(da, times(2, whole));
    case "abs":
      return times(make("sign", a), da);
    case "tanh":
      return times(minus(1, toThe(whole, 2)), da);
    case "sign":
      return 0;
  }
}
