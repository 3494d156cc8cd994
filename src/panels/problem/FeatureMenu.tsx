import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { asksHowMuch, type Derived, type ProblemSettings } from "../../problem/problem";
import { editProblem } from "../../store/page";
import { Check } from "../../ui/fields/controls";
import { Menu } from "../../ui/overlays/Menu";
import type { Summary } from "../../worker/file-jobs";

interface Props {
  column: Summary["columns"][number];
  problem: ProblemSettings;
}

/** Absent for a column with negative values, unless it is on and has to be turned off. */
export function LogChoice({ column, problem: { log }, children }: Props & { children: string }): ReactNode {
  const { name, range } = column;
  const isOn = log.includes(name);
  return (
    (isOn || (range && range[0] >= 0)) && (
      <Check
        on={isOn}
        title="Read it as ln(1 + value), which draws in a long tail of high values"
        onChange={(on) => editProblem({ log: on ? [...log, name] : log.filter((each) => each !== name) })}
      >
        {children}
      </Check>
    )
  );
}

/** Degrees go most of the way round the circle, and no further. */
const mayBeAngle = ([low, high]: [number, number]): boolean => low >= -180 && high <= 360 && high - low > 180;

/** What can be made of a column of numbers, behind a small button on its chip. */
export function FeatureMenu({ column, problem }: Props): ReactNode {
  const { name, range } = column;
  const { features, derived, log, target } = problem;
  const isOf = (kind: "square" | "angle") => (each: Derived) => each.kind === kind && each.column === name;
  const has = (kind: "square" | "angle"): boolean => derived.some(isOf(kind));
  const isUsed = features.includes(name) || has("square") || has("angle");
  const marks = [log.includes(name) && "log", has("square") && "square", has("angle") && "angle"].filter(
    Boolean,
  );
  if (!isUsed || (!range && marks.length === 0)) return null;
  const choice = (kind: "square" | "angle", text: string): ReactNode => (
    <Check
      on={has(kind)}
      onChange={(on) =>
        editProblem({
          derived: on ? [...derived, { kind, column: name }] : derived.filter((each) => !isOf(kind)(each)),
        })
      }
    >
      {text}
    </Check>
  );
  return (
    <Menu label={`Transform ${name}`} icon={ChevronDown} text={marks.join(", ")}>
      {(name !== target || !asksHowMuch(problem)) && (
        <LogChoice column={column} problem={problem}>
          Use its logarithm
        </LogChoice>
      )}
      {choice("square", "Add its square")}
      {(has("angle") || (range && mayBeAngle(range))) && choice("angle", "Add its sine and cosine")}
    </Menu>
  );
}
