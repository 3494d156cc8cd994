import type { ReactNode } from "react";
import { counted } from "../../math/format";
import type { ProblemSettings } from "../../problem/problem";
import { usualForecast } from "../../problem/proposing/propose";
import type { Summary } from "../../worker/file-jobs";
import type { Questions } from "../../worker/jobs/data-jobs";
import { Verbatim } from "../Verbatim";
import { useColumnPage } from "./column-page";
import { asOptions, Chip, LinkButton, SelectField } from "./controls";
import { QuestionChoice } from "./QuestionChoice";

interface Props {
  summary: Summary;
  problem: ProblemSettings;
  onChange(change: Partial<ProblemSettings>): void;
}

export const numericNames = ({ columns }: Summary): string[] =>
  columns
    .filter(({ role }) => role === "measurement" || role === "identifier" || role === "time")
    .map(({ name }) => name);

const KINDS = [
  ["forecast", "The past (a forecast)"],
  ["table", "The same row"],
] as const;

export function TargetChoice({
  summary,
  problem,
  questions,
  isAsked,
  onChange,
}: Props & { questions: Questions | undefined; isAsked?: boolean }): ReactNode {
  const usable = summary.columns.filter(({ role }) => role !== "text" && role !== "empty");
  const choose = (target: string): void =>
    onChange({ target, ...usable.find(({ name }) => name === target)?.question });
  return (
    <>
      <SelectField
        label="Target"
        translate="no"
        className={isAsked ? "asked" : undefined}
        value={problem.target}
        options={asOptions([...new Set([...usable.map(({ name }) => name), problem.target])])}
        onChange={choose}
      />
      <QuestionChoice
        question={problem}
        offered={questions?.target === problem.target ? questions.offered : []}
        onChange={onChange}
      />
      <SelectField
        label="Predict from"
        value={problem.forecast ? "forecast" : "table"}
        options={KINDS}
        onChange={(kind) =>
          onChange({
            forecast: kind === "table" ? null : usualForecast(summary.rowCount, summary.test?.steps),
          })
        }
      />
    </>
  );
}

const MOST_CHIPS = 200;

export function FeatureChoice({
  summary,
  problem: { features, target, forecast },
  onChange,
  menuOf,
}: Props & { menuOf?(name: string): ReactNode }): ReactNode {
  const usable = summary.columns.filter(
    ({ name, role }) => role !== "text" && role !== "empty" && (forecast || name !== target),
  );
  // A link may name a feature that this file lacks; it shows so that it can be turned off.
  const names = [...new Set([...usable.map(({ name }) => name), ...features])];
  const levels = new Map(usable.map((column) => [column.name, column.levels.length]));
  const chosen = new Set(features);
  // Ids and the parts of a date are features only if asked for by name.
  const all = usable
    .filter(({ name, role }) => role === "measurement" || role === "category" || chosen.has(name))
    .map(({ name }) => name);
  const { page, pager } = useColumnPage(names, MOST_CHIPS);
  const toggle = (name: string, on: boolean): void =>
    onChange({ features: names.filter((each) => (each === name ? on : chosen.has(each))) });
  return (
    <fieldset className="field" data-guide="features">
      <legend className="field-label">
        Features: <LinkButton onClick={() => onChange({ features: all })}>all</LinkButton>
        {" · "}
        <LinkButton onClick={() => onChange({ features: forecast ? [target] : [] })}>
          {forecast ? (
            <>
              only <Verbatim>{target}</Verbatim>
            </>
          ) : (
            "none"
          )}
        </LinkButton>
      </legend>
      <div className="chips feature-chips">
        {page.map((name) => (
          <div key={name} className="feature-chip">
            <Chip on={chosen.has(name)} onChange={(on) => toggle(name, on)}>
              <span>
                <Verbatim>{name}</Verbatim>
                {levels.get(name) ? ` (${counted(levels.get(name) ?? 0, "level")})` : ""}
              </span>
            </Chip>
            {menuOf?.(name)}
          </div>
        ))}
      </div>
      {pager}
    </fieldset>
  );
}
