import jsep from "jsep";
import { InputError } from "../../data/input-error";
import { type Expression, type FunctionName, make, type Operation } from "./expression";

export const MAX_FORMULA = 300;
export const FUNCTIONS: FunctionName[] = ["sin", "cos", "exp", "log", "sqrt", "abs", "tanh"];
const OPERATIONS: Operation[] = ["+", "-", "*", "/", "^", ...FUNCTIONS];
const VALUES: Record<string, Expression> = { x: "x", y: "y", pi: Math.PI };

/** A mistake in a formula, from one character up to, but not including, another. */
export class FormulaError extends InputError {
  constructor(
    readonly reason: string,
    readonly from: number,
    readonly to = from + 1,
  ) {
    super(`The formula has a mistake at character ${from + 1}. ${reason}`);
  }
}

const TOKEN = /(?<number>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)|(?<name>[a-z_]\w*)|\*\*|[^ \t\r\n]/giu;

/** jsep reads much of JavaScript, and does not say where its nodes were. So the words and their order are checked first. */
function checkWords(text: string): void {
  const open: number[] = [];
  let wanted: "value" | "operator" | "bracket" = "value";
  let last = "";
  for (const { 0: word, index, groups } of text.matchAll(TOKEN)) {
    const fail = (reason: string): never => {
      throw new FormulaError(reason, index, index + word.length);
    };
    const isFunction = FUNCTIONS.some((name) => name === word);
    const isValue = groups?.number !== undefined || Object.hasOwn(VALUES, word);
    if (groups?.name && !isFunction && !isValue)
      fail(`“${word}” is not known. Use x, y, pi, ${FUNCTIONS.join(", ")}, and * to multiply.`);
    if (!isFunction && !isValue && !"**+-/^()".includes(word))
      fail(`“${word}” cannot be used. The signs are + - * / ^ and round brackets.`);
    if (groups?.number && !Number.isFinite(Number(word))) fail("This number is too large.");
    if (wanted === "bracket" && word !== "(") fail(`Use brackets, as in ${last}(x).`);
    const beginsValue = isFunction || isValue || word === "(";
    if (wanted === "operator" && beginsValue) fail(`Put * or another sign before “${word}”.`);
    if (wanted === "value" && !beginsValue && word !== "-" && word !== "+")
      fail(`A number, x or y is missing before “${word}”.`);
    if (word === "(") open.push(index);
    if (word === ")" && open.pop() === undefined) fail("This bracket was never opened.");
    wanted = isFunction ? "bracket" : isValue || word === ")" ? "operator" : "value";
    last = word;
  }
  const end = text.trimEnd().length;
  if (last === "") throw new FormulaError("It is empty. Try x^2 + y^2.", 0, 0);
  if (wanted !== "operator")
    throw new FormulaError(`Something must follow “${last}”.`, end - last.length, end);
  if (open.length > 0) throw new FormulaError("This bracket is never closed.", open[open.length - 1]);
}

// In JavaScript a sign binds tighter than any operator. A power is read as part of its base, so that -x^2 is -(x^2).
jsep.hooks.add("gobble-token", function (env) {
  // Numbers would otherwise pass the next hook by.
  if (/[\d.]/.test(this.char)) env.node = this.gobbleNumericLiteral();
});
jsep.hooks.add("after-token", function (env) {
  this.gobbleSpaces();
  const sign = ["^", "**"].find((each) => this.expr.startsWith(each, this.index));
  if (!sign || !env.node) return;
  this.index += sign.length;
  env.node = { type: "BinaryExpression", operator: "^", left: env.node, right: this.gobbleToken() };
});

/** The program's own copy of a name: one that is cut from the text is slower to compare, at every step of every run. */
const operationOf = (name: unknown): Operation => OPERATIONS.find((each) => each === name) as Operation;

function expressionOf(given: jsep.Expression): Expression {
  const node = given as jsep.CoreExpression;
  switch (node.type) {
    case "Literal":
      return Number(node.value);
    case "Identifier":
      return VALUES[node.name];
    case "UnaryExpression":
      return node.operator === "-" ? make("neg", expressionOf(node.argument)) : expressionOf(node.argument);
    case "BinaryExpression":
      return make(operationOf(node.operator), expressionOf(node.left), expressionOf(node.right));
    case "CallExpression":
      return make(operationOf(node.callee.name), expressionOf(node.arguments[0]));
    default:
      throw new FormulaError("It cannot be read.", 0);
  }
}

/** Throws a `FormulaError` for anything but a formula in x and y. */
export function parse(text: string): Expression {
  if (text.length > MAX_FORMULA)
    throw new FormulaError(`A formula has at most ${MAX_FORMULA} characters.`, MAX_FORMULA, text.length);
  checkWords(text);
  return expressionOf(jsep(text));
}
