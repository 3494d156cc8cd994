import { groups } from "d3-array";
import { memo, type PointerEvent, type ReactNode, useMemo, useRef, useState } from "react";
import { formatCount, formatNumber } from "../../../math/format";
import { classesOf } from "../../../problem/model";
import type { Place } from "../../../training/models/network/places";
import { shorten } from "../../../ui/chart/axis";
import { FONT_SIZE, pointerAt } from "../../../ui/chart/frame";
import { useSize } from "../../../ui/chart/observers";
import type { Overview } from "../../../worker/jobs/problem-jobs";
import type { Wiring } from "../../../worker/jobs/wiring-jobs";
import { colourOf } from "../signs";
import { curveOf, type Edge, edgeAt, layOut, type Node } from "./layout";
import { Response } from "./Response";

interface Props {
  wiring: Wiring;
  overview: Overview;
  chosen: Place;
  onChoose(place: Place): void;
}

const CLASS_LETTERS = 10;

const placeOfEdge = ({ from, to }: Edge): Place => ({ layer: to.layer, unit: to.unit, input: from.unit });

/** The network, from its inputs on the left to its output on the right. */
export function Diagram({
  wiring,
  overview: { inputs, weightNames, target },
  chosen,
  onChoose,
}: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const { width, height, scale } = size;
  const longest = Math.max(...wiring.layers[0].units.map(({ unit }) => inputs[unit].label.length));
  const { columns, edges, letters } = useMemo(() => layOut(wiring, longest, size), [wiring, longest, size]);
  const [pointer, setPointer] = useState<[number, number] | null>(null);
  const pointed = pointer && edgeAt(edges, pointer);
  const isChosen = ({ layer, unit }: Node): boolean => layer === chosen.layer && unit === chosen.unit;
  // In a thicket, a hidden unit that is chosen has its own edges brought forward.
  const isFocused = edges.length > FEW && chosen.layer < columns.length - 1;
  const marked = [edges.find(({ from, to }) => isChosen(to) && from.unit === chosen.input), pointed];
  const choose = (event: PointerEvent<SVGElement>): void => {
    const edge = edgeAt(edges, pointerAt(event));
    if (edge) onChoose(placeOfEdge(edge));
  };
  const classes = classesOf(target);
  const headOf = (layer: number): string =>
    layer === 0 ? "Inputs" : layer === columns.length - 1 ? "Output" : `Layer ${layer}`;
  return (
    <div className="plot" ref={box} translate="no">
      {width > 0 && (
        <svg
          className="diagram"
          width={width}
          height={height}
          role="img"
          aria-label={`A network of ${wiring.layers.map(({ count }) => count).join(", ")} units, layer by layer`}
        >
          <g fontSize={FONT_SIZE * scale} fill="var(--muted)">
            <g opacity={isFocused ? 0.45 : 1}>
              <Edges edges={edges} scale={scale} />
            </g>
            {isFocused && (
              <Edges edges={edges.filter(({ from, to }) => isChosen(from) || isChosen(to))} scale={scale} />
            )}
            {marked.map((edge, k) => edge && <Marked key={k} edge={edge} scale={scale} />)}
            <rect
              className={pointed ? "clickable" : undefined}
              width={width}
              height={height}
              fill="transparent"
              data-screen-only
              onPointerMove={(event) => setPointer(pointerAt(event))}
              onPointerLeave={() => setPointer(null)}
              onPointerUp={choose}
            />
            {wiring.layers.map(({ count, units }, layer) => (
              <text key={layer} x={columns[layer][0].x} y={14 * scale} textAnchor="middle">
                <tspan fontWeight={600}>{headOf(layer)}</tspan>
                <tspan x={columns[layer][0].x} dy={14 * scale}>
                  {units.length < count && `${units.length} of ${formatCount(count)}`}
                </tspan>
              </text>
            ))}
            {columns[0].map(({ unit, x, y, radius }) => (
              <text key={unit} x={x - radius - 5} y={y + 4 * scale} textAnchor="end" fill="var(--text)">
                <title>{inputs[unit].label}</title>
                {shorten(inputs[unit].label, letters)}
              </text>
            ))}
            {classes &&
              columns[columns.length - 1].map(({ unit, x, y, radius }) => (
                <text
                  key={unit}
                  x={Math.min(width, x + 2 * radius)}
                  y={y + radius + 13 * scale}
                  textAnchor="end"
                  fill="var(--text)"
                >
                  <title>{classes[unit]}</title>
                  {shorten(classes[unit], CLASS_LETTERS)}
                </text>
              ))}
            {columns.flat().map((node) => (
              <Unit
                key={`${node.layer} ${node.unit}`}
                node={node}
                wiring={wiring}
                isChosen={isChosen(node)}
                onChoose={onChoose}
              />
            ))}
            {pointed && pointer && (
              <text
                x={pointer[0] + (width / 2 - pointer[0]) / 2}
                y={pointer[1] - 14 * scale}
                textAnchor="middle"
                fontWeight={600}
                fill="var(--text)"
                stroke="var(--surface)"
                strokeWidth={5}
                strokeLinejoin="round"
                paintOrder="stroke"
                pointerEvents="none"
              >
                {`${weightNames[pointed.index]}: ${formatNumber(pointed.value, 3)}`}
              </text>
            )}
          </g>
        </svg>
      )}
    </div>
  );
}

const STRENGTHS = 10;
/** Up to this many edges, all are drawn boldly. With more, only the strong ones are. */
const FEW = 60;

/** Edges of one sign and strength are one shape, so that hundreds cost little. */
const Edges = memo(function Edges({ edges, scale }: { edges: Edge[]; scale: number }): ReactNode {
  const [boldest, fading] = edges.length <= FEW ? [5, 0.6] : [3, 2.4];
  return groups(edges, ({ value, strength }) => Math.sign(value) * Math.ceil(STRENGTHS * strength))
    .filter(([step]) => step !== 0)
    .sort(([a], [b]) => Math.abs(a) - Math.abs(b))
    .map(([step, alike]) => {
      const strength = (Math.abs(step) - 0.5) / STRENGTHS;
      return (
        <path
          key={step}
          data-edges={alike.length}
          d={alike.map(curveOf).join("")}
          fill="none"
          stroke={colourOf(step)}
          strokeWidth={scale * (0.5 + boldest * strength)}
          strokeOpacity={0.08 + 0.87 * strength ** fading}
        />
      );
    });
});

const Marked = ({ edge, scale }: { edge: Edge; scale: number }): ReactNode => (
  <g fill="none" data-screen-only>
    <path d={curveOf(edge)} stroke="var(--text)" strokeWidth={scale * (3.5 + 4 * edge.strength)} />
    <path d={curveOf(edge)} stroke={colourOf(edge.value)} strokeWidth={scale * (1 + 4 * edge.strength)} />
  </g>
);

interface UnitProps extends Pick<Props, "wiring" | "onChoose"> {
  node: Node;
  isChosen: boolean;
}

function Unit({ node, wiring: { grid, layers }, isChosen, onChoose }: UnitProps): ReactNode {
  const { layer, unit, x, y, radius, response, isDead } = node;
  const area = { left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius };
  const box = {
    x: area.left,
    y: area.top,
    width: area.width,
    height: area.height,
    rx: response ? 2 : radius,
  };
  const arm = Math.min(6, radius / 2);
  return (
    <g data-unit={`${layer}.${unit + 1}`}>
      <rect {...box} fill="var(--surface)" />
      {response && (
        <Response
          values={response}
          grid={grid}
          neutral={layers[layer].neutral}
          isChance={layers[layer].isChance}
          area={area}
        />
      )}
      {isDead && (
        <path
          d={`M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`}
          stroke="var(--muted)"
          strokeWidth={1.5}
        />
      )}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a shortcut for the pointer; the keyboard has the menus */}
      <rect
        {...box}
        className={layer > 0 ? "clickable" : undefined}
        fill="none"
        pointerEvents="all"
        stroke={isChosen ? "var(--text)" : "var(--muted)"}
        strokeWidth={isChosen ? 2.5 : 1}
        onClick={() => layer > 0 && onChoose({ layer, unit, input: -1 })}
      />
    </g>
  );
}
