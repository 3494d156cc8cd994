import { type ReactNode, useState } from "react";
import type { ReadSettings } from "../../data/read-settings";
import { describeSuspect, type Report } from "../../data/report";
import { isSame } from "../../experiment/same";
import { counted, formatCount } from "../../math/format";
import { previewer, usePreview } from "../../store/page";
import { numericNames } from "../../ui/fields/ColumnChoice";
import { asOptions, Chip, Field, LinkButton, SelectField } from "../../ui/fields/controls";
import { NumberField } from "../../ui/fields/NumberBox";
import { showTyped } from "../../ui/fields/typed-number";
import { Verbatim } from "../../ui/Verbatim";
import type { Summary } from "../../worker/file-jobs";
import { changeColumn, settingsOf } from "./column-settings";

const { reread } = previewer;

const MOST_SPELLINGS = 100;

export function MissingTitle({ report: { missing, suspects } }: { report: Report }): ReactNode {
  const cells = missing.reduce((sum, { count }) => sum + count, 0);
  const codes = missing.filter(({ keepable, spelling }) => keepable && /\d/.test(spelling));
  const facts = [
    cells > 0 ? counted(cells, "cell") : "none",
    ...codes.slice(0, 3).map(({ spelling }) => `${spelling} counts as missing`),
    ...(suspects.length > 0
      ? [`${counted(new Set(suspects.map(({ rule }) => rule.column)).size, "column")} with doubtful values`]
      : []),
  ];
  return (
    <>
      <strong>Missing values</strong> <span className="muted">· {facts.join(" · ")}</span>
    </>
  );
}

function Suspects({ report: { suspects } }: { report: Report }): ReactNode {
  const problem = usePreview(({ preview }) => preview?.proposal?.problem);
  const rules = problem?.treatAsMissing ?? [];
  return (
    suspects.length > 0 && (
      <ul className="notes">
        {suspects.map((suspect) => {
          const note = describeSuspect(suspect);
          const others = rules.filter((rule) => !isSame(rule, suspect.rule));
          const isTreated = others.length < rules.length;
          const treatAsMissing = isTreated ? others : [...rules, suspect.rule];
          return (
            <li key={note}>
              {note} {isTreated && <strong>Treated as missing. </strong>}
              {problem && (
                <LinkButton onClick={() => previewer.choose({ treatAsMissing })}>
                  {isTreated ? "Put back" : "Treat as missing"}
                </LinkButton>
              )}
            </li>
          );
        })}
      </ul>
    )
  );
}

export function MissingValues({ read, summary }: { read: ReadSettings; summary: Summary }): ReactNode {
  const { missing: added = [], keep = [], ranges = [] } = read;
  const { missing, suspects } = summary.report;
  const without = (list: string[], item: string): string[] => list.filter((other) => other !== item);
  const countOf = (spelling: string): string =>
    formatCount(missing.find((entry) => entry.spelling === spelling)?.count ?? 0);
  const detected = missing.filter(({ spelling }) => !added.includes(spelling));
  /** The column in which a new spelling is to count as missing; "" for all. */
  const [scope, setScope] = useState("");
  const add = (input: HTMLInputElement): void => {
    const spelling = input.value.trim();
    const withIt = (list: string[] = []): string[] =>
      [...new Set([...list, spelling])].slice(-MOST_SPELLINGS);
    input.value = "";
    if (!spelling) return;
    if (scope) changeColumn(read, scope, { missing: withIt(settingsOf(read, scope).missing) });
    else reread({ missing: withIt(added) });
  };

  const [column, setColumn] = useState(suspects[0]?.rule.column ?? "");
  const names = numericNames(summary);
  const range = ranges.find((each) => each.column === column) ?? {
    column: names.includes(column) ? column : names[0],
  };
  const setRange = (change: { min?: number; max?: number }): void => {
    const next = { ...range, ...ranges.find((each) => each.column === range.column), ...change };
    setColumn(next.column);
    reread({
      ranges: [
        ...ranges.filter((each) => each.column !== next.column),
        ...((next.min ?? next.max) === undefined ? [] : [next]),
      ],
    });
  };

  return (
    <>
      <div className="row muted">
        {missing.length + keep.length + added.length === 0 && "Nothing is missing."}
        {detected.map(({ spelling, count, keepable }) => (
          <span key={spelling}>
            {spelling === "" ? "Empty cells" : `“${spelling}”`}: <strong>{formatCount(count)}</strong>{" "}
            {keepable && (
              <LinkButton onClick={() => reread({ keep: [...keep, spelling] })}>Keep as a value</LinkButton>
            )}
          </span>
        ))}
        {added.map((spelling) => (
          <Chip
            key={spelling}
            on
            title="Remove"
            onChange={() => reread({ missing: without(added, spelling) })}
          >
            “{spelling}”: {countOf(spelling)} ×
          </Chip>
        ))}
        {read.columns?.flatMap(({ column, missing: own = [] }) =>
          own.map((spelling) => (
            <Chip
              key={`${column} ${spelling}`}
              on
              title="Remove"
              onChange={() => changeColumn(read, column, { missing: without(own, spelling) })}
            >
              <Verbatim>“{spelling}”</Verbatim> in <Verbatim>{column}</Verbatim> ×
            </Chip>
          )),
        )}
        {keep.map((spelling) => (
          <Chip
            key={spelling}
            on
            title="Count as missing again"
            onChange={() => reread({ keep: without(keep, spelling) })}
          >
            <Verbatim>“{spelling}”</Verbatim> is kept ×
          </Chip>
        ))}
        {ranges.map((each) => (
          <Chip
            key={each.column}
            on
            title="Remove"
            onChange={() => reread({ ranges: ranges.filter((other) => other !== each) })}
          >
            <Verbatim>{each.column}</Verbatim>{" "}
            {[
              each.min !== undefined && `below ${showTyped(each.min)}`,
              each.max !== undefined && `above ${showTyped(each.max)}`,
            ]
              .filter(Boolean)
              .join(" or ")}{" "}
            ×
          </Chip>
        ))}
      </div>
      <Suspects report={summary.report} />
      <div className="fields">
        <SelectField
          label="Count as missing in"
          value={scope}
          options={[["", "Every column"], ...asOptions(summary.columns.map(({ name }) => name))]}
          onChange={setScope}
        />
        <Field label="Also count as missing">
          {(named) => (
            <input
              type="text"
              size={14}
              maxLength={100}
              placeholder="such as 9999"
              {...named}
              onBlur={({ target }) => add(target)}
              onKeyDown={({ key, currentTarget }) => key === "Enter" && add(currentTarget)}
            />
          )}
        </Field>
      </div>
      <div className="fields">
        <SelectField
          label="Valid range of"
          translate="no"
          value={range.column}
          options={asOptions(names)}
          onChange={setColumn}
        />
        {(["min", "max"] as const).map((end) => (
          <NumberField
            key={end + range.column}
            label={end === "min" ? "Lowest" : "Highest"}
            patient
            placeholder="any"
            value={range[end]}
            onChange={(value) => setRange({ [end]: value })}
            onClear={() => setRange({ [end]: undefined })}
          />
        ))}
      </div>
    </>
  );
}
