import { lazy, memo, type ReactNode, Suspense, type SyntheticEvent, useId, useState } from "react";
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
  const [anchor, setAnchor] = useState<Element | null>(null);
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
      {anchor && (
        <Suspense>
          <Explanation id={id} of={of} anchor={anchor} />
        </Suspense>
      )}
    </>
  );
});
