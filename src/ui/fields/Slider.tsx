import {
  type ComponentProps,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
} from "react";
import { useMotion } from "../motion";
import { useOnceAFrame } from "../once-a-frame";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  value: number;
  min: number;
  max: number;
  onChange(value: number): void;
}

/** A native range input. The browser alone moves a held thumb, and a drag is reported once a frame. */
export function Slider({ value, onChange, ...props }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const isHeld = useRef(false);
  const { isDragging, beginDrag } = useMotion();
  useLayoutEffect(() => {
    isHeld.current &&= isDragging;
    if (input.current && !isHeld.current) input.current.valueAsNumber = value;
  });

  const { soon, flush } = useOnceAFrame();
  const report = useEffectEvent(onChange);
  useEffect(() => {
    const element = input.current as HTMLInputElement;
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const send = (): void => report(element.valueAsNumber);
    element.addEventListener("input", () => (isHeld.current ? soon(send) : send()), options);
    for (const type of ["pointerup", "pointercancel"]) element.addEventListener(type, flush, options);
    return () => listening.abort();
  }, [soon, flush]);

  const hold = (): void => {
    beginDrag();
    isHeld.current = true;
  };
  return <input ref={input} type="range" className="slider" onPointerDown={hold} {...props} />;
}
