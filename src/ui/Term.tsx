import * as Tooltip from "@radix-ui/react-tooltip";
import { memo, type ReactNode, useState } from "react";
import { GLOSSARY } from "./glossary";

/** A term of art that explains itself on hover, focus or tap. */
export const Term = memo(function Term({
  of,
  children,
}: {
  of: keyof typeof GLOSSARY;
  children: string;
}): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Tooltip.Provider delayDuration={250}>
      <Tooltip.Root open={open} onOpenChange={setOpen}>
        <Tooltip.Trigger
          type="button"
          className="term"
          onClick={(event) => {
            event.preventDefault();
            setOpen(true);
          }}
        >
          {children}
        </Tooltip.Trigger>
        <Tooltip.Content className="explanation" sideOffset={4} collisionPadding={8}>
          {GLOSSARY[of]}
        </Tooltip.Content>
      </Tooltip.Root>
    </Tooltip.Provider>
  );
});
