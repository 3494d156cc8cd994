import { useEffect, useMemo, useState } from "react";
import { type Extent, widened } from "../../training/studies/extent";
import type { Point } from "../../training/studies/plane";
import type { Pixel } from "../../ui/chart/placement";
import { useHasRested } from "../../ui/motion";
import { type Camera, FROM_ABOVE, turned, USUAL_CAMERA } from "./camera";
import { steered } from "./steering";

/** Where the user has taken the map. */
export interface Steering {
  /** Null while it frames itself. */
  extent: Extent | null;
  camera: Camera;
  isTurning: boolean;
  /** As in `steered`. With no change, it holds the map where it is. */
  move(times?: number, about?: Point, slide?: Point): void;
  turn(by: Pixel): void;
  reset(): void;
}

const TILTING_MS = 600;
const TURN_REST_MS = 150;

/** `ground` names what is mapped: on other ground the map frames itself again. */
export function useSteering(
  ground: string,
  framed: Extent | undefined,
  aspect: number,
  isTilted: boolean,
): Steering {
  const [chosen, setChosen] = useState<{ ground: string; extent: Extent } | null>(null);
  if (chosen && chosen.ground !== ground) setChosen(null);
  const [camera, setCamera] = useState(FROM_ABOVE);
  useEffect(() => {
    if (!isTilted) return setCamera(FROM_ABOVE);
    const length = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : TILTING_MS;
    const end = performance.now() + length;
    let frame = requestAnimationFrame(function tilt() {
      const left = length && Math.max(0, (end - performance.now()) / length) ** 3;
      const towards = (key: keyof Camera): number =>
        USUAL_CAMERA[key] + left * (FROM_ABOVE[key] - USUAL_CAMERA[key]);
      setCamera({ turn: towards("turn"), elevation: towards("elevation") });
      if (left > 0) frame = requestAnimationFrame(tilt);
    });
    return () => cancelAnimationFrame(frame);
  }, [isTilted]);
  const extent = useMemo(
    () => (chosen?.ground === ground ? widened(chosen.extent, aspect) : null),
    [chosen, ground, aspect],
  );
  return {
    extent,
    camera,
    isTurning: !useHasRested(camera, TURN_REST_MS),
    move: (times = 1, about = [0.5, 0.5], slide = [0, 0]) =>
      setChosen((before) => {
        const last = before?.extent ?? framed;
        const from = last && widened(last, aspect);
        return from ? { ground, extent: { ...from, ...steered(from, times, about, slide) } } : null;
      }),
    turn: (by) => setCamera((before) => turned(before, by)),
    reset() {
      setChosen(null);
      if (isTilted) setCamera(USUAL_CAMERA);
    },
  };
}
