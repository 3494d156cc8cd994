import { range } from "d3-array";
import { type ReactNode, useState } from "react";
import { MAX_LAYERS, MAX_UNITS } from "../../experiment/training-schema";
import { MAX_DEGREE, type ProblemSettings } from "../../problem/problem";
import { editProblem, useProject } from "../../store/page";
import { LINEAR, type ModelSettings, type NetworkSettings } from "../../training/models/model";
import { Check, Field, SelectField } from "../../ui/fields/controls";
import { NumberBox } from "../../ui/fields/NumberBox";
import { Term } from "../../ui/overlays/Term";

const MODELS = [
  ["line", "Line"],
  ["curve", "Curve"],
  ["network", "Network"],
] as const;

const ACTIVATIONS = [
  ["relu", "ReLU"],
  ["tanh", "tanh"],
] as const;

const FIRST_DEGREE = 2;
const FIRST_NETWORK: NetworkSettings = { kind: "network", hidden: [16], activation: "relu" };

const upTo = (most: number): [number, string][] => range(1, most + 1).map((count) => [count, String(count)]);

/** A kind of model comes back as it last was. */
function choose(kind: (typeof MODELS)[number][0]): void {
  const { editions, at } = useProject.getState().history;
  const earlier = editions.slice(0, at + 1).map(({ experiment }) => experiment);
  const degree = earlier.findLast(({ problem }) => problem.degree > 1)?.problem.degree ?? FIRST_DEGREE;
  const network = earlier.findLast(({ model }) => model?.kind === "network")?.model ?? FIRST_NETWORK;
  void editProblem({ degree: kind === "curve" ? degree : 1 }, kind === "network" ? network : LINEAR);
}

export function ModelChoice({
  problem,
  model,
}: {
  problem: ProblemSettings;
  model: ModelSettings;
}): ReactNode {
  // A curve of degree 1 is a line, but its degree must not vanish from under the pointer.
  const [isStraightened, setStraightened] = useState(false);
  const isCurved = problem.degree > 1 || isStraightened;
  return (
    <div className="fields">
      <SelectField
        label={<Term of="model">Model</Term>}
        guide="model"
        value={model.kind === "network" ? "network" : isCurved ? "curve" : "line"}
        options={MODELS}
        onChange={(kind) => {
          setStraightened(false);
          choose(kind);
        }}
      />
      {isCurved && (
        <SelectField
          label={<Term of="degree">Degree</Term>}
          guide="degree"
          value={problem.degree}
          options={upTo(MAX_DEGREE)}
          onChange={(degree) => {
            setStraightened(degree === 1);
            void editProblem({ degree }, model);
          }}
        />
      )}
      {model.kind === "network" && <NetworkFields network={model} />}
      {/* A network has one, but older work may have turned it off. */}
      {(model.kind !== "network" || !problem.intercept) && (
        <Check on={problem.intercept} guide="intercept" onChange={(intercept) => editProblem({ intercept })}>
          Intercept
        </Check>
      )}
    </div>
  );
}

function NetworkFields({ network }: { network: NetworkSettings }): ReactNode {
  const { hidden, activation } = network;
  const change = (part: Partial<NetworkSettings>): void => void editProblem({}, { ...network, ...part });
  return (
    <>
      <SelectField
        label={<Term of="layers">Layers</Term>}
        value={hidden.length}
        options={upTo(MAX_LAYERS)}
        onChange={(count) =>
          change({ hidden: range(count).map((k) => hidden[Math.min(k, hidden.length - 1)]) })
        }
      />
      <Field label="Units" guide="units">
        {() => (
          <span className="units">
            {hidden.map((units, layer) => (
              <NumberBox
                key={layer}
                aria-label={`Units in layer ${layer + 1}`}
                value={units}
                whole
                min={1}
                max={MAX_UNITS}
                onChange={(count) => change({ hidden: hidden.with(layer, count) })}
              />
            ))}
          </span>
        )}
      </Field>
      <SelectField
        label={<Term of="activation">Activation</Term>}
        value={activation}
        options={ACTIVATIONS}
        onChange={(value) => change({ activation: value })}
      />
    </>
  );
}
