import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useId, useMemo } from "react";

type ButtonProps = ComponentProps<"button">;

export function Button({ className = "", ...props }: ButtonProps): ReactNode {
  return <button type="button" className={`button ${className}`} {...props} />;
}

/** An action within a sentence. */
export const LinkButton = (props: ButtonProps): ReactNode => (
  <button type="button" className="link" {...props} />
);

export function IconButton({
  icon: Icon,
  label,
  className = "",
  ...props
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  const picture = useMemo(() => <Icon />, [Icon]);
  return (
    <button type="button" className={`icon-button ${className}`} aria-label={label} title={label} {...props}>
      {picture}
    </button>
  );
}

interface SwitchProps {
  on: boolean;
  onChange(on: boolean): void;
  /** The name by which a lesson points at this control. */
  guide?: string;
  title?: string;
  children: ReactNode;
}

export function Chip({ on, onChange, guide, title, children }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      className="chip"
      aria-pressed={on}
      data-guide={guide}
      title={title}
      onClick={() => onChange(!on)}
    >
      {children}
    </button>
  );
}

export function Check({ on, onChange, guide, title, children }: SwitchProps): ReactNode {
  return (
    <label className="check" data-guide={guide} title={title}>
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}

interface SelectProps<Value> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: Value;
  options: readonly (readonly [Value, string])[];
  onChange(value: NoInfer<Value>): void;
}

export function Select<Value extends string | number>({
  value,
  options,
  onChange,
  ...props
}: SelectProps<Value>): ReactNode {
  return (
    <select value={value} onChange={(event) => onChange(options[event.target.selectedIndex][0])} {...props}>
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

export const asOptions = (names: string[]): [string, string][] => names.map((name) => [name, name]);

/** A control under its label. The label may hold a `Term`, so it names the control by reference. */
export function Field({
  label,
  guide,
  children,
}: {
  label: ReactNode;
  guide?: string;
  children(named: { "aria-labelledby": string }): ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <div className="field" data-guide={guide}>
      <span className="field-label" id={id}>
        {label}
      </span>
      {children({ "aria-labelledby": id })}
    </div>
  );
}

export function SelectField<Value extends string | number>({
  label,
  guide,
  ...props
}: SelectProps<Value> & { label: ReactNode; guide?: string }): ReactNode {
  return (
    <Field label={label} guide={guide}>
      {(named) => <Select {...named} {...props} />}
    </Field>
  );
}

export function FileButton({
  label,
  title,
  onFiles,
  children,
}: {
  label: string;
  title?: string;
  onFiles(files: File[]): void;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="button" title={title}>
      {children}
      <input
        type="file"
        multiple
        className="unseen"
        aria-label={label}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // So that the same file can be chosen again.
          target.value = "";
        }}
      />
    </label>
  );
}

export const ErrorText = ({ children }: { children: string | null | undefined }): ReactNode =>
  children && (
    <p className="error" role="alert">
      {children}
    </p>
  );

/** A box that scrolls, which the keyboard must be able to reach. */
export const Scrolls = ({
  label,
  className = "",
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}): ReactNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: arrow keys scroll only what has focus
  <section className={`scrolls ${className}`} aria-label={label} tabIndex={0}>
    {children}
  </section>
);

export const Notes = ({ items }: { items: string[] }): ReactNode =>
  items.length > 0 && (
    <ul className="notes">
      {[...new Set(items)].map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
