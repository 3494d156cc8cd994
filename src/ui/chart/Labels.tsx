import { range } from "d3-array";
import { type ReactNode, useRef } from "react";
import { useMotion } from "../motion";
import { lettering, type Stroke, strokeAttributes } from "../strokes";
import { shorten } from "./axis";
import { FONT_SIZE, type Frame, useFrame } from "./frame";
import { pixel } from "./layers";
import { type Area, edgeOf, gapOf, type LabelSpot, type Pixel, placeLabels, trace } from "./placement";

/** A line, or a single point. */
export interface Shape {
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
}

export interface Label extends Shape {
  key: string | number;
  text: string;
  stroke: Stroke;
  /** Not in bold: for a remark, as against a name. */
  isPlain?: boolean;
  /** Leads the text with a sample of the line, for lines that run together. */
  hasSample?: boolean;
  /** Stands on its line, as a contour's number does, and other labels may lie across that. */
  isBackdrop?: boolean;
  /** The radius of the mark that it names, in pixels. */
  clearance?: number;
}

const SAMPLE_WIDTH = 24;
const PADDING = 4;
const LINE_HEIGHT = 15;
/** This many of a cloud's points show where it lies. */
const CLOUD_SAMPLE = 1500;

const ruler = document.createElement("canvas").getContext("2d");
const FAMILY = "system-ui, sans-serif";
const weightOf = ({ isPlain }: Label): number => (isPlain ? 400 : 600);

/** At a scale of 1. Measuring in the page would force a layout. */
function widthOf(label: Label): number {
  if (ruler) ruler.font = `${weightOf(label)} ${FONT_SIZE}px ${FAMILY}`;
  return (ruler?.measureText(label.text).width ?? 0) + (label.hasSample ? SAMPLE_WIDTH : 0) + 2 * PADDING;
}

const traced = ({ xs, ys }: Shape, frame: Frame): Pixel[] =>
  trace(
    Array.from(xs, (value, k): Pixel => [pixel(frame.x(value)), pixel(frame.y(ys[k]))]),
    frame,
  );

interface Props {
  /** The first choose their places first. */
  labels: Label[];
  /** Other lines, and clouds of points, to keep clear of. */
  avoid?: Shape[];
  scattered?: Shape[];
}

/** Names shapes where they run, clear of each other. */
export function Labels({ labels, avoid = [], scattered = [] }: Props): ReactNode {
  const frame = useFrame();
  // In a drag, labels are slow to leave their places. At rest, the same picture always has the same labels.
  const { isMoving } = useMotion();
  const earlier = useRef(new Map<Label["key"], Area | undefined>());
  const fitted = labels.map((label) => ({
    ...label,
    text: shorten(label.text, frame.width / frame.scale / 6.5),
  }));
  const requests = fitted.map((label) => ({
    width: widthOf(label) * frame.scale,
    height: LINE_HEIGHT * frame.scale,
    anchors: traced(label, frame),
    clearance: label.isBackdrop ? null : (label.clearance ?? 0) * frame.scale,
    before: isMoving ? earlier.current.get(label.key) : undefined,
  }));
  const ink = [
    ...requests.flatMap(({ anchors }, k) => (labels[k].isBackdrop ? [] : anchors)),
    ...avoid.flatMap((shape) => traced(shape, frame)),
    ...scattered.flatMap(({ xs, ys }) =>
      range(0, xs.length, Math.ceil(xs.length / CLOUD_SAMPLE)).map(
        (k): Pixel => [frame.x(xs[k]), frame.y(ys[k])],
      ),
    ),
  ];
  const places = placeLabels(requests, ink, frame);
  earlier.current = new Map(labels.map(({ key }, k) => [key, places[k] ?? undefined]));
  return (
    <g pointerEvents="none" fontFamily={FAMILY} fontSize={FONT_SIZE * frame.scale}>
      {fitted.map((label, k) => {
        const place = places[k];
        return place && <Placed key={label.key} label={label} place={place} />;
      })}
    </g>
  );
}

function Placed({ label, place }: { label: Label; place: LabelSpot }): ReactNode {
  const { scale } = useFrame();
  const { text, stroke, hasSample } = label;
  const [left, middle] = [pixel(place.left + PADDING * scale), pixel(place.top + place.height / 2)];
  return (
    <>
      {gapOf(place) > 0.6 * place.height + (label.clearance ?? 0) * scale && (
        <path
          d={`M${place.anchor.map(pixel)}L${edgeOf(place).map(pixel)}`}
          {...strokeAttributes({ color: stroke.color, width: 0.75, opacity: 0.8 }, scale)}
        />
      )}
      {hasSample && (
        <path d={`M${left} ${middle}h${(SAMPLE_WIDTH - 4) * scale}`} {...strokeAttributes(stroke, scale)} />
      )}
      <text
        className="direct-label"
        x={left + (hasSample ? SAMPLE_WIDTH * scale : 0)}
        y={middle + 4.2 * scale}
        fontWeight={weightOf(label)}
        fill={stroke.color}
        style={{ fill: lettering(stroke.color) }}
        stroke="var(--surface)"
        strokeOpacity={label.isBackdrop ? 0.45 : 0.9}
        strokeWidth={3 * scale}
        strokeLinejoin="round"
        paintOrder="stroke"
      >
        {text}
      </text>
    </>
  );
}
