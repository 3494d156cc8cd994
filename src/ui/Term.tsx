import {
  lazy,
  memo,
  type ReactNode,
  Suspense,
  type SyntheticEvent,
  useDeferredValue,
  useId,
  useState,
} from "react";
import type { GLOSSARY } from "./glossary";

const Explanation = lazy(() => import("./Explanation"));

/** A term of art that explains itself on hover, focus or tap. */
export const Term = memo(function Term({
  of,
  children,
}: {
  of: keyof typeof GLOSSARY;
  children: string;
}): ReactNode {
  const [wanted, setAnchor] = useState<Element | null>(null);
  const anchor = useDeferredValue(wanted);
  const id = useId();
  const open = ({ currentTarget }: SyntheticEvent): void => setAnchor(currentTarget);
  const close = (): void => setAnchor(null);
  return (
    <>
      <button
        type="button"
        className="term"
        aria-describedby={anchor ? id : undefined}
        onPointerEnter={(event) => event.buttons === 0 && open(event)}
        onFocus={open}
        onClick={open}
        onPointerLeave={close}
        onBlur={close}
        onKeyDown={({ key }) => key === "Escape" && close()}
      >
        {children}
      </button>
      <Suspense>{anchor && <Explanation id={id} of={of} anchor={anchor} />}</Suspense>
    </>
  );
});
