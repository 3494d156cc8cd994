import type { Point } from "../../training/studies/plane";
import type { Area, Pixel } from "../../ui/chart/placement";

/** In degrees: how far the ground is turned anticlockwise, and how high above the horizon the eye is. */
export interface Camera {
  turn: number;
  elevation: number;
}

export const FROM_ABOVE: Camera = { turn: 0, elevation: 90 };
export const USUAL_CAMERA: Camera = { turn: -58, elevation: 47 };
const LOWEST_EYE = 12;

/** As a drag of so many pixels to the right and down would leave it. */
export const turned = ({ turn, elevation }: Camera, [right, down]: Pixel): Camera => ({
  turn: turn + right / 2,
  elevation: Math.max(LOWEST_EYE, Math.min(90, elevation + down / 2)),
});

/** Against the ground's side. */
export const HILL_HEIGHT = 0.4;
/** The ground stands on a base this thick, as a share of the hills. */
export const BASE = 0.07;
/** To fill its plot, the picture may be this much wider, or taller, than is true. */
const STRETCH = { wide: 1.7, tall: 1.25 };

/** A spot and its height, from 0 to 1, to a pixel and how far away it is. */
export type Projection = (spot: Point, height: number) => [column: number, row: number, depth: number];

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** In parallel perspective, filling the area. */
export function projectionOf({ turn, elevation }: Camera, { left, top, width, height }: Area): Projection {
  const [cos, sin] = [Math.cos(radians(turn)), Math.sin(radians(turn))];
  const [level, steep] = [Math.cos(radians(elevation)), Math.sin(radians(elevation))];
  const broad = Math.abs(cos) + Math.abs(sin);
  const fitting = [width / broad, height / (broad * steep + (1 + BASE) * HILL_HEIGHT * level)];
  const across = Math.min(fitting[0], STRETCH.wide * fitting[1]);
  const up = Math.min(fitting[1], STRETCH.tall * fitting[0]);
  return ([u, v], z) => {
    const right = (u - 0.5) * cos - (v - 0.5) * sin;
    const away = (u - 0.5) * sin + (v - 0.5) * cos;
    const lift = (z - (1 - BASE) / 2) * HILL_HEIGHT;
    return [
      left + width / 2 + across * right,
      top + height / 2 - up * (away * steep + lift * level),
      away * level - lift * steep,
    ];
  };
}

/** Towards the light, which shines from above the viewer's left shoulder however the ground is turned. */
export function lightFor({ turn }: Camera): [number, number, number] {
  const angle = radians(235 - turn);
  return [0.5 * Math.cos(angle), 0.5 * Math.sin(angle), 0.866];
}
