import type { ReactNode } from "react";
import type { Run } from "../../experiment/schema";
import { editRun, runEdits, useSurface } from "../../store/page";
import { useValue } from "../../store/results/results";
import { OPTIMIZERS, PARAMETER_SYMBOLS, parametersOf } from "../../training/optimizers";
import type { ParameterName } from "../../training/optimizers/optimizer";
import { Check, SelectField } from "../../ui/fields/controls";
import { NumberField } from "../../ui/fields/NumberBox";
import { Term } from "../../ui/overlays/Term";
import { betaOf, LARGEST_BETA } from "./BetaControl";
import { Stages } from "./Stages";
import { StartPoint } from "./StartPoint";

const BATCHES = [
  ["full", "Full"],
  ["one", "Stochastic"],
  ["mini", "Mini-batch"],
] as const;
const BATCH_SIZES = { full: "full", one: 1, mini: 32 } as const;

export default function RunDetails({ run }: { run: Run }): ReactNode {
  const { id, batch, init } = run;
  const parameters = parametersOf(run);
  const isNetwork = Boolean(useValue("overview")?.scales.network);
  const isSurface = useSurface() !== undefined;
  const starts: [string, string][] = [["number", "All weights at"]];
  // From the average alone, a network's units would all be alike.
  if (!isNetwork || init === "baseline") starts.push(["baseline", "The target’s average"]);
  starts.push(["random", "Random"]);
  if (Array.isArray(init)) starts.push(["placed", "Placed by hand"]);
  return (
    <div className="stack run-details">
      <div className="fields">
        {(Object.keys(OPTIMIZERS[run.optimizer].defaults) as ParameterName[])
          .filter((name) => name !== betaOf(run))
          .map((name) => (
            <NumberField
              key={name}
              label={PARAMETER_SYMBOLS[name]}
              value={parameters[name]}
              {...(name === "epsilon" ? { min: Number.MIN_VALUE } : { min: 0, max: LARGEST_BETA })}
              onChange={(value) =>
                runEdits.changeMethod(id, { parameters: { ...run.parameters, [name]: value } })
              }
            />
          ))}
      </div>
      {isSurface ? (
        <StartPoint run={run} />
      ) : (
        <>
          <div className="fields">
            <SelectField
              label={<Term of="batch">Batch</Term>}
              value={batch === "full" ? "full" : batch === 1 ? "one" : "mini"}
              options={BATCHES}
              onChange={(kind) => runEdits.changeMethod(id, { batch: BATCH_SIZES[kind] })}
            />
            {batch !== "full" && (
              <>
                <NumberField
                  label="Batch size"
                  value={batch}
                  whole
                  min={1}
                  max={1e9}
                  onChange={(size) => runEdits.changeMethod(id, { batch: size })}
                />
                <Check on={run.shuffle} onChange={(shuffle) => editRun(id, { shuffle })}>
                  Shuffle
                </Check>
              </>
            )}
          </div>
          <div className="fields">
            <SelectField
              label="Start"
              value={Array.isArray(init) ? "placed" : typeof init === "number" ? "number" : init}
              options={starts}
              onChange={(kind) => editRun(id, { init: kind === "random" || kind === "baseline" ? kind : 0 })}
            />
            {typeof init === "number" && (
              <NumberField
                label="Start value"
                value={init}
                onChange={(value) => editRun(id, { init: value })}
              />
            )}
          </div>
        </>
      )}
      <Stages run={run} />
    </div>
  );
}
